#include "book/file/working.h"

#include "book/file/manifest_codec.h"
#include "book/graph/fold.h"
#include "book/graph/graph.h"

enum { MANIFEST_ROW = 1 };
enum { NODE_SHELVES = 1, GAME_SHELVES = 3, EDGE_SHELF = 5, DETAIL_SHELF, TEXT_SHELF };

bool book_store(Book *book, Database *database, Error *err)
{
    if (!book->database)
        book->database = database_hold(database);
    book_back_up(book);
    Buffer head = { 0 };
    buffer_append_varint(&head, book->comment_bytes);
    manifest_write(&head, &book->manifest);
    bool ok = buffer_check(&head, err);
    if (ok)
        database_write(database, MANIFEST_ROW, head.data, head.size);
    buffer_free(&head);
    return ok && keyed_array_save(&book->nodes, database, NODE_SHELVES, err) &&
           keyed_array_save(&book->games, database, GAME_SHELVES, err) &&
           paged_array_save(&book->edges, database, EDGE_SHELF, err) &&
           paged_array_save(&book->details, database, DETAIL_SHELF, err) &&
           paged_array_save(&book->text, database, TEXT_SHELF, err);
}

static bool restore_into(Book *book, Database *database, Error *err)
{
    book->database = database_hold(database);
    Buffer head = { 0 };
    database_read(database, MANIFEST_ROW, &head);
    Reader in = reader_of(head.data, head.size);
    book->comment_bytes = reader_varint(&in);
    manifest_read(&in, &book->manifest);
    bool is_read = reader_finished(&in);
    buffer_free(&head);
    return database_check(database, err) && (is_read || error_set(err, "it holds no book")) &&
           keyed_array_restore(&book->nodes, database, NODE_SHELVES, err) &&
           keyed_array_restore(&book->games, database, GAME_SHELVES, err) &&
           paged_array_restore(&book->edges, database, EDGE_SHELF, err) &&
           paged_array_restore(&book->details, database, DETAIL_SHELF, err) &&
           paged_array_restore(&book->text, database, TEXT_SHELF, err);
}

Book *book_restore(Database *database, Error *err)
{
    Book *book = book_create(GAME_RENJU, 0, err);
    if (!book || restore_into(book, database, err))
        return book;
    book_destroy(book);
    return NULL;
}

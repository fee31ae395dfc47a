#include "book/file/container.h"
#include "book/file/file.h"
#include "book/graph/fold.h"
#include "book/graph/graph.h"
#include "book/graph/link.h"
#include "book/model/estimate.h"

/* Far above what transpositions can give, but it keeps a small file from asking for much memory. */
enum { MAX_MOVES_PER_POSITION = 16 };

static bool add_unlinked_moves(Book *book, BookNode node, const BlockEntry *entry, Error *err)
{
    size_t total = book->edges.count + (size_t)entry->move_count;
    if (total >= GRAPH_NONE || !ARRAY_RESERVE(&book->edges, total))
        return error_out_of_memory(err);
    uint32_t *link = &book->nodes.items[node].first_move;
    for (int i = 0; i < entry->move_count; i++) {
        *link = (uint32_t)book->edges.count;
        Edge *edge = &book->edges.items[book->edges.count++];
        *edge = (Edge){ node, BOOK_NO_NODE, GRAPH_NONE, GRAPH_NONE, entry->moves[i] };
        link = &edge->next_move;
    }
    return true;
}

static bool load_block(Book *book, Container *file, size_t index, Error *err)
{
    BlockReader block;
    if (!container_read_block(file, index, &block, err))
        return false;
    while (block.left) {
        BlockEntry entry;
        if (!container_next_entry(file, index, &block, &entry, err))
            return false;
        BookNode node = GRAPH_ROOT;
        if (entry.short_key)
            node = graph_append(book, entry.short_key << (64 - file->catalogue.key_bits));
        if (!graph_set_position(book, node, &entry.position, err) ||
            !add_unlinked_moves(book, node, &entry, err))
            return error_context(err, "%s", file->name);
    }
    return book->edges.count / MAX_MOVES_PER_POSITION <= file->catalogue.position_count ||
           error_set(err, "%s: the data is damaged (it has too many moves)", file->name);
}

static bool load_into(Book *book, Container *file, Error *err)
{
    const Catalogue *catalogue = &file->catalogue;
    Reader signatures;
    if (!container_read_signatures(file, &signatures, err))
        return false;
    if (!signatures_decode(&book->games, &signatures, err) ||
        !graph_reserve(book, catalogue->position_count, err))
        return error_context(err, "%s", file->name);
    for (size_t index = 0; index < catalogue->blocks.count; index++)
        if (!load_block(book, file, index, err))
            return false;
    graph_index_from(book, GRAPH_ROOT + 1);

    if (!graph_link_moves(book, catalogue->key_bits, err))
        return error_context(err, "%s", file->name);
    book->manifest = file->manifest;
    file->manifest = (BookManifest){ 0 };

    /* A pruned book no longer has the evidence for its values, so it keeps them. */
    if (catalogue->estimate_revision != ESTIMATE_REVISION && !book->manifest.pruned) {
        graph_mark_all_stale(book);
        book_back_up(book);
    }
    return true;
}

static Book *load_and_close(Container *file, bool opened, Error *err)
{
    Book *book = opened ? book_create(file->manifest.game, file->manifest.depth, err) : NULL;
    if (book && !load_into(book, file, err)) {
        book_destroy(book);
        book = NULL;
    }
    container_close(file);
    return book;
}

Book *book_load(const char *path, Error *err)
{
    Container file;
    return load_and_close(&file, container_open(&file, path, err), err);
}

Book *book_load_bytes(const void *bytes, size_t size, const char *name, Error *err)
{
    Container file;
    return load_and_close(&file, container_open_bytes(&file, bytes, size, name, err), err);
}

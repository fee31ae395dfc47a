#include "book/file/reader.h"

#include <string.h>

#include "book/file/container.h"
#include "book/model/orientation.h"

static BookReader *opened_or_closed(BookReader *reader, bool opened)
{
    if (opened)
        return reader;
    book_reader_close(reader);
    return NULL;
}

BookReader *book_reader_open(const char *path, Error *err)
{
    BookReader *reader = calloc(1, sizeof *reader);
    return opened_or_closed(reader,
                            reader ? container_open(&reader->file, path, err) : error_out_of_memory(err));
}

BookReader *book_reader_open_bytes(const void *bytes, size_t size, const char *name, Error *err)
{
    BookReader *reader = calloc(1, sizeof *reader);
    return opened_or_closed(reader, reader ? container_open_bytes(&reader->file, bytes, size, name, err)
                                           : error_out_of_memory(err));
}

void book_reader_close(BookReader *reader)
{
    if (!reader)
        return;
    container_close(&reader->file);
    buffer_free(&reader->comment);
    free(reader);
}

const BookManifest *book_reader_manifest(const BookReader *reader)
{
    return &reader->file.manifest;
}

uint64_t book_reader_size(const BookReader *reader)
{
    return reader->file.catalogue.position_count;
}

uint64_t book_reader_file_bytes(const BookReader *reader)
{
    return reader->file.size;
}

static size_t block_holding(const Catalogue *catalogue, uint64_t short_key)
{
    size_t low = 0;
    size_t high = catalogue->blocks.count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (catalogue->blocks.items[middle].first_key <= short_key)
            low = middle;
        else
            high = middle;
    }
    return low;
}

/* The entry's moves and comment last until the next look-up. */
static bool look_up(Container *file, const SymmetricKey *key, BlockEntry *entry, bool *found, Error *err)
{
    uint64_t wanted = short_key_of(&file->catalogue, symmetric_key_canonical(key, NULL));
    size_t index = block_holding(&file->catalogue, wanted);
    BlockReader block;
    if (!container_read_block(file, index, &block, err))
        return false;
    block_reader_seek(&block, wanted);
    if (!container_next_entry(file, index, &block, entry, err))
        return false;
    *found = entry->short_key == wanted;
    return true;
}

/* Makes the last of the moves one by which the book reaches their position, if there is such a move. */
static bool put_known_move_last(Container *file, const SymmetricKey *key, Cell *cells, int count, bool *known,
                                Error *err)
{
    for (int ply = count - 1; ply >= 0; ply -= 2) {
        Cell cell = cells[ply];
        SymmetricKey before = symmetric_key_after(key, ply, cell); /* which takes the move back */
        BlockEntry entry;
        if (!look_up(file, &before, &entry, known, err))
            return false;
        *known = *known && memchr(entry.moves, cell_to_canonical(&before, cell), (size_t)entry.move_count);
        if (*known) {
            cells[ply] = cells[count - 1];
            cells[count - 1] = cell;
            break;
        }
    }
    return true;
}

/* The file has only short keys, which a position outside the book may share. But only a position in the book
 * is reached from the empty board by the book's own moves. */
static bool is_reached(Container *file, SymmetricKey key, const Cell *cells, int count, bool *reached,
                       Error *err)
{
    Cell line[MAX_PLIES];
    for (int ply = 0; ply < count; ply++)
        line[ply] = cells[ply];
    for (*reached = true; *reached && count > 0; count--) {
        if (!put_known_move_last(file, &key, line, count, reached, err))
            return false;
        key = symmetric_key_after(&key, count - 1, line[count - 1]);
    }
    return true;
}

/* An engine asks at every move, mostly far outside the book: so one look-up settles that case. */
static bool find_position(Container *file, const SymmetricKey *key, const Cell *cells, int count,
                          BlockEntry *entry, bool *found, Error *err)
{
    if (!look_up(file, key, entry, found, err) ||
        (*found && !is_reached(file, *key, cells, count, found, err)))
        return false;
    return !*found || look_up(file, key, entry, found, err); /* is_reached() has replaced the block */
}

static bool add_moves(Container *file, const SymmetricKey *key, CellSet canonical_moves, BookAnswer *answer,
                      Error *err)
{
    int ply = answer->position.ply;
    CellSet listed = { 0 };
    CELL_SET_FOR_EACH (canonical, canonical_moves) {
        CellSet cells = cell_set_without(cells_from_canonical(key, canonical), listed);
        SymmetricKey after = symmetric_key_after(key, ply, cell_from_canonical(key, canonical));
        BlockEntry entry;
        bool found = false;
        if (!look_up(file, &after, &entry, &found, err))
            return false;
        if (!found)
            return error_set(err, "%s: the data is damaged (a move leads to no position)", file->name);
        entry.position.ply = ply + 1;
        entry.position.comment = NULL;
        entry.position.outside_move = entry.position.proof_move = CELL_NONE;
        CELL_SET_FOR_EACH (cell, cells)
            answer->moves[answer->move_count++] = (BookAnswerMove){ cell, .position = entry.position };
        listed = cell_set_union(listed, cells);
    }
    return true;
}

bool book_reader_query(BookReader *reader, const Cell *cells, int count, BookAnswer *answer, Error *err)
{
    answer->found = false;
    answer->position = book_position_blank(count);
    answer->move_count = 0;
    SymmetricKey key = symmetric_key_of(cells, count);
    BlockEntry entry;
    if (!find_position(&reader->file, &key, cells, count, &entry, &answer->found, err))
        return false;
    if (!answer->found)
        return true;

    answer->position = entry.position;
    answer->position.ply = count;
    position_from_canonical(&key, &answer->position);
    if (entry.position.comment) {
        buffer_clear(&reader->comment);
        buffer_append_text(&reader->comment, entry.position.comment);
        answer->position.comment = buffer_text(&reader->comment);
    }
    CellSet moves = { 0 };
    for (int i = 0; i < entry.move_count; i++)
        cell_set_add(&moves, entry.moves[i]);
    if (!buffer_check(&reader->comment, err) || !add_moves(&reader->file, &key, moves, answer, err))
        return false;
    book_answer_sort(answer, &key, count);
    return true;
}

#include "book/file/container.h"
#include "book/file/file.h"
#include "book/graph/fold.h"
#include "book/graph/graph.h"
#include "book/graph/link.h"
#include "book/graph/signatures.h"
#include "book/model/estimate.h"

/* Far above what transpositions can give, but it keeps a small file from asking for much memory. */
enum { MAX_MOVES_PER_POSITION = 16 };

static bool add_unlinked_moves(Book *book, BookNode node, const BlockEntry *entry, Error *err)
{
    size_t first = book->edges.count;
    Edge *edges = first + BOOK_MAX_MOVES < UINT32_MAX
                      ? paged_array_extend(&book->edges, (size_t)entry->move_count)
                      : NULL;
    if (!edges)
        return error_out_of_memory(err);
    uint32_t next = 0;
    for (int i = entry->move_count - 1; i >= 0; i--) {
        edges[i] = (Edge){ node, BOOK_NO_NODE, next, 0, entry->moves[i] };
        next = (uint32_t)first + (uint32_t)i;
    }
    graph_node(book, node)->first_move = next;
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
        BookNode node = entry.short_key ? (BookNode)book_size(book) : GRAPH_ROOT;
        if (entry.short_key && !paged_array_extend(&book->nodes.items, 1))
            return error_out_of_memory(err);
        graph_node(book, node)->key = entry.short_key << (64 - file->catalogue.key_bits);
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
    if (!signatures_decode(&book->games, &signatures, err))
        return error_context(err, "%s", file->name);
    for (size_t index = 0; index < catalogue->blocks.count; index++)
        if (!load_block(book, file, index, err))
            return false;
    if (!keyed_array_reindex(&book->nodes))
        return error_out_of_memory(err);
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

static Book *load(Container *file, Error *err)
{
    Book *book = book_create(file->manifest.game, file->manifest.depth, err);
    if (!book || load_into(book, file, err))
        return book;
    book_destroy(book);
    return NULL;
}

Book *book_reader_load(BookReader *reader, Error *err)
{
    return load(&reader->file, err);
}

static Book *load_and_close(Container *file, bool opened, Error *err)
{
    Book *book = opened ? load(file, err) : NULL;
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

/* The file has only the leading bits of each key, and each move's cell. A walk from the empty board gives
 * the nodes their whole keys and plies, and the moves their children. */
#include "book/store/file.h"
#include "book/store/fold.h"
#include "book/store/format/container.h"
#include "book/store/graph.h"
#include "book/store/orientation.h"
#include "book/study/estimate.h"

/* Far above what transpositions can give, but it keeps a small file from asking for much memory. */
enum { MAX_MOVES_PER_POSITION = 16 };

typedef struct {
    Book *book;
    uint64_t key_mask;
    size_t reached;
} Linker;

/* The stones of one position, in the walk's orientation. */
typedef struct {
    SymmetricKey key;
    CellSet taken; /* with CELL_PASS once someone has passed */
    int ply;
} Stones;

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

static bool is_free(const Stones *stones, Cell canonical_cell)
{
    return canonical_cell == CELL_NONE ||
           !cell_set_has(&stones->taken, cell_from_canonical(&stones->key, canonical_cell));
}

static bool link_below(Linker *linker, BookNode node, const Stones *stones)
{
    Book *book = linker->book;
    linker->reached++;
    uint32_t detail = book->nodes.items[node].detail;
    if (detail != GRAPH_NONE && (!is_free(stones, book->details.items[detail].outside_move) ||
                                 !is_free(stones, book->details.items[detail].proof_move)))
        return false;
    for (uint32_t index = book->nodes.items[node].first_move; index != GRAPH_NONE;) {
        Edge *edge = &book->edges.items[index];
        Cell cell = cell_from_canonical(&stones->key, edge->cell);
        if (cell_set_has(&stones->taken, cell) || cell_to_canonical(&stones->key, cell) != edge->cell)
            return false;
        Stones after = { symmetric_key_after(&stones->key, stones->ply, cell), stones->taken,
                         stones->ply + 1 };
        cell_set_add(&after.taken, cell);
        uint64_t key = symmetric_key_canonical(&after.key, NULL);
        edge->child = graph_find(book, key, linker->key_mask);
        if (edge->child == BOOK_NO_NODE || edge->child == GRAPH_ROOT)
            return false;

        Node *child = &book->nodes.items[edge->child];
        edge->next_parent = child->first_parent;
        child->first_parent = index;
        if (edge->next_parent == GRAPH_NONE) {
            child->key = key;
            child->ply = (uint8_t)after.ply;
            if (!link_below(linker, edge->child, &after))
                return false;
        } else if (child->key != key || child->ply != after.ply) {
            return false;
        }
        index = edge->next_move;
    }
    return true;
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

    Linker linker = { book, UINT64_MAX << (64 - catalogue->key_bits), 0 };
    if (!link_below(&linker, GRAPH_ROOT, &(Stones){ 0 }) || linker.reached != book->nodes.count)
        return error_set(err, "%s: the data is damaged (its moves and positions do not match)", file->name);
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

#include "book/graph/link.h"

#include "book/graph/graph.h"
#include "book/model/orientation.h"

/* Moves are followed so many at a time, so that their waits for memory overlap. */
enum { BATCH = 32 };

/* A move still to follow, and the position after it in the walk's orientation. */
typedef struct {
    uint32_t edge;
    int ply;
    SymmetricKey key;
    uint64_t canonical_key;
    CellSet taken; /* with CELL_PASS once someone has passed */
} Step;

typedef struct {
    Book *book;
    uint64_t key_mask;
    size_t reached;
    ARRAY(Step) pending;
} Linker;

static bool mismatch(Error *err)
{
    return error_set(err, "the data is damaged (its moves and positions do not match)");
}

static bool is_free(const Step *at, Cell canonical_cell)
{
    return canonical_cell == CELL_NONE ||
           !cell_set_has(&at->taken, cell_from_canonical(&at->key, canonical_cell));
}

static bool queue_moves(Linker *linker, BookNode node, const Step *at, Error *err)
{
    const Book *book = linker->book;
    linker->reached++;
    const Node *core = graph_node(book, node);
    const Detail *detail = core->detail ? paged_array_at(&book->details, core->detail) : NULL;
    if (detail && (!is_free(at, detail->outside_move) || !is_free(at, detail->proof_move)))
        return mismatch(err);
    GRAPH_FOR_MOVES (edge, book, node) {
        Cell cell = cell_from_canonical(&at->key, edge->cell);
        if (cell_set_has(&at->taken, cell) || cell_to_canonical(&at->key, cell) != edge->cell)
            return mismatch(err);
        Step step = { .edge = (uint32_t)(edge - (const Edge *)book->edges.items),
                      .ply = at->ply + 1,
                      .key = symmetric_key_after(&at->key, at->ply, cell),
                      .taken = at->taken };
        step.canonical_key = symmetric_key_canonical(&step.key, NULL);
        cell_set_add(&step.taken, cell);
        keyed_array_prefetch_slot(&book->nodes, step.canonical_key);
        if (!ARRAY_PUSH(&linker->pending, step))
            return error_out_of_memory(err);
    }
    return true;
}

static bool link_step(Linker *linker, const Step *step)
{
    Book *book = linker->book;
    Edge *edge = paged_array_at(&book->edges, step->edge);
    edge->child = keyed_array_find(&book->nodes, step->canonical_key, linker->key_mask);
    if (edge->child == BOOK_NO_NODE || edge->child == GRAPH_ROOT)
        return false;
    Node *child = graph_node(book, edge->child);
    edge->next_parent = child->first_parent;
    child->first_parent = step->edge;
    if (edge->next_parent == 0) {
        child->key = step->canonical_key;
        child->ply = (uint8_t)step->ply;
        paged_array_prefetch(&book->edges, child->first_move);
    }
    return child->key == step->canonical_key && child->ply == step->ply;
}

static bool follow_batch(Linker *linker, Error *err)
{
    Step steps[BATCH];
    int count = 0;
    for (; count < BATCH && linker->pending.count; count++) {
        steps[count] = linker->pending.items[--linker->pending.count];
        keyed_array_prefetch_item(&linker->book->nodes, steps[count].canonical_key);
    }
    for (int i = 0; i < count; i++)
        if (!link_step(linker, &steps[i]))
            return mismatch(err);
    for (int i = 0; i < count; i++) {
        const Edge *edge = paged_array_at(&linker->book->edges, steps[i].edge);
        bool is_first_visit = edge->next_parent == 0;
        if (is_first_visit && !queue_moves(linker, edge->child, &steps[i], err))
            return false;
    }
    return true;
}

bool graph_link_moves(Book *book, int key_bits, Error *err)
{
    Linker linker = { .book = book, .key_mask = UINT64_MAX << (64 - key_bits) };
    bool ok = queue_moves(&linker, GRAPH_ROOT, &(Step){ 0 }, err);
    while (ok && linker.pending.count)
        ok = follow_batch(&linker, err);
    ARRAY_FREE(&linker.pending);
    return ok && (linker.reached == book_size(book) || mismatch(err));
}

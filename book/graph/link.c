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
    uint32_t detail = book->nodes.items[node].detail;
    if (detail != GRAPH_NONE && (!is_free(at, book->details.items[detail].outside_move) ||
                                 !is_free(at, book->details.items[detail].proof_move)))
        return mismatch(err);
    GRAPH_FOR_MOVES (edge, book, node) {
        Cell cell = cell_from_canonical(&at->key, edge->cell);
        if (cell_set_has(&at->taken, cell) || cell_to_canonical(&at->key, cell) != edge->cell)
            return mismatch(err);
        Step step = { .edge = (uint32_t)(edge - book->edges.items),
                      .ply = at->ply + 1,
                      .key = symmetric_key_after(&at->key, at->ply, cell),
                      .taken = at->taken };
        step.canonical_key = symmetric_key_canonical(&step.key, NULL);
        cell_set_add(&step.taken, cell);
        graph_prefetch(book, step.canonical_key);
        if (!ARRAY_PUSH(&linker->pending, step))
            return error_out_of_memory(err);
    }
    return true;
}

static bool link_step(Linker *linker, const Step *step)
{
    Book *book = linker->book;
    Edge *edge = &book->edges.items[step->edge];
    edge->child = graph_find(book, step->canonical_key, linker->key_mask);
    if (edge->child == BOOK_NO_NODE || edge->child == GRAPH_ROOT)
        return false;
    Node *child = &book->nodes.items[edge->child];
    edge->next_parent = child->first_parent;
    child->first_parent = step->edge;
    if (edge->next_parent == GRAPH_NONE) {
        child->key = step->canonical_key;
        child->ply = (uint8_t)step->ply;
        __builtin_prefetch(graph_edge(book, child->first_move));
    }
    return child->key == step->canonical_key && child->ply == step->ply;
}

static bool follow_batch(Linker *linker, Error *err)
{
    Step steps[BATCH];
    int count = 0;
    for (; count < BATCH && linker->pending.count; count++) {
        steps[count] = linker->pending.items[--linker->pending.count];
        graph_prefetch_node(linker->book, steps[count].canonical_key);
    }
    for (int i = 0; i < count; i++)
        if (!link_step(linker, &steps[i]))
            return mismatch(err);
    for (int i = 0; i < count; i++) {
        const Edge *edge = &linker->book->edges.items[steps[i].edge];
        bool is_first_visit = edge->next_parent == GRAPH_NONE;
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

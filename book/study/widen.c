#include "book/study/widen.h"

#include "book/model/estimate.h"
#include "engine/eval/evaluator.h"
#include "engine/notation/openings.h"

enum {
    MOST_PLIES_BELOW = 3,
    RULE_MOVES = 24, /* followed from a position up to the fifth move, where rules force poor moves */
    FREE_MOVES = 4,
};

typedef struct {
    MoveList line;
    double worth;
    uint64_t effort;
    int plies_below; /* the work in sight */
    size_t order;
} Lead;

typedef struct {
    const Frontier *frontier;
    Evaluator *evaluator;
    Board *board;
    GSequence *leads;
    KeySet met;
} Widener;

static int by_falling_worth(const void *first, const void *second, void *unused)
{
    (void)unused;
    const Lead *a = first;
    const Lead *b = second;
    if (a->worth != b->worth)
        return a->worth > b->worth ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

/* False if its position has had one. */
static bool add_lead(Widener *widener, Lead lead)
{
    SymmetricKey key = symmetric_key_of(lead.line.cells, lead.line.count);
    if (!key_set_add(&widener->met, symmetric_key_canonical(&key, NULL)))
        return false;
    lead.order = widener->met.count;
    g_sequence_insert_sorted(widener->leads, g_memdup2(&lead, sizeof lead), by_falling_worth, NULL);
    return true;
}

/* The board stands at the lead. The move of rank r is taken to matter once in r + 1 times. */
static void follow_policy(Widener *widener, const Lead *lead)
{
    Board *board = widener->board;
    Cell cells[CELL_SLOTS];
    int32_t logits[CELL_SLOTS];
    int count = cell_set_list(board_empty_cells(board), cells);
    evaluator_start(widener->evaluator, widener->frontier->method->policy, KERNELS_FASTEST, board);
    evaluator_policy(widener->evaluator, 0, cells, count, logits);
    SymmetricKey key = symmetric_key_of(lead->line.cells, lead->line.count);
    for (int rank = 1; rank <= (lead->line.count <= FIFTH_PLY ? RULE_MOVES : FREE_MOVES) && count > 0;) {
        int best = 0;
        for (int i = 1; i < count; i++)
            best = logits[i] > logits[best] ? i : best;
        Lead next = { lead->line, lead->worth / (rank + 1), lead->effort,
                      .plies_below = lead->plies_below + 1 };
        next.line.cells[next.line.count++] = move_usual_form(&key, lead->line.count, cells[best]);
        rank += board_legality(board, cells[best]) == MOVE_LEGAL && add_lead(widener, next);
        cells[best] = cells[--count];
        logits[best] = logits[count];
    }
}

static void take_up(Widener *widener, const Lead *lead, KeySet *taken, WorkArray *chosen, uint64_t *spent)
{
    const Frontier *frontier = widener->frontier;
    const MoveList *line = &lead->line;
    BookCursor at = book_find(frontier->book, line->cells, line->count);
    BookPosition position = book_position(frontier->book, &at);
    board_setup(widener->board, book_manifest(frontier->book)->game, line->cells, line->count);
    if (board_outcome(widener->board) != OUTCOME_UNFINISHED ||
        (lead->plies_below > 0 && position_is_examined(&position)))
        return;
    Work work = frontier_search(frontier, line, lead->effort);
    if (lead->plies_below > 0 && !key_set_has(&frontier->pending->worked_on, work.key) &&
        key_set_add(taken, work.key)) {
        ARRAY_ADD(chosen, work);
        *spent += work.cost;
    }
    if (lead->plies_below < MOST_PLIES_BELOW)
        follow_policy(widener, lead);
}

void widen_round(const Frontier *frontier, const WorkArray *in_sight, uint64_t nodes, WorkArray *chosen)
{
    g_autoptr(GSequence) leads = g_sequence_new(g_free);
    g_autofree Board *board = g_new(Board, 1);
    Widener widener = { frontier, evaluator_create(), board, .leads = leads };
    if (!widener.evaluator)
        array_abort();
    KeySet taken = { 0 };
    for (size_t i = 0; i < chosen->count; i++)
        key_set_add(&taken, chosen->items[i].key);
    for (size_t i = 0; i < in_sight->count; i++) {
        const Work *work = &in_sight->items[i];
        if (work->job.kind == JOB_SEARCH && work->job.start.count >= OPENING_PLIES)
            add_lead(&widener, (Lead){ work->job.start, work->doubt,
                                       .effort = work->cost / (uint64_t)work->job.search.lines });
    }
    for (uint64_t spent = 0; spent < nodes && !g_sequence_is_empty(leads);) {
        GSequenceIter *first = g_sequence_get_begin_iter(leads);
        Lead lead = *(const Lead *)g_sequence_get(first);
        g_sequence_remove(first);
        take_up(&widener, &lead, &taken, chosen, &spent);
    }
    key_set_free(&taken);
    key_set_free(&widener.met);
    evaluator_destroy(widener.evaluator);
}

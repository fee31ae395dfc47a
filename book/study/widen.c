#include "book/study/widen.h"

#include <string.h>

#include "book/model/estimate.h"
#include "engine/eval/evaluator.h"
#include "engine/notation/openings.h"

enum { FOURTH_MOVES = 32, RULE_MOVES_ADDED = 3 };

typedef struct {
    MoveList line;
    bool outside; /* it stands for the moves from there that the book lacks */
    double worth;
    size_t order;
} Lead;

typedef struct {
    const Frontier *frontier;
    Evaluator *evaluator;
    Board *board;
    GSequence *leads;
    KeySet met;
    size_t count;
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
    if (!lead.outside && !key_set_add(&widener->met, symmetric_key_canonical(&key, NULL)))
        return false;
    lead.order = widener->count++;
    g_sequence_insert_sorted(widener->leads, g_memdup2(&lead, sizeof lead), by_falling_worth, NULL);
    return true;
}

static bool add_lead_after(Widener *widener, const Lead *lead, const BookCursor *at, Cell move, double chance)
{
    Lead next = { lead->line, .worth = lead->worth * chance };
    next.line.cells[next.line.count++] = move_usual_form(&at->key, at->ply, move);
    return add_lead(widener, next);
}

/* The move of rank r is taken to matter once in r + 1 times. */
static void follow_policy(Widener *widener, const Lead *lead, const BookCursor *at)
{
    Board *board = widener->board;
    board_setup(board, book_manifest(widener->frontier->book)->game, lead->line.cells, lead->line.count);
    Cell cells[CELL_SLOTS];
    int32_t logits[CELL_SLOTS];
    int count = cell_set_list(board_empty_cells(board), cells);
    evaluator_start(widener->evaluator, widener->frontier->method->policy, KERNELS_FASTEST, board);
    evaluator_policy(widener->evaluator, 0, cells, count, logits);
    for (int rank = 1; rank <= FOURTH_MOVES && count > 0;) {
        int best = 0;
        for (int i = 1; i < count; i++)
            best = logits[i] > logits[best] ? i : best;
        rank += add_lead_after(widener, lead, at, cells[best], 1.0 / (rank + 1));
        cells[best] = cells[--count];
        logits[best] = logits[count];
    }
}

/* Roughly the chance that the move is in truth the best. Errors have heavy tails. */
static double chance_to_matter(Estimate position, Estimate move)
{
    double gap = position.value - move.value;
    double variance = position.error * position.error + move.error * move.error;
    return variance / (2 * variance + 4 * gap * gap);
}

static void follow_book(Widener *widener, const Lead *lead, const BookCursor *at,
                        const BookPosition *position)
{
    const Book *book = widener->frontier->book;
    BookMove moves[BOOK_MAX_MOVES];
    int count = book_moves(book, at, BOOK_MOVES_DISTINCT, moves);
    for (int i = 0; i < count; i++) {
        BookPosition child = book_node_position(book, moves[i].node);
        if (position_is_examined(&child) && child.proof == OUTCOME_UNFINISHED)
            add_lead_after(widener, lead, at, moves[i].cell,
                           chance_to_matter(position->estimate, child.estimate));
    }
    if (position_has_outside(position)) {
        double chance = chance_to_matter(position->estimate, estimate_search(position->outside));
        add_lead(widener, (Lead){ lead->line, .outside = true, .worth = lead->worth * chance });
    }
}

/* Adds the leads below it, and returns its own work, which may have no doubt.
 * Later moves enter the book only as a search ranks them. One that came on the policy's word would be left
 * out of its parent's deeper rankings, and so keep a shallow value for good. */
static Work take_up(Widener *widener, const Lead *lead)
{
    const Frontier *frontier = widener->frontier;
    const MoveList *line = &lead->line;
    BookCursor at = book_find(frontier->book, line->cells, line->count);
    BookPosition position = book_position(frontier->book, &at);
    bool under_rule = line->count <= FIFTH_PLY;
    if (lead->outside || (under_rule && !position.expanded)) {
        if (line->count == OPENING_PLIES && !lead->outside)
            follow_policy(widener, lead, &at);
        return frontier_add_moves(frontier, line, under_rule ? RULE_MOVES_ADDED : 1, lead->outside);
    }
    if (position.expanded)
        follow_book(widener, lead, &at, &position);
    return frontier_deepen(frontier, line);
}

static int subject_length(const StudyMethod *method, const MoveList *line)
{
    int length = line->count;
    for (const Subject *subject = method->subjects; subject < method->subjects + method->subject_count;
         subject++)
        if (subject->moves.count < length &&
            memcmp(subject->moves.cells, line->cells, (size_t)subject->moves.count) == 0)
            length = subject->moves.count;
    return length;
}

static void add_leads_along(Widener *widener, const Work *work)
{
    Lead lead = { work->job.start, .worth = work->doubt };
    int first = MAX(subject_length(widener->frontier->method, &lead.line), OPENING_PLIES);
    for (; lead.line.count >= first; lead.line.count--)
        add_lead(widener, lead);
}

void widen_round(const Frontier *frontier, const WorkArray *in_sight, uint64_t nodes, uint64_t longest,
                 WorkArray *chosen)
{
    g_autoptr(GSequence) leads = g_sequence_new(g_free);
    g_autofree Board *board = g_new(Board, 1);
    Widener widener = { frontier, evaluator_create(), board, .leads = leads };
    if (!widener.evaluator)
        array_abort();
    KeySet taken = { 0 };
    for (size_t i = 0; i < chosen->count; i++)
        key_set_add(&taken, chosen->items[i].key);
    for (size_t i = 0; i < in_sight->count; i++)
        add_leads_along(&widener, &in_sight->items[i]);
    for (uint64_t spent = 0; spent < nodes && !g_sequence_is_empty(leads);) {
        GSequenceIter *first = g_sequence_get_begin_iter(leads);
        Lead lead = *(const Lead *)g_sequence_get(first);
        g_sequence_remove(first);
        Work work = take_up(&widener, &lead);
        if (work.doubt > 0 && work.cost <= longest && !key_set_has(&frontier->pending->worked_on, work.key) &&
            key_set_add(&taken, work.key)) {
            ARRAY_ADD(chosen, work);
            spent += work.cost;
        }
    }
    key_set_free(&taken);
    key_set_free(&widener.met);
    evaluator_destroy(widener.evaluator);
}

#include "engine/search/picker.h"

enum {
    CELL_RANK_BITS = 8,
    LIKELY_GAP = 6 * POLICY_BIT,
    LOGIT_LIMIT = 1 << 24, /* beyond what any weights give */
    GAP_MAX = 24 * POLICY_BIT,
    ODDS_BITS = 16,
};

/* Two to the power of -gap and its inverse, straight between whole powers. */
static uint32_t odds_of_gap(int gap)
{
    uint32_t fraction = (uint32_t)gap % POLICY_BIT;
    return ((1U << ODDS_BITS) - (fraction << (ODDS_BITS - POLICY_FRACTION_BITS - 1))) >>
           ((uint32_t)gap / POLICY_BIT);
}

static int bits_of_odds(uint32_t odds)
{
    int whole = 31 - __builtin_clz(odds);
    return (whole - ODDS_BITS - 1) * POLICY_BIT + (int)(odds >> (whole - POLICY_FRACTION_BITS));
}

static int32_t rank_of(const Picker *picker, Cell cell, int32_t logit)
{
    int32_t gap = picker->best_logit - logit;
    return (gap < 0 ? 0 : gap < GAP_MAX ? gap : GAP_MAX) << CELL_RANK_BITS | cell;
}

/* Lists the likely moves by their index, and returns their number. */
static int find_likely(Picker *picker, uint8_t *likely)
{
    int32_t best = -LOGIT_LIMIT;
    for (int i = 0; i < picker->count; i++)
        best = picker->logits[i] > best ? picker->logits[i] : best;
    int32_t least = picker->likely_logit = best - LIKELY_GAP;
    int count = 0;
    for (int i = 0, end = picker->count; i < end; i++) {
        likely[count] = (uint8_t)i;
        count += picker->logits[i] >= least;
    }
    return count;
}

void picker_init(Picker *picker, const Searcher *searcher, int ply, CellSet moves)
{
    const Board *board = searcher->board;
    picker->next = 0;
    picker->count = cell_set_list(moves, picker->cells);
    evaluator_policy(searcher->evaluator, ply, picker->cells, picker->count, picker->logits);

    MoveContext context = move_context(board);
    uint8_t likely[CELL_SLOTS];
    int32_t logits[CELL_SLOTS];
    int count = picker->ranked = find_likely(picker, likely);
    picker->best_logit = -LOGIT_LIMIT;
    for (int i = 0; i < count; i++) {
        Cell cell = picker->cells[likely[i]];
        table_prefetch(&searcher->table, board_key_after(board, cell));
        logits[i] = picker->logits[likely[i]] + evaluator_recency(searcher->evaluator, cell) +
                    history_bonus(&searcher->history, &searcher->params, context, cell) +
                    (cell == searcher->levels[ply].killer ? searcher->params.killer_bonus : 0);
        picker->best_logit = logits[i] > picker->best_logit ? logits[i] : picker->best_logit;
    }
    uint32_t odds = 0;
    for (int i = 0; i < count; i++) {
        picker->ranks[i] = rank_of(picker, picker->cells[likely[i]], logits[i]);
        odds += odds_of_gap(picker->ranks[i] >> CELL_RANK_BITS);
    }
    picker->best_cost = odds ? bits_of_odds(odds) : 0;
}

static void rank_unlikely(Picker *picker)
{
    for (int i = 0; i < picker->count; i++)
        if (picker->logits[i] < picker->likely_logit)
            picker->ranks[picker->ranked++] = rank_of(picker, picker->cells[i], picker->logits[i]);
}

Pick picker_next(Picker *picker)
{
    int first = picker->next;
    if (first == picker->count)
        return (Pick){ CELL_NONE, 0 };
    if (first == picker->ranked)
        rank_unlikely(picker);

    /* Carries the least along, leaving the others in its place. */
    int end = picker->ranked;
    int32_t least = picker->ranks[first];
    for (int i = first + 1; i < end; i++) {
        int32_t rank = picker->ranks[i];
        picker->ranks[i] = rank < least ? least : rank;
        least = rank < least ? rank : least;
    }
    picker->next++;
    return (Pick){ (Cell)least, picker->best_cost + (least >> CELL_RANK_BITS) };
}

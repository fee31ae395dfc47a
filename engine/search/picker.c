#include "engine/search/picker.h"

enum {
    CELL_RANK_BITS = 8,
    LIKELY_GAP = 5 * POLICY_BIT,
    GAP_MAX = 24 * POLICY_BIT,
    ODDS_BITS = 16,
};

/* Two to the power of -gap and its inverse, straight between whole powers. */
static uint32_t odds_of_gap(int gap)
{
    uint32_t fraction = (uint32_t)gap % POLICY_BIT;
    return ((1U << ODDS_BITS) - (fraction << (ODDS_BITS - CELL_BITS - 1))) >> ((uint32_t)gap / POLICY_BIT);
}

static int bits_of_odds(uint32_t odds)
{
    int whole = 31 - __builtin_clz(odds);
    return (whole - ODDS_BITS - 1) * POLICY_BIT + (int)(odds >> (whole - CELL_BITS));
}

void picker_init(Picker *picker, const Searcher *searcher, const Level *level, CellSet moves)
{
    Cell cells[CELL_SLOTS];
    int32_t logits[CELL_SLOTS];
    int count = cell_set_list(moves, cells);
    network_policy(searcher->kernels, searcher->network, searcher->board, &level->hidden, cells, count,
                   logits);

    const int16_t *history = searcher->history[board_turn(searcher->board)];
    int32_t best = INT32_MIN;
    for (int i = 0; i < count; i++) {
        logits[i] += history[cells[i]] + (cells[i] == level->killer ? searcher->params.killer_bonus : 0);
        best = logits[i] > best ? logits[i] : best;
    }

    int likely = 0;
    int unlikely = count - 1;
    for (int i = 0; i < count; i++) {
        int gap = best - logits[i] < GAP_MAX ? best - logits[i] : GAP_MAX;
        picker->ranks[likely] = picker->ranks[unlikely] = gap << CELL_RANK_BITS | cells[i];
        likely += gap < LIKELY_GAP;
        unlikely -= gap >= LIKELY_GAP;
    }
    uint32_t odds = 0;
    for (int i = 0; i < likely; i++) {
        odds += odds_of_gap(picker->ranks[i] >> CELL_RANK_BITS);
        table_prefetch(&searcher->table, board_key_after(searcher->board, (Cell)picker->ranks[i]));
    }

    picker->next = 0;
    picker->count = count;
    picker->likely_count = likely;
    picker->best_cost = odds ? bits_of_odds(odds) : 0;
}

Pick picker_next(Picker *picker)
{
    int first = picker->next;
    if (first == picker->count)
        return (Pick){ CELL_NONE, 0 };

    /* Carries the least along, leaving the others in its place. */
    int end = first < picker->likely_count ? picker->likely_count : picker->count;
    int32_t least = picker->ranks[first];
    for (int i = first + 1; i < end; i++) {
        int32_t rank = picker->ranks[i];
        picker->ranks[i] = rank < least ? least : rank;
        least = rank < least ? rank : least;
    }
    picker->next++;
    return (Pick){ (Cell)least, picker->best_cost + (least >> CELL_RANK_BITS) };
}

#include "engine/search/entry.h"

#include <stdlib.h>

enum { DEPTH_DECIDED = INT16_MAX / 2, WHOLE = 64 };

/* A win or loss, counted from `plies` further down the line. */
static int score_moved_down(int score, int plies)
{
    return score_is_win(score) ? score + plies : score_is_loss(score) ? score - plies : score;
}

void entry_note_result(TableEntry *entry, Node node, int score, Cell move, Bound bound)
{
    bool decided =
        (score_is_win(score) && (bound & BOUND_LOWER)) || (score_is_loss(score) && (bound & BOUND_UPPER));
    entry->score = (int16_t)score_moved_down(score, node.ply);
    entry->depth = (int16_t)(decided ? DEPTH_DECIDED : node.depth > 0 ? node.depth : 0);
    entry->move = move != CELL_NONE ? move : entry->move;
    entry->bound = bound & BOUND_EXACT;
}

int entry_estimate(const Searcher *searcher, Node node, const TableEntry *entry)
{
    int estimate = entry->network_score;
    int before = searcher->levels[node.ply - 1].score;
    if (before != SCORE_NONE)
        estimate -= (estimate + before) * searcher->params.parent_share / WHOLE;
    estimate = score_as_estimate(estimate + searcher->levels[node.ply].correction);
    bool bounded = !score_is_decisive(entry->score) &&
                   (entry->bound & (entry->score > estimate ? BOUND_LOWER : BOUND_UPPER));
    return bounded ? entry->score : estimate;
}

static int futility_margin(const SearchParams *params, Node node, const TableEntry *entry)
{
    return params->futility_base + params->futility_per_ply * node.depth / PLY +
           params->futility_per_lead * abs(node.beta) / SCORE_SCALE +
           entry->faces_three * params->futility_threatened;
}

bool entry_at_horizon(const Searcher *searcher, Node node, const TableEntry *entry)
{
    return node.depth <= -entry->faces_three * searcher->params.threat_horizon || node.ply >= SEARCH_MAX_PLY;
}

int entry_settle_by_estimate(const Searcher *searcher, Node node, const TableEntry *entry)
{
    const SearchParams *params = &searcher->params;
    int estimate = entry_estimate(searcher, node, entry);
    if (entry_at_horizon(searcher, node, entry))
        return estimate >= node.beta || entry->no_vcf || estimate <= -params->vcf_despair ? estimate
                                                                                          : SCORE_NONE;
    if (node_on_main_line(node) || score_is_decisive(node.beta))
        return SCORE_NONE;
    if (estimate < node.beta) {
        int razor_margin = params->razor_base + params->razor_per_ply * node.depth / PLY;
        return entry->no_vcf && estimate + razor_margin <= node.alpha ? estimate : SCORE_NONE;
    }
    if (estimate - futility_margin(params, node, entry) < node.beta)
        return SCORE_NONE;
    return estimate - (estimate - node.beta) * params->futility_caution / WHOLE;
}

int entry_settle(const Searcher *searcher, Node node, const TableEntry *entry)
{
    int score = score_moved_down(entry->score, -node.ply);
    if (node_on_main_line(node))
        return SCORE_NONE;
    if (entry->depth >= node.depth && (entry->bound & (score >= node.beta ? BOUND_LOWER : BOUND_UPPER)))
        return score;
    return entry->depth == DEPTH_DECIDED ? SCORE_NONE : entry_settle_by_estimate(searcher, node, entry);
}

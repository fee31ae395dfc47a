#include "engine/weights/params.h"

#include <strings.h>

#define PARAM(field, initial, min, max, step, help)                                                          \
    {                                                                                                        \
#field, offsetof(SearchParams, field), initial, min, max, step, help                                 \
    }

const ParamSpec SEARCH_PARAM_SPECS[] = {
    PARAM(step_base, 25, 4, 128, 8, "depth that any move uses, in 64ths of a ply"),
    PARAM(step_per_bit, 32, 0, 128, 6, "more for each halving of the move's probability"),
    PARAM(step_per_move, 5, 0, 64, 3, "more for each move tried before it"),
    PARAM(step_per_depth, 1, 0, 32, 2, "more for each halving and each ply of depth left, in quarters"),
    PARAM(step_cut_node, 17, 0, 192, 18, "more where any adequate move will do"),
    PARAM(step_main_line, 16, 0, 192, 18, "less on the main line"),
    PARAM(step_full, 60, 16, 192, 12, "the most that the first move, or one searched again, uses"),
    PARAM(step_forced, 5, 0, 128, 8, "depth that the reply to a four uses"),
    PARAM(step_unvisited, 47, 0, 192, 12, "depth lost by a deep position with no move in the table"),
    PARAM(prune_depth, 101, 0, 1024, 30,
          "late-move pruning: how much more depth a move may need than is left"),
    PARAM(prune_per_shortfall, 32, 0, 256, 16,
          "less for each unit of log-odds by which the estimate trails alpha"),
    PARAM(prune_main_line, 18, 0, 512, 30, "more on the main line"),
    PARAM(prune_losing_depth, 251, 0, 2048, 60, "more while every move so far loses"),
    PARAM(prune_root_depth, 129, 0, 1024, 40, "the same margin at the root"),
    PARAM(hint_cost, 17, 0, 256, 20, "the cost taken for the table's move, in 64ths of a bit"),
    PARAM(threat_horizon, 65, 0, 256, 30, "how far past the horizon an open three is still answered"),
    PARAM(futility_base, 44, 0, 1000, 25, "lead over beta that ends a node early"),
    PARAM(futility_per_ply, 76, 0, 500, 18, "more for each ply of depth"),
    PARAM(futility_per_lead, 21, 0, 256, 15, "more for each unit of log-odds between beta and equality"),
    PARAM(futility_threatened, 58, 0, 1000, 35, "more when the opponent threatens an open four"),
    PARAM(futility_caution, 27, 0, 64, 12, "64ths of the lead that a node ended early gives up"),
    PARAM(razor_base, 217, 0, 2000, 50, "shortfall from alpha that leaves only a VCF to try"),
    PARAM(razor_per_ply, 148, 0, 1000, 25, "more for each ply of depth"),
    PARAM(parent_share, 20, 0, 48, 7, "64ths of an estimate that come from the position before"),
    PARAM(history_weight, 63, 0, 512, 24,
          "policy bonus, in 64ths of a bit, for a point that keeps proving best"),
    PARAM(killer_bonus, 44, 0, 512, 24, "policy bonus for the move that last refuted a sibling"),
    PARAM(aspiration, 48, 8, 1000, 15, "half the first window around the last score"),
    PARAM(vcf_despair, 733, 0, 3000, 200,
          "no VCF is sought at the horizon when the estimate is this far below zero"),
    PARAM(vcf_fours, 9, 1, 40, 2, "longest chain of fours at the horizon"),
    PARAM(counter_bonus, 80, 0, 512, 40, "policy bonus for the move that last refuted the opponent's move"),
    PARAM(follow_up_bonus, 80, 0, 512, 40,
          "the same for the move that last followed the player's own move well"),
    PARAM(correction_share, 56, 0, 128, 24,
          "64ths that count of the network's usual error after the last two moves"),
    PARAM(correction_pace, 16, 0, 96, 8, "256ths by which each ply of a search moves that usual error"),
    PARAM(correction_limit, 600, 0, 2000, 200, "the largest error that one search can show"),
};

const int SEARCH_PARAM_COUNT = sizeof SEARCH_PARAM_SPECS / sizeof SEARCH_PARAM_SPECS[0];

_Static_assert(sizeof SEARCH_PARAM_SPECS / sizeof SEARCH_PARAM_SPECS[0] == sizeof(SearchParams) / sizeof(int),
               "every field has one row");

const ParamSpec *search_param_find(const char *name)
{
    for (int i = 0; i < SEARCH_PARAM_COUNT; i++)
        if (strcasecmp(SEARCH_PARAM_SPECS[i].name, name) == 0)
            return &SEARCH_PARAM_SPECS[i];
    return NULL;
}

SearchParams search_params_initial(void)
{
    SearchParams params = { 0 };
    for (int i = 0; i < SEARCH_PARAM_COUNT; i++)
        search_params_set(&params, &SEARCH_PARAM_SPECS[i], SEARCH_PARAM_SPECS[i].initial);
    return params;
}

int search_params_get(const SearchParams *params, const ParamSpec *spec)
{
    return *(const int *)((const char *)params + spec->offset);
}

void search_params_set(SearchParams *params, const ParamSpec *spec, int value)
{
    *(int *)((char *)params + spec->offset) = value < spec->min   ? spec->min
                                              : value > spec->max ? spec->max
                                                                  : value;
}

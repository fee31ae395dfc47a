#include "engine/search/params.h"

#include <string.h>

#define PARAM(field, initial, min, max, step, help)                                                          \
    {                                                                                                        \
#field, offsetof(SearchParams, field), initial, min, max, step, help                                 \
    }

const ParamSpec SEARCH_PARAM_SPECS[] = {
    PARAM(step_base, 28, 4, 128, 8, "depth that any move uses, in 64ths of a ply"),
    PARAM(step_per_bit, 38, 0, 128, 6, "more for each halving of the move's probability"),
    PARAM(step_per_move, 4, 0, 64, 3, "more for each move tried before it"),
    PARAM(step_per_depth, 2, 0, 32, 2, "more for each halving and each ply of depth left, in quarters"),
    PARAM(step_cut_node, 24, 0, 192, 18, "more where any adequate move will do"),
    PARAM(step_main_line, 32, 0, 192, 18, "less on the main line"),
    PARAM(step_full, 64, 16, 192, 12, "the most that the first move, or one searched again, uses"),
    PARAM(step_forced, 8, 0, 128, 8, "depth that the reply to a four uses"),
    PARAM(step_unvisited, 24, 0, 192, 12, "depth lost by a deep position with no move in the table"),
    PARAM(prune_depth, 110, 0, 1024, 30, "how far a late move may overdraw the depth before it is skipped"),
    PARAM(prune_per_shortfall, 30, 0, 256, 16,
          "less for each unit of log-odds by which the estimate trails alpha"),
    PARAM(prune_main_line, 30, 0, 512, 30, "more on the main line"),
    PARAM(prune_losing_depth, 200, 0, 2048, 60, "more while every move so far loses"),
    PARAM(prune_root_depth, 160, 0, 1024, 40, "how far a late move at the root may overdraw"),
    PARAM(hint_cost, 32, 0, 256, 20, "the cost taken for the table's move, in 64ths of a bit"),
    PARAM(threat_horizon, 40, 0, 256, 30, "how far past the horizon an open three is still answered"),
    PARAM(futility_base, 40, 0, 1000, 25, "lead over beta that ends a node early"),
    PARAM(futility_per_ply, 70, 0, 500, 18, "more for each ply of depth"),
    PARAM(futility_per_lead, 20, 0, 256, 15, "more for each unit of log-odds between beta and equality"),
    PARAM(futility_threatened, 80, 0, 1000, 35, "more when the opponent threatens an open four"),
    PARAM(futility_caution, 24, 0, 64, 12, "64ths of the lead that a node ended early gives up"),
    PARAM(razor_base, 200, 0, 2000, 50, "shortfall from alpha that leaves only a VCF to try"),
    PARAM(razor_per_ply, 120, 0, 1000, 25, "more for each ply of depth"),
    PARAM(parent_share, 16, 0, 48, 7, "64ths of an estimate that come from the position before"),
    PARAM(history_weight, 64, 0, 512, 24,
          "policy bonus, in 64ths of a bit, for a point that keeps proving best"),
    PARAM(killer_bonus, 48, 0, 512, 24, "policy bonus for the move that last refuted a sibling"),
    PARAM(aspiration, 60, 8, 1000, 15, "half the first window around the last score"),
    PARAM(vcf_despair, 800, 0, 3000, 200,
          "no VCF is sought at the horizon when the estimate is this far below zero"),
    PARAM(vcf_fours, 10, 1, 40, 2, "longest chain of fours at the horizon"),
};

const int SEARCH_PARAM_COUNT = sizeof SEARCH_PARAM_SPECS / sizeof SEARCH_PARAM_SPECS[0];

_Static_assert(sizeof SEARCH_PARAM_SPECS / sizeof SEARCH_PARAM_SPECS[0] == sizeof(SearchParams) / sizeof(int),
               "every field has one row");

const ParamSpec *search_param_find(const char *name)
{
    for (int i = 0; i < SEARCH_PARAM_COUNT; i++)
        if (strcmp(SEARCH_PARAM_SPECS[i].name, name) == 0)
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

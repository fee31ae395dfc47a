/* The search's tunable numbers. One table serves parsing, help, SPSA and the weights file. */
#ifndef TENGEN_ENGINE_WEIGHTS_PARAMS_H
#define TENGEN_ENGINE_WEIGHTS_PARAMS_H

#include <stddef.h>

/* Outside the search, reach the fields through SEARCH_PARAM_SPECS: they come and go. */
typedef struct {
    int step_base;
    int step_per_bit;
    int step_per_move;
    int step_per_depth;
    int step_cut_node;
    int step_main_line;
    int step_full;
    int step_forced;
    int step_unvisited;
    int prune_depth;
    int prune_per_shortfall;
    int prune_main_line;
    int prune_losing_depth;
    int prune_root_depth;
    int hint_cost;
    int threat_horizon;
    int futility_base;
    int futility_per_ply;
    int futility_per_lead;
    int futility_threatened;
    int futility_caution;
    int razor_base;
    int razor_per_ply;
    int parent_share;
    int history_weight;
    int killer_bonus;
    int aspiration;
    int vcf_despair;
    int vcf_fours;
    int counter_bonus;
    int follow_up_bonus;
    int correction_share;
    int correction_pace;
    int correction_limit;
} SearchParams;

typedef struct {
    const char *name;
    size_t offset; /* of an int in SearchParams */
    int initial, min, max;
    int step; /* a change large enough to show in play: SPSA's perturbation */
    const char *help;
} ParamSpec;

extern const ParamSpec SEARCH_PARAM_SPECS[];
extern const int SEARCH_PARAM_COUNT;

/* NULL if there is none of that name. */
const ParamSpec *search_param_find(const char *name);

SearchParams search_params_initial(void);
int search_params_get(const SearchParams *params, const ParamSpec *spec);

/* Clamps `value` to the parameter's range. */
void search_params_set(SearchParams *params, const ParamSpec *spec, int value);

#endif

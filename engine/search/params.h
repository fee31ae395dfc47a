/* The search's tunable numbers. One table serves parsing, help, SPSA and the weights file. */
#ifndef TENGEN_ENGINE_SEARCH_PARAMS_H
#define TENGEN_ENGINE_SEARCH_PARAMS_H

#include <stddef.h>

/* Outside the search, reach the fields through SEARCH_PARAM_SPECS: they come and go. */
typedef struct {
    int futility_base;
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

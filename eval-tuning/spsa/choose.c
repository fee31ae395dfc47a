/* Reads the list of parameters to tune. */
#include "eval-tuning/spsa/tuner.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/parse.h"
#include "base/suggest.h"

static const double MAX_MAGNITUDE = 1e9;

static SpsaParam param_of_spec(const ParamSpec *spec, const Player *player)
{
    SpsaParam param = {
        .spec = spec,
        .whole = true,
        .start = search_params_get(&player->params, spec),
        .min = spec->min,
        .max = spec->max,
        .step = spec->step,
    };
    snprintf(param.name, sizeof param.name, "%s", spec->name);
    return param;
}

static bool add_param(Spsa *spsa, const SpsaParam *param, Error *err)
{
    for (int i = 0; i < spsa->count; i++)
        if (strcasecmp(spsa->params[i].name, param->name) == 0)
            return error_set(err, "'%s' is named twice", param->name);
    if (spsa->count == SPSA_MAX_PARAMS)
        return error_set(err, "at most %d parameters can be tuned at once", SPSA_MAX_PARAMS);
    spsa->now.values[spsa->count] = param->start;
    spsa->params[spsa->count++] = *param;
    return true;
}

static bool parse_range(char *text, SpsaParam *param, Error *err)
{
    double low = param->spec ? param->min : -MAX_MAGNITUDE;
    double high = param->spec ? param->max : MAX_MAGNITUDE;
    param->whole = param->spec || !strchr(text, '.');
    const char *start = strsep(&text, ":");
    const char *min = strsep(&text, ":");
    const char *max = strsep(&text, ":");
    const char *step = strsep(&text, ":");
    if (!step || text)
        return error_set(err, "expected START:MIN:MAX:STEP after '='");
    if (!parse_real(min, low, high, &param->min, err) || !parse_real(max, low, high, &param->max, err))
        return false;
    if (param->min >= param->max)
        return error_set(err, "MIN must be below MAX");
    if (!parse_real(start, param->min, param->max, &param->start, err))
        return error_context(err, "START");
    if (!parse_real(step, 0, param->max - param->min, &param->step, err))
        return error_context(err, "STEP");
    return param->step > 0 || error_set(err, "STEP must be above 0");
}

static bool find_search_param(const char *name, const Player *player, SpsaParam *param, Error *err)
{
    const ParamSpec *spec = search_param_find(name);
    if (spec) {
        *param = param_of_spec(spec, player);
        return true;
    }
    Suggestion suggestion = { .typed = name };
    for (int i = 0; i < SEARCH_PARAM_COUNT; i++)
        suggestion_offer(&suggestion, SEARCH_PARAM_SPECS[i].name);
    if (suggestion.best)
        return error_set(err, "no such search parameter; did you mean '%s'?", suggestion.best);
    return error_set(err, "no such search parameter; 'tengen tune show' lists them");
}

/* `trial` collects the options, to find out now whether they all fit. */
static bool parse_param(const char *name, char *range, Player *trial, SpsaParam *param, Error *err)
{
    if (!player_is_outside(trial))
        return find_search_param(name, trial, param, err) && (!range || parse_range(range, param, err));

    static const char prefix[] = "option.";
    if (strncmp(name, prefix, strlen(prefix)) == 0)
        name += strlen(prefix);
    if (!range)
        return error_set(err, "an outside engine's option needs NAME=START:MIN:MAX:STEP");
    if (!outside_settings_set_option(&trial->outside, name, "0", err))
        return false;
    *param = (SpsaParam){ 0 };
    snprintf(param->name, sizeof param->name, "%s", name);
    return parse_range(range, param, err);
}

static bool choose_named(Spsa *spsa, char *list, const Player *player, Error *err)
{
    Player trial = *player;
    while (list) {
        char *range = strsep(&list, ", ");
        const char *name = strsep(&range, "=");
        if (!*name && !range)
            continue;
        SpsaParam param;
        if (!parse_param(name, range, &trial, &param, err))
            return error_context(err, "'%s'", name);
        if (!add_param(spsa, &param, err))
            return false;
    }
    return spsa->count > 0 || error_set(err, "no parameter is named");
}

static bool choose_all(Spsa *spsa, const Player *player, Error *err)
{
    if (player_is_outside(player))
        return error_set(err, "name the outside engine's options, each as NAME=START:MIN:MAX:STEP");
    for (int i = 0; i < SEARCH_PARAM_COUNT; i++) {
        SpsaParam param = param_of_spec(&SEARCH_PARAM_SPECS[i], player);
        if (!add_param(spsa, &param, err))
            return false;
    }
    return true;
}

bool spsa_choose(Spsa *spsa, const char *list, const Player *player, Error *err)
{
    if (strcasecmp(list, "all") == 0)
        return choose_all(spsa, player, err);
    char *copy = strdup(list);
    bool ok = copy ? choose_named(spsa, copy, player, err) : error_out_of_memory(err);
    free(copy);
    return ok;
}

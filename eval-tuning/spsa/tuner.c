#include "eval-tuning/spsa/tuner.h"

#include <glib.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/maths.h"
#include "base/random.h"

enum { MAX_PATH_POINTS = 512, DECAY_PAIRS = 1000 };

/* Spall's exponents for the step and the gain. */
static const double STEP_DECAY = 0.101;
static const double GAIN_DECAY = 0.602;

static double decay(uint64_t pairs, double exponent)
{
    return maths_pow(1 + (double)pairs / DECAY_PAIRS, -exponent);
}

static Random pair_random(const Spsa *spsa, uint64_t number, int param)
{
    return random_seeded(random_derive(random_derive(spsa->seed, number), (uint64_t)param));
}

/* The first player's shift: a pair's first draw. */
static double draw_shift(const SpsaParam *param, Random *random)
{
    return random_int(random, 2) ? param->step : -param->step;
}

void spsa_free(Spsa *spsa)
{
    ARRAY_FREE(&spsa->path);
    pair_tally_free(&spsa->tally);
}

json_t *spsa_settings(const Spsa *spsa)
{
    json_t *params = json_array();
    for (int i = 0; i < spsa->count; i++) {
        const SpsaParam *param = &spsa->params[i];
        json_array_append_new(params, json_sprintf("%s=%.12g:%.12g:%.12g:%.12g", param->name, param->start,
                                                   param->min, param->max, param->step));
    }
    return json_pack("{so sf}", "params", params, "rate", spsa->rate);
}

static SpsaParam read_param(const char *setting)
{
    SpsaParam param = { .whole = true };
    g_auto(GStrv) fields = g_strsplit_set(setting, "=:", 0);
    double *numbers[] = { &param.start, &param.min, &param.max, &param.step };
    for (size_t i = 0; i < COUNT_OF(numbers) && i + 1 < g_strv_length(fields); i++)
        *numbers[i] = g_ascii_strtod(fields[i + 1], NULL);
    g_strlcpy(param.name, fields[0] ? fields[0] : "", sizeof param.name);
    param.spec = search_param_find(param.name);
    return param;
}

void spsa_start_from(Spsa *spsa, const json_t *settings, bool keep_values)
{
    const json_t *list = json_object_get(settings, "params");
    Spsa next = { .seed = spsa->seed,
                  .rate = spsa->rate,
                  .count = (int)MIN(json_array_size(list), (size_t)SPSA_MAX_PARAMS) };
    for (int i = 0; i < next.count; i++) {
        const char *setting = json_string_value(json_array_get(list, (size_t)i));
        SpsaParam *param = &next.params[i];
        *param = read_param(setting ? setting : "");
        next.now.values[i] = param->start;
        for (const SpsaParam *old = spsa->params; old < spsa->params + spsa->count; old++) {
            if (strcmp(old->name, param->name) != 0)
                continue;
            param->spec = old->spec;
            param->whole = old->whole;
            if (keep_values)
                next.now.values[i] =
                    maths_clamp(spsa->now.values[old - spsa->params], param->min, param->max);
        }
    }
    spsa_free(spsa);
    *spsa = next;
}

bool spsa_same_values(const Spsa *spsa, const SpsaPoint *first, const SpsaPoint *second)
{
    for (int i = 0; i < spsa->count; i++)
        if (strcmp(spsa_value_text(&spsa->params[i], first->values[i]).text,
                   spsa_value_text(&spsa->params[i], second->values[i]).text) != 0)
            return false;
    return true;
}

ShortText spsa_value_text(const SpsaParam *param, double value)
{
    ShortText result;
    if (param->whole)
        snprintf(result.text, sizeof result.text, "%lld", llround(value));
    else
        snprintf(result.text, sizeof result.text, "%.6g", value);
    return result;
}

static void set_value(const SpsaParam *param, double value, Player *player)
{
    value = maths_clamp(value, param->min, param->max);
    if (param->spec)
        search_params_set(&player->params, param->spec, (int)lround(value));
    else if (player_is_outside(player)) /* spsa_choose() made sure that the option is valid and fits */
        outside_settings_set_option(&player->outside, param->name, spsa_value_text(param, value).text, NULL);
}

void spsa_apply(const Spsa *spsa, Player *player)
{
    for (int i = 0; i < spsa->count; i++)
        set_value(&spsa->params[i], spsa->now.values[i], player);
}

void spsa_plan_pair(const Spsa *spsa, uint64_t number, const Player *player, const MoveList *opening,
                    Plan *plan)
{
    Player first = *player;
    Player second = *player;
    for (int i = 0; i < spsa->count; i++) {
        const SpsaParam *param = &spsa->params[i];
        Random random = pair_random(spsa, number, i);
        double shift = draw_shift(param, &random) * decay(number, STEP_DECAY);
        /* Rounding up or down at random keeps the mean of a whole number at its fractional value. */
        double centre = spsa->now.values[i] + (param->whole ? random_unit(&random) - 0.5 : 0);
        set_value(param, centre + shift, &first);
        set_value(param, centre - shift, &second);
    }
    int players[2];
    players[FIRST_PLAYER] = plan_add_player(plan, &first);
    players[SECOND_PLAYER] = plan_add_player(plan, &second);
    pair_plan(plan, opening, players, spsa->seed, 0);
}

static bool record_point(Spsa *spsa, Error *err)
{
    size_t count = spsa->path.count;
    uint64_t spacing = count > 1 ? spsa->path.items[1].pairs : 1;
    if (spsa->now.pairs != count * spacing)
        return true;
    if (count == MAX_PATH_POINTS) {
        spsa->path.count /= 2;
        for (size_t i = 1; i < spsa->path.count; i++)
            spsa->path.items[i] = spsa->path.items[2 * i];
    }
    return ARRAY_PUSH(&spsa->path, spsa->now) || error_out_of_memory(err);
}

bool spsa_fold(Spsa *spsa, const JobResult *result, Error *err)
{
    pair_tally_add(&spsa->tally, result);
    if (!pair_ends_with(result))
        return true;
    if (!record_point(spsa, err))
        return false;

    uint64_t number = spsa->now.pairs++;
    int half_points = spsa->tally.last_half_points;
    int lead = half_points == PAIR_VOID ? 0 : half_points - 2;
    double gain = spsa->rate * decay(number, GAIN_DECAY) / decay(number, STEP_DECAY);
    for (int i = 0; i < spsa->count; i++) {
        const SpsaParam *param = &spsa->params[i];
        Random random = pair_random(spsa, number, i);
        double moved = spsa->now.values[i] + gain * lead * draw_shift(param, &random);
        spsa->now.values[i] = maths_clamp(moved, param->min, param->max);
    }
    return true;
}

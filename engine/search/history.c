#include "engine/search/history.h"

#include <string.h>

enum {
    MERIT_PACE = 8,
    ERROR_UNIT = 16, /* to one of a score */
    ERROR_MAX = 500 * ERROR_UNIT,
    WHOLE_WEIGHT = 256,
    WEIGHT_MAX = 96,
    WHOLE_SHARE = 64,
};

void history_clear(History *history)
{
    memset(history->merits, 0, sizeof history->merits);
    memset(history->replies, CELL_NONE, sizeof history->replies);
    memset(history->errors, 0, sizeof history->errors);
}

void history_reward(History *history, const SearchParams *params, MoveContext context, Cell cell)
{
    int16_t *merit = &history->merits[context.mover][cell];
    *merit = (int16_t)(*merit + (params->history_weight - *merit) / MERIT_PACE);
    for (int ago = 0; ago < CONTEXT_MOVES; ago++)
        history->replies[ago][context.mover][context.recent[ago]] = cell;
}

void history_penalise(History *history, const SearchParams *params, Colour mover, Cell cell)
{
    int16_t *merit = &history->merits[mover][cell];
    *merit = (int16_t)(*merit - (params->history_weight + *merit) / (2 * MERIT_PACE));
}

int history_correction(const History *history, const SearchParams *params, MoveContext context)
{
    int total = 0;
    for (int ago = 0; ago < CONTEXT_MOVES; ago++)
        total += history->errors[ago][context.mover][context.recent[ago]];
    return params->correction_share * total / (ERROR_UNIT * WHOLE_SHARE);
}

void history_note_error(History *history, MoveContext context, int error, int weight)
{
    weight = weight < WEIGHT_MAX ? weight : WEIGHT_MAX;
    for (int ago = 0; ago < CONTEXT_MOVES; ago++) {
        int16_t *known = &history->errors[ago][context.mover][context.recent[ago]];
        int now = *known + error * ERROR_UNIT * weight / WHOLE_WEIGHT - *known * weight / (2 * WHOLE_WEIGHT);
        *known = (int16_t)(now > ERROR_MAX ? ERROR_MAX : now < -ERROR_MAX ? -ERROR_MAX : now);
    }
}

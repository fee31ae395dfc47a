#include "selfplay/jobs/style.h"

#include <limits.h>

#include "base/array.h"
#include "engine/eval/score.h"
#include "selfplay/jobs/wire.h"

typedef struct {
    const char *name;
    size_t offset; /* of an int in GameStyle */
    int max;
} StyleField;

#define FIELD(field, maximum) .name = #field, .offset = offsetof(GameStyle, field), .max = (maximum)

/* Plans store them in this order. */
static const StyleField FIELDS[] = {
    { FIELD(variety, SCORE_ESTIMATE_MAX) },
    { FIELD(variety_plies, MAX_PLIES) },
    { FIELD(variety_ways, 1000000) },
    { FIELD(node_jitter, 90) },
    { FIELD(param_jitter, 10) },
    { FIELD(early_factor, STYLE_EARLY_FACTOR_MAX) },
    { FIELD(early_plies, MAX_PLIES) },
    { FIELD(proof_nodes, INT_MAX) },
    { FIELD(draw_from, MAX_PLIES) },
    { FIELD(draw_plies, MAX_PLIES) },
    { FIELD(draw_score, SCORE_ESTIMATE_MAX) },
    { FIELD(draw_at, MAX_PLIES) },
};

static int field_of(const GameStyle *style, const StyleField *field)
{
    return *(const int *)((const char *)style + field->offset);
}

GameStyle game_style_match(void)
{
    return (GameStyle){
        .proof_nodes = 2000, .draw_from = 100, .draw_plies = 16, .draw_score = 50, .draw_at = 200
    };
}

GameStyle game_style_selfplay(void)
{
    GameStyle style = game_style_match();
    style.variety = 60;
    style.variety_plies = 17;
    style.variety_ways = 2000;
    style.node_jitter = 50;
    style.param_jitter = 2;
    return style;
}

json_t *game_style_settings(const GameStyle *style)
{
    json_t *settings = json_object();
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++)
        if (json_object_set_new(settings, FIELDS[i].name, json_integer(field_of(style, &FIELDS[i]))) != 0) {
            json_decref(settings);
            return NULL;
        }
    if (style->alternatives > 0 &&
        json_object_set_new(settings, "alternatives", json_integer(style->alternatives)) != 0) {
        json_decref(settings);
        return NULL;
    }
    return settings;
}

void game_style_encode(const GameStyle *style, Buffer *out)
{
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++)
        wire_put_int(out, field_of(style, &FIELDS[i]));
}

void game_style_decode(Reader *in, GameStyle *style)
{
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++)
        *(int *)((char *)style + FIELDS[i].offset) = wire_get_int(in, FIELDS[i].max);
}

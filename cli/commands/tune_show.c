#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "cli/options/game.h"
#include "cli/output/output.h"
#include "engine/eval/plain_weights.h"
#include "engine/weights/weights_text.h"

typedef struct {
    const char *weights, *out;
    bool patterns, text;
    int game;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_PATH("WEIGHTS", Arguments, weights),
      .help = "a weights file or 'zero'; the built-in weights if left out" },
    { OPTION_FLAG("--patterns", Arguments, patterns), .help = "list every pattern, not each shape's mean" },
    { OPTION_FLAG("--text", Arguments, text),
      .help = "print all the numbers, as text to edit and read back" },
    { OPTION_PATH("--out", Arguments, out), .output = OUTPUT_WEIGHTS, .value = "WEIGHTS",
      .help = "save them as a weights file instead" },
    { OPTION_GAME(Arguments, game) },
    { 0 },
};

/* Sums over some patterns, by the side to move. */
typedef struct {
    double score[2], policy[2];
    int count;
} PlainWeights;

static void add_pattern(PlainWeights *sums, const PlainWeight *weight)
{
    for (Colour turn = BLACK; turn <= WHITE; turn++) {
        sums->score[turn] += weight->score[turn];
        sums->policy[turn] += weight->policy[turn];
    }
    sums->count++;
}

static void write_weights(Buffer *out, PlainWeights sums)
{
    buffer_printf(out, "\t%+.1f\t%+.1f\t%+.2f\t%+.2f\n", sums.score[BLACK] / sums.count,
                  sums.score[WHITE] / sums.count, sums.policy[BLACK] / sums.count,
                  sums.policy[WHITE] / sums.count);
}

static void write_shapes(Buffer *out, const Weights *weights, const PlainWeight *plain, Colour colour)
{
    PlainWeights sums[SHAPES] = { 0 };
    for (int pattern = 0; pattern < PATTERN_COUNT; pattern++)
        add_pattern(&sums[pattern_shape((Pattern)pattern, weights->game, colour)], &plain[pattern]);
    for (Shape shape = SHAPE_DEAD; shape < SHAPES; shape++) {
        if (sums[shape].count == 0)
            continue;
        buffer_printf(out, "%s %s", colour_name(colour), shape_name(shape));
        write_weights(out, sums[shape]);
    }
}

static void write_patterns(Buffer *out, const Weights *weights, const PlainWeight *plain)
{
    for (Pattern pattern = 0; pattern < (Pattern)PATTERN_COUNT; pattern++) {
        char picture[PATTERN_TEXT_SIZE];
        pattern_text(pattern, picture);
        buffer_printf(out, "%-11s X %-13s O %s", picture,
                      shape_name(pattern_shape(pattern, weights->game, BLACK)),
                      shape_name(pattern_shape(pattern, weights->game, WHITE)));
        PlainWeights sums = { 0 };
        add_pattern(&sums, &plain[pattern]);
        write_weights(out, sums);
    }
}

static bool print_summary(const Weights *weights, bool every_pattern, Error *err)
{
    PlainWeight plain[PATTERN_COUNT];
    if (!plain_weights_of(weights->network, weights->game, plain))
        return error_out_of_memory(err);
    printf("Weights %016" PRIx64 ", for %s\nA %s network\n%s\n", weights_id(weights),
           game_kind_name(weights->game), NETWORK_SIZE_NAMES[weights->network->layout.size], weights->origin);
    Buffer out = { 0 };
    buffer_append_text(&out, "Search parameter\tvalue\trange\t\n");
    for (const ParamSpec *spec = SEARCH_PARAM_SPECS; spec < SEARCH_PARAM_SPECS + SEARCH_PARAM_COUNT; spec++)
        buffer_printf(&out, "%s\t%d\t%d to %d\t%s\n", spec->name, search_params_get(&weights->params, spec),
                      spec->min, spec->max, spec->help);
    if (!output_table(&out, "lrr", err))
        return false;

    buffer_append_text(&out,
                       "\nThe plain weights of an empty point: what one line adds by itself, for each side "
                       "when it is to move.\n"
                       "\t\tscore\tpolicy,\tin bits\nA stone there would make\tBlack\tWhite\tBlack\tWhite\n");
    if (every_pattern)
        write_patterns(&out, weights, plain);
    for (Colour colour = BLACK; !every_pattern && colour <= WHITE; colour++)
        write_shapes(&out, weights, plain, colour);
    return output_table(&out, "lrrrr", err);
}

static bool print_text(const Weights *weights, Error *err)
{
    Buffer text = { 0 };
    weights_text_write(weights, &text);
    return output_text(&text, err);
}

static bool run(const void *untyped, Invocation *call, Error *err)
{
    const Arguments *arguments = untyped;
    if (arguments->out && arguments->text)
        return usage_error(call, err,
                           "--out writes a weights file; to keep the text, redirect it: --text > FILE");
    bool any_game = arguments->weights && !invocation_has(call, "--game") &&
                    strcmp(arguments->weights, "default") != 0 && strcmp(arguments->weights, "zero") != 0;
    Weights *weights = any_game ? weights_load(arguments->weights, err)
                                : weights_open(arguments->weights, (GameKind)arguments->game, err);
    if (!weights)
        return false;
    bool ok = true;
    if (arguments->out)
        ok = weights_save(weights, arguments->out, err);
    else if (arguments->text)
        ok = print_text(weights, err);
    else
        ok = print_summary(weights, arguments->patterns, err);
    weights_destroy(weights);
    return ok;
}

const Command tune_show_command = {
    .name = "tune show",
    .summary = "show how weights were made, their search parameters and their patterns",
    .description = "The text form works wherever a weights file does.",
    .example =
        "tengen tune show\ntengen tune show --text > mine.txt\ntengen tune show mine.txt --out mine.weights",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};

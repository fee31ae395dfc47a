#include <glib.h>

#include "cli/options/source.h"
#include "cli/options/tuning.h"
#include "cli/options/weights.h"
#include "cli/output/output.h"
#include "eval-tuning/openings/list.h"

typedef struct {
    uint64_t count, nodes;
    const char *out, *weights, *exclude, *work;
    int format, min_stones, max_stones, margin, confirm;
    TuningArguments tuning;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_U64("--count", Arguments, count, 1, 1e8), .preset = "100", .help = "openings to make" },
    { OPTION_PATH("--out", Arguments, out), .output = OUTPUT_FILE, .value = "FILE",
      .help = "write them here, not to standard output" },
    { OPTION_LIST_FORMAT(Arguments, format) },
    { OPTION_INT("--min-stones", Arguments, min_stones, CANDIDATE_MIN_STONES, CANDIDATE_MAX_STONES),
      .preset = "3", .help = "the fewest stones" },
    { OPTION_INT("--max-stones", Arguments, max_stones, CANDIDATE_MIN_STONES, CANDIDATE_MAX_STONES),
      .preset = "8", .help = "the most stones" },
    { OPTION_INT("--margin", Arguments, margin, 1, SCORE_ESTIMATE_MAX), .preset = "128",
      .help = "the largest score, either way; 128 is an expected result of 38% to 62%" },
    { OPTION_U64("--nodes", Arguments, nodes, 1, PLAYER_NODES_MAX), .preset = "10000",
      .help = "the search that judges an opening" },
    { OPTION_INT("--confirm", Arguments, confirm, 0, 10000), .preset = "16",
      .help = "confirm each with the solver and a search of so many times --nodes; 0 does not" },
    { OPTION_WEIGHTS(Arguments, weights) },
    { OPTION_PATH("--exclude", Arguments, exclude), .value = "FILE", .help = "make none of these positions" },
    { OPTION_PATH("--work", Arguments, work), .output = OUTPUT_FOLDER, .value = "DIR",
      .help = "keep the searches here, so that the same command resumes" },
    { OPTION_GROUP(Arguments, tuning, TUNING_OPTIONS) },
    { 0 },
};

/* The campaign's context points to the first member. */
typedef struct {
    OpeningList list;
    const Arguments *arguments;
} OpeningsCommand;

static bool finish(void *context, const CampaignReport *report, Error *err)
{
    (void)report;
    const OpeningsCommand *command = context;
    Buffer text = { 0 };
    const Arguments *arguments = command->arguments;
    bool ok = opening_list_write(&command->list, LIST_FORMATS[arguments->format], &text, err) &&
              output_text_to(arguments->out, &text, err);
    buffer_free(&text);
    return ok;
}

static bool make_list(const Arguments *arguments, const Weights *weights, Invocation *call, Error *err)
{
    OpeningsCommand command = {
        .list = { .game = weights->game,
                  .judge = player_builtin(weights, arguments->nodes),
                  .count = arguments->count,
                  .maker = { .seed = arguments->tuning.seed,
                             .recipe = opening_recipe_balanced(arguments->nodes) } },
        .arguments = arguments,
    };
    OpeningList *list = &command.list;
    list->maker.recipe.min_stones = arguments->min_stones;
    list->maker.recipe.max_stones = arguments->max_stones;
    list->maker.recipe.margin = arguments->margin;
    list->maker.recipe.confirm_nodes = MIN((uint64_t)arguments->confirm * arguments->nodes, PLAYER_NODES_MAX);
    TuningArguments tuning = arguments->tuning;
    tuning.campaign.folder_option = "--work";
    bool ok = opening_maker_exclude(&list->maker, arguments->exclude, list->game, err) &&
              tuning_command(opening_list_campaign(list), finish, arguments->work, 0, &tuning, call, err);
    opening_maker_free(&list->maker);
    return ok;
}

static bool run(const void *values, Invocation *call, Error *err)
{
    const Arguments *arguments = values;
    if (arguments->min_stones > arguments->max_stones)
        return usage_error(call, err, "--min-stones is above --max-stones");
    Weights *weights = weights_open(arguments->weights, (GameKind)arguments->tuning.game, err);
    bool ok = weights && make_list(arguments, weights, call, err);
    weights_destroy(weights);
    return ok;
}

const Command openings_command = {
    .name = "openings",
    .summary = "make distinct balanced openings for matches and training",
    .description = "Draws random positions, most of them from the 26 openings and some off-centre, and keeps "
                   "those that a search finds level. No two are equal under symmetry. A larger --count "
                   "gives the same list with more after it.",
    .example = "tengen openings --count 1000 --out openings.txt\n"
               "tengen openings --count 500 --game freestyle --format offsets",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};

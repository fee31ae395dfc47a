#include "base/array.h"
#include "cli/help/help.h"
#include "cli/output/progress_bar.h"
#include "tests/support/support.h"

typedef struct {
    int threads;
    double budget;
} Shared;

typedef struct {
    const char *moves, *out;
    TextList sources;
    uint64_t seed;
    int format;
    bool json;
    Shared shared;
} Arguments;

static const char *const FORMATS[] = { "sgf", "lib", NULL };

static const Option SHARED_OPTIONS[] = {
    { OPTION_INT("--threads", Shared, threads, 1, 64), .preset = "2", .help = "threads" },
    { OPTION_DURATION("--budget", Shared, budget), .help = "time" },
    { 0 },
};

static const Option OPTIONS[] = {
    { OPTION_TEXT("MOVES", Arguments, moves), .required = true, .help = "the position" },
    { OPTION_PATHS("SOURCE", Arguments, sources), .help = "games" },
    { OPTION_PATH("--out", Arguments, out), .help = "where to write" },
    { OPTION_U64("--seed", Arguments, seed, 0, UINT64_MAX), .help = "the seed" },
    { OPTION_CHOICE("--format", Arguments, format, FORMATS), .preset = "lib", .help = "the format" },
    { OPTION_FLAG("--json", Arguments, json), .help = "print JSON" },
    { OPTION_GROUP(Arguments, shared, SHARED_OPTIONS) },
    { 0 },
};

static const Command SAMPLE = {
    .name = "sample", .summary = "try", .example = "tengen sample h8", .options = OPTIONS
};

/* What the words, which are split at `|`, come to; or else the error. */
static const char *parsed(const char *line)
{
    char *words[16];
    int count = 0;
    for (char *rest = (char *)test_format("%s", line); rest;)
        words[count++] = strsep(&rest, "|");

    Error err;
    OptionList options;
    Arguments got = { 0 };
    TextList given = { 0 };
    options_of(&SAMPLE, &options);
    const char *result =
        options_parse(&options, count, words, &got, &given, &err)
            ? test_format("'%s' sources=%zu seed=%llx format=%d json=%d threads=%d budget=%g", got.moves,
                          got.sources.count, (unsigned long long)got.seed, got.format, got.json,
                          got.shared.threads, got.shared.budget)
            : test_format("%s", err.message);
    options_release(&options, &got, &given);
    return result;
}

Test(options, fill_their_fields_or_say_why_not)
{
    static const char *const CASES[][2] = {
        { "", "'' sources=0 seed=0 format=1 json=0 threads=2 budget=0" },
        { "--json|h8|a|--threads=4|-|--budget|2m|--format|SGF|--seed|18446744073709551615|--|--b",
          "'h8' sources=3 seed=ffffffffffffffff format=0 json=1 threads=4 budget=120" },
        { "--json", "missing MOVES: the position" },
        { "h8|--thread|4", "unknown option '--thread'; did you mean '--threads'?" },
        { "h8|--sed", "unknown option '--sed'; did you mean '--seed'?" },
        { "h8|--threads|0", "--threads: 0 is not from 1 to 64" },
        { "h8|--threads", "--threads needs a value: --threads N" },
        { "h8|--out|--json", "--out needs a value; if that is '--json', write --out=--json" },
        { "h8|--out|", "--out: the path is empty" },
        { "h8|--out|a|--out|b", "--out is given twice" },
        { "h8|--json=no", "--json takes no value" },
        { "h8|--budget|0s", "--budget: the time must be above zero" },
        { "h8|--format|psq", "--format: expected sgf or lib, not 'psq'" },
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        cr_assert_str_eq(parsed(CASES[i][0]), CASES[i][1]);
}

Test(options, help_comes_from_the_table)
{
    Buffer help = { 0 };
    help_command(&help, &SAMPLE);
    assert_contains(buffer_text(&help), "Usage: tengen sample MOVES [SOURCE...] [options]\n");
    assert_contains(buffer_text(&help), "  --format NAME         the format: sgf or lib (default lib)\n");
    buffer_free(&help);
}

/* Plays a game every tenth of a second for 25 seconds, in a run resumed at game 100. */
static const char *progress_shown(int columns, bool quiet)
{
    ProgressBar bar = { .stream = fopen(test_path("shown"), "w"), .columns = columns, .quiet = quiet };
    cr_assert_not_null(bar.stream);
    for (unsigned i = 0; i <= 250; i++)
        progress_bar_show(
            &bar, &(ProgressUpdate){ .task = "play", .unit = "games", .done = 100 + i, .total = 1000 },
            i / 10.0);
    progress_bar_erase(&bar);
    fclose(bar.stream);
    return test_read(test_path("shown"));
}

Test(progress_bar, suits_a_log_and_a_terminal)
{
    cr_assert_str_eq(progress_shown(0, false), "play: 200/1,000 games, 10.0/s, 1m20s left\n"
                                               "play: 300/1,000 games, 10.0/s, 1m10s left\n");
    assert_contains(progress_shown(80, false),
                    "\rplay [####............] 300/1,000 games, 10.0/s, 1m10s left\033[K");
    assert_contains(progress_shown(10, false), "\rplay [###\033[K");
    cr_assert_str_eq(progress_shown(80, true), "");
}

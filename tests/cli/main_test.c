#include "base/array.h"
#include "cli/help/help.h"
#include "tests/support/support.h"

enum { MAX_WORDS = 64 };

/* Runs bash with the program as $0. */
static TestRun bash(const char *script)
{
    return test_run((const char *const[]){ "bash", "-c", script, test_program("tengen"), NULL }, NULL);
}

Test(cli_main, help_goes_to_stdout_only_when_asked_for)
{
    assert_contains(TENGEN_OK("--help").out, "book query");
    assert_contains(TENGEN_OK("book", "--help").out, "book build");
    assert_contains(TENGEN_OK("help", "book", "query").out, "Example:\n  tengen book query");
    assert_contains(TENGEN_OK("board", "--no-such-option", "-h").out, "Usage: tengen board");
    assert_contains(TENGEN_OK("--version").out, "tengen ");
    assert_contains(test_expect_status(TENGEN("book"), 2).err, "book build");
    assert_contains(test_expect_status(bash("\"$0\""), 2).err, "Commands:");
}

Test(cli_main, suggests_what_was_meant)
{
    static const char *const CASES[][3] = {
        { "borad", "h8", "did you mean 'board'?" },       { "book", "qeury", "did you mean 'book query'?" },
        { "bok", "query", "did you mean 'book query'?" }, { "query", "a.book", "did you mean 'book query'?" },
        { "xyzzy", "h8", "unknown command 'xyzzy'\n" },
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_contains(test_expect_status(TENGEN(CASES[i][0], CASES[i][1]), 2).err, CASES[i][2]);
}

Test(cli_main, a_failed_write_to_stdout_is_a_failure)
{
    assert_contains(test_expect_status(bash("\"$0\" --version >/dev/full"), 1).err,
                    "cannot write to standard output");
    const char *errors =
        test_expect_status(bash("yes h8i9 | head -n 9999 | \"$0\" games - >/dev/full"), 1).err;
    cr_assert_null(strstr(errors, "standard output"), "said twice: %s", errors);
    assert_contains(errors, "cannot write the output");
}

Test(cli_main, no_output_overwrites_an_input)
{
    const char *file = test_write("games.txt", "h8i9j10 1-0\n"), *same = test_path("./games.txt");
    const TestRun runs[] = {
        TENGEN("games", file, "--out", same),
        TENGEN("book", "build", file, "--out", same),
        TENGEN("book", "export", file, "--format", "csv", "--out", same),
        TENGEN("book", "openings", file, "--out", same),
        TENGEN("openings", "--exclude", file, "--out", same),
        TENGEN("tune", "fit", file, "--out", same),
        TENGEN("tune", "fit", file, "--out", test_path("new.weights"), "--checkpoint", same),
    };
    for (size_t i = 0; i < COUNT_OF(runs); i++)
        assert_contains(test_expect_status(runs[i], 2).err, "would overwrite");
    cr_assert_str_eq(test_read(file), "h8i9j10 1-0\n");
}

Test(cli_main, bash_completes_commands_options_and_choices)
{
    TestRun run = bash(
        "source <(\"$0\" completion)\n"
        "try() { COMP_WORDS=(tengen \"$@\"); COMP_CWORD=$#\n"
        "        _tengen tengen \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"; echo \"${COMPREPLY[*]}\"; }\n"
        "try bo; try book qu; try book query --js; try board --game fr; try book query ''");
    cr_assert_str_eq(run.out, "board book\nquery\n--json\nfreestyle\n\n");
}

/* Splits as a shell would, up to the first redirection, pipe or comment. */
static int split_example(char *line, char *words[MAX_WORDS])
{
    int count = 0;
    while (count < MAX_WORDS && *(line += strspn(line, " ")) && !strchr("|<>#&)", *line)) {
        char *end = words[count++] = line;
        for (char quote = 0; *line && (quote || (*line != ' ' && *line != ')')); line++) {
            if (*line == quote || (!quote && strchr("\"'", *line)))
                quote = quote ? 0 : *line;
            else
                *end++ = *line;
        }
        line += *line != '\0';
        *end = '\0';
    }
    return count;
}

static void check_examples(const Command *command, const OptionList *options)
{
    const char *start = test_format("tengen %s", command->name);
    int checked = 0;
    for (char *rest = (char *)test_format("%s", command->example); rest;) {
        char *line = strstr(strsep(&rest, "\n"), start), *words[MAX_WORDS];
        if (!line)
            continue;
        Error err;
        TextList given = { 0 };
        void *arguments = calloc(1, command->arguments_size + 1);
        int count = split_example(line + strlen(start), words);
        cr_expect(options_parse(options, count, words, arguments, &given, &err), "%s: %s", start,
                  err.message);
        options_release(options, arguments, &given);
        free(arguments);
        checked++;
    }
    cr_expect_gt(checked, 0, "%s has no example", start);
}

Test(cli_main, every_table_is_sound_and_its_examples_parse)
{
    for (const Command *const *command = COMMANDS; *command; command++) {
        OptionList options;
        options_of(*command, &options);
        for (int i = 0; i < options.count; i++) {
            const Option *option = &options.items[i];
            cr_expect(option->help, "%s %s has no help", (*command)->name, option->name);
            for (int earlier = 0; earlier < i; earlier++)
                cr_expect_str_neq(option->name, options.items[earlier].name, "%s has %s twice",
                                  (*command)->name, option->name);
        }
        check_examples(*command, &options);
    }
}

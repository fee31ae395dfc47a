/* CI's own checks must be able to fail. */
#include "base/array.h"
#include "base/file.h"
#include "tests/support/support.h"

/* Runs a script of scripts/ from the test's folder, on one file that it first writes there. */
static TestRun awk_on(const char *script, const char *folder, const char *name, const char *text)
{
    const char *file = test_format("%s/%s", folder, name);
    cr_assert(folder_create(test_path(folder), NULL));
    test_write(file, text);
    const char *command = "script=$PWD/scripts/$0; cd \"$1\" && awk -f \"$script\" \"$2\"";
    return test_run((const char *const[]){ "sh", "-c", command, script, test_path(""), file, NULL }, NULL);
}

Test(checks, includes_point_one_way)
{
    static const char *const WRONG[][2] = {
        { "base", "#include \"engine/rules/cell.h\"" },
        { "./engine/search", "#include \"selfplay/jobs/job.h\"" },
        { "formats", "#include \"selfplay/jobs/job.h\"" },
        { "selfplay", "  #  include<book/graph/book.h>" },
        { "book", "#include \"eval-tuning/fit/fit.h\"" },
        { "eval-tuning", "#include \"base/../cli/command.h\"" },
        { "cli", "#include <tests/support/support.h>" },
    };
    for (size_t i = 0; i < COUNT_OF(WRONG); i++)
        assert_contains(
            test_expect_status(awk_on("check-includes.awk", WRONG[i][0], "a.c", WRONG[i][1]), 1).out,
            "a.c:1: ");
    const char *right = "#include <sys/stat.h>\n#include \"base/file.h\"\n#include \"book/graph/book.h\"\n";
    test_expect_status(awk_on("check-includes.awk", "book", "a.c", right), 0);
}

/* Each file includes a header beside the next, and the last one beside the first if the circle is closed. */
static TestRun check_chain(const char *const folders[3], bool closed)
{
    for (int i = 0; i < 3; i++) {
        cr_assert(folder_create(test_path(folders[i]), NULL));
        test_write(test_format("%s/%d.c", folders[i], i),
                   i < 2 || closed ? test_format("#include \"%s/a.h\"\n", folders[(i + 1) % 3]) : "");
    }
    const char *command = "script=$PWD/scripts/check-includes.awk; cd \"$0\" && "
                          "awk -f \"$script\" \"$1/0.c\" \"$2/1.c\" \"$3/2.c\"";
    return test_run(
        (const char *const[]){ "sh", "-c", command, test_path(""), folders[0], folders[1], folders[2], NULL },
        NULL);
}

Test(checks, folders_form_no_circle_at_any_depth)
{
    static const char *const CIRCLES[][3] = {
        { "book/a", "book/b", "book/c" },
        { "book/a/x", "book/a/y", "book/a/y" },
        { "book/a", "book/a/x", "book/a/y" },
    };
    for (size_t i = 0; i < COUNT_OF(CIRCLES); i++) {
        assert_contains(test_expect_status(check_chain(CIRCLES[i], true), 1).out, "leads back to it");
        test_expect_status(check_chain(CIRCLES[i], false), 0);
    }
    assert_contains(
        test_expect_status(check_chain((const char *const[]){ "book/a/x", "book/b", "book/a/y" }, false), 1)
            .out,
        "book/a/ includes book/b/");
}

Test(checks, links_lead_to_files_and_headings)
{
    test_write("it's.md", "# Title\n## Don't `stop`, 2-3\n```sh\n# comment\n```\n");
    const char *right =
        "# Top\n[a](../it's.md#dont-stop-2-3) [b](#top) [c](https://example.org) `[d](code)` [e](..)\n";
    test_expect_status(awk_on("check-links.awk", "docs", "a.md", right), 0);

    const char *wrong = "[a](#top) and [b](it's.md)\n![c](../it's.md#comment)\n";
    cr_assert_str_eq(test_expect_status(awk_on("check-links.awk", "docs", "a.md", wrong), 1).out,
                     "docs/a.md:1: #top: no such heading\n"
                     "docs/a.md:1: it's.md: no such file\n"
                     "docs/a.md:2: ../it's.md#comment: no such heading\n");
}

static TestRun run_page(const char *sizes, const char *commands)
{
    const char *text =
        test_format("```sh\n%s\n```\nfalse\n```text\nfalse\n```\n```sh\n%s\n```\n", sizes, commands);
    const char *page = test_write("page.md", text);
    return test_run((const char *const[]){ "tests/manual/run-page.sh", page, "min_games=1", "games=2", NULL },
                    NULL);
}

Test(checks, a_page_runs_at_the_small_size_and_fails_with_any_command)
{
    cr_assert_str_eq(test_expect_status(run_page("games=500 # many", "echo $games"), 0).out, "2\n");
    assert_contains(test_expect_status(run_page("games=500", "true\nfalse | cat\ntrue"), 1).err,
                    "page.md:10: ");
    assert_contains(test_expect_status(run_page("nodes=500", "true"), 1).err, "no small value for nodes=500");
}

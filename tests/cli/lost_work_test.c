/* No command replaces or doubles what a user has. */
#include <fcntl.h>
#include <glib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "tests/support/runs.h"

#define QUICKLY "--nodes", "60", "--threads", "1"
#define STUDY(rounds) TENGEN("run", "--out", test_path("st"), "--openings", "D4", "--rounds", rounds, QUICKLY)
#define GROW(book, ...) TENGEN("book", "grow", book, "D1", "--out", book, QUICKLY, __VA_ARGS__)

static bool same_bytes(const Buffer *a, const Buffer *b)
{
    return a->size == b->size && memcmp(a->data, b->data, a->size) == 0;
}

/* The command must fail for that reason, and leave the file as it was. */
#define expect_spared(path, reason, command)                                                                 \
    do {                                                                                                     \
        const Buffer *before = test_read_bytes(path);                                                        \
        TestRun refused = command;                                                                           \
        cr_assert_neq(refused.status, 0);                                                                    \
        assert_contains(refused.err, reason);                                                                \
        cr_assert(same_bytes(before, test_read_bytes(path)));                                                \
    } while (0)

static const char *folder(const char *name)
{
    cr_assert(folder_create(test_path(name), NULL));
    return test_path(name);
}

Test(lost_work, a_study_keeps_what_was_added_to_its_book)
{
    const char *book = test_path("st/tengen.book");
    test_expect_status(STUDY("2"), 0);
    test_expect_status(STUDY("3"), 0);
    test_expect_status(GROW(book, "--rounds", "2"), 0);
    expect_spared(book, "holds work that this study lacks", STUDY("4"));
    cr_assert_eq(rename(book, test_path("grown.book")), 0);
    test_expect_status(STUDY("4"), 0);
}

Test(lost_work, a_first_run_keeps_the_files_in_its_folder)
{
    folder("st");
    const char *list = test_write("st/openings.csv", "D4\n");
    expect_spared(list, "is there already", STUDY("1"));
    expect_spared(list, "would overwrite the input",
                  TENGEN("run", "--out", test_path("st"), "--openings", list));
    expect_spared(list, "is there already",
                  TENGEN("report", "tests/fixtures/study-1.book", "--out", test_path("st")));
    cr_assert_eq(unlink(list), 0);
    TENGEN_OK("book", "build", test_write("club", "h8h9 1-0\n"), "--out", test_path("st/tengen.book"));
    expect_spared(test_path("st/tengen.book"), "is there already", STUDY("1"));
}

Test(lost_work, one_command_at_a_time_grows_a_book_in_its_place)
{
    const char *book = test_path("st/tengen.book");
    test_expect_status(STUDY("2"), 0);
    int other = open(book, O_RDONLY | O_CLOEXEC);
    cr_assert_eq(flock(other, LOCK_EX), 0);
    expect_spared(book, "another command is updating", GROW(book, "--rounds", "2"));
    close(other);
}

Test(lost_work, growing_in_place_can_be_extended)
{
    test_expect_status(STUDY("2"), 0);
    const Buffer *base = test_read_bytes(test_path("st/tengen.book"));
    const char *stepwise = test_write_bytes("a.book", base->data, base->size);
    const char *at_once = test_write_bytes("b.book", base->data, base->size);
    test_expect_status(GROW(stepwise, "--work", test_path("a"), "--rounds", "3"), 0);
    test_expect_status(GROW(stepwise, "--work", test_path("a"), "--rounds", "5"), 0);
    test_expect_status(GROW(at_once, "--work", test_path("b"), "--rounds", "5"), 0);
    cr_assert(same_bytes(test_read_bytes(stepwise), test_read_bytes(at_once)));

    const char *answer = TENGEN_OK("book", "query", at_once, "D1", "--json").out;
    cr_assert_eq(unlink(test_path("a/run.db")), 0);
    test_expect_status(GROW(stepwise, "--work", test_path("a"), "--rounds", "5"), 0);
    cr_assert_str_eq(TENGEN_OK("book", "query", stepwise, "D1", "--json").out, answer);
}

Test(lost_work, no_output_replaces_a_file_that_is_read_or_a_part_of_a_run)
{
    const char *source = folder("src");
    const char *games = test_write("src/a.sgf", "(;SZ[15]RE[B+R];B[hh];W[hg])");
    expect_spared(games, "among the files read", TENGEN("book", "build", source, "--out", games));
    cr_assert_eq(symlink(games, test_path("link")), 0);
    expect_spared(games, "among the files read", TENGEN("games", source, "--out", test_path("link")));
    for (int i = 0; i < 2; i++)
        TENGEN_OK("book", "build", source, "--out", test_path("src/my.book"));
    expect_spared(test_path("src/my.book"), "replace a book",
                  TENGEN("games", games, "--out", test_path("src/my.book")));

    TENGEN_OK("selfplay", "--out", test_path("sp"), "--openings", "D4", "--games", "2", QUICKLY);
    const char *part = test_game_file(test_path("sp/games"));
    expect_spared(part, "would change the run", TENGEN("games", test_path("sp"), "--out", part));
    expect_spared(test_path("sp/run.json"), "would change the run",
                  TENGEN("games", games, "--out", test_path("sp/run.json")));
    for (int i = 0; i < 2; i++)
        TENGEN_OK("games", test_path("sp"), "--out", test_path("sp/all.sgf"));
}

Test(lost_work, no_game_counts_twice)
{
    const char *source = folder("src");
    const char *all = test_path("src/all.sgf");
    test_write("src/a.txt", "h8h9 1-0\nh8i9 0-1\n");
    assert_contains(TENGEN_OK("games", source, "--out", all).err, "gets these games twice");
    expect_spared(all, "among the files read", TENGEN("games", source, "--out", all));
    assert_contains(test_expect_status(TENGEN("book", "build", source, "--out", test_path("b")), 1).err,
                    "all.sgf has the very same games");

    source = folder("league");
    test_write("league/1.psq", "Piskvorky 15x15, 11:11, 0\n8,8,10\n-1\n0,Renju\n");
    test_write("league/2.psq", "Piskvorky 15x15, 11:11, 0\n8,8,25\n-1\n0,Renju\n");
    assert_contains(TENGEN_OK("book", "build", source, "--out", test_path("b")).err, "2 imported games");
    test_write("league/2 copy.psq", test_read(test_path("league/2.psq")));
    test_expect_status(TENGEN("book", "build", source, "--out", test_path("b")), 1);
}

static void *start_with_seed(void *seed)
{
    const char *folder = g_getenv("RACED_FOLDER");
    char *argv[] = { (char *)g_getenv("RACED_PROGRAM"),
                     "selfplay",
                     "--out",
                     (char *)folder,
                     "--openings",
                     "D4",
                     "--games",
                     "2",
                     "--seed",
                     seed,
                     QUICKLY,
                     NULL };
    int status = -1;
    g_spawn_sync(NULL, argv, NULL, G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, NULL,
                 NULL, &status, NULL);
    return status == 0 ? seed : NULL;
}

Test(lost_work, of_two_first_starts_one_gets_the_folder)
{
    g_setenv("RACED_PROGRAM", test_program("tengen"), true);
    for (int round = 0; round < 5; round++) {
        const char *raced = test_path(test_format("race%d", round));
        g_setenv("RACED_FOLDER", raced, true);
        GThread *rival = g_thread_new("rival", start_with_seed, "1");
        bool second_won = start_with_seed("2") != NULL;
        cr_assert_neq(g_thread_join(rival) != NULL, second_won);
        cr_assert_eq(test_run_digest(raced).count, 2);
    }
}

Test(lost_work, a_pipe_in_a_folder_is_skipped)
{
    const char *source = folder("src");
    test_write("src/b.txt", "h8h9 1-0\n");
    cr_assert_eq(mkfifo(test_path("src/a"), 0600), 0);
    assert_contains(TENGEN_OK("book", "build", source, "--out", test_path("b")).err, "a pipe or a device");
}

Test(lost_work, a_resume_sweeps_what_a_kill_left_but_not_what_is_being_written)
{
    OutputFile killed;
    OutputFile alive;
    test_expect_status(STUDY("1"), 0);
    cr_assert(output_file_open(&killed, test_path("st/games/x.games"), NULL) && fclose(killed.stream) == 0);
    cr_assert(output_file_open(&alive, test_path("st/run.plan"), NULL));
    const char *users_own = test_write("st/.notes.tmp", "mine");
    test_expect_status(STUDY("2"), 0);
    cr_assert(!path_exists(killed.temporary.text) && path_exists(alive.temporary.text) &&
              path_exists(users_own));
    output_file_abandon(&alive);
}

Test(lost_work, too_many_openings_are_refused_at_the_first_too_many)
{
    Buffer list = { 0 };
    for (int i = 0; i < 4000; i++)
        buffer_printf(&list, "h8 h9 i9 %c%d %c%d\n", 'a' + i % 15, 1 + i / 15 % 6, 'a' + i / 90 % 15,
                      11 + i / 1350);
    const char *path = test_write("many", buffer_text(&list));
    buffer_free(&list);
    TestRun run = TENGEN("run", "--out", test_path("st"), "--rule", "none", "--openings", path);
    assert_contains(test_expect_status(run, 1).err, "many:2001: there are more than 2000 openings");
}

Test(lost_work, games_that_an_engine_crashed_in_are_played_again)
{
    const char *engine = test_write("engine", "#!/bin/sh\nexec \"$(cat \"$0.program\")\"\n");
    const char *player = test_format("engine=%s,nodes=50", engine);
    cr_assert_eq(chmod(engine, 0700), 0);
    test_write("engine.program",
               test_write("broken", "#!/bin/sh\nwhile read -r word rest; do case $word in\n"
                                    "START) echo OK;; ABOUT) echo name=x;; *BOARD) exit 1;; esac; done\n"));
    cr_assert_eq(chmod(test_path("broken"), 0700), 0);
    TestRun run =
        TENGEN("selfplay", "--out", test_path("sp"), "--openings", "D4", "--games", "2", "--player", player);
    assert_contains(test_expect_status(run, 1).err, "failed in every game");

    test_write("engine.program", test_program("pbrain-tengen"));
    TENGEN_OK("selfplay", "--out", test_path("sp"), "--openings", "D4", "--games", "2", "--player", player);
    cr_assert_null(strstr(TENGEN_OK("games", test_path("sp")).out, "*"));
    cr_assert_eq(test_run_digest(test_path("sp")).count, 2);
}

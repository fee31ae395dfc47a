#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/gnuplot.h"
#include "base/machine.h"
#include "base/process.h"
#include "tests/support/support.h"

static const char *everything_in(const char *folder)
{
    return test_run((const char *const[]){ "ls", "-A", folder, NULL }, NULL).out;
}

Test(base_file, a_failed_write_keeps_the_old_file_and_leaves_nothing)
{
    static const char LARGE[1 << 16];
    const char *path = test_write("book", "old");
    struct rlimit usual;
    cr_assert_eq(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);

    Error err;
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){ 100, usual.rlim_max });
    bool large_written = file_write(path, LARGE, sizeof LARGE, &err);
    bool small_written = file_write(path, LARGE, 200, &err); /* fails only when it is flushed */
    setrlimit(RLIMIT_FSIZE, &usual);

    cr_assert(!large_written && !small_written);
    assert_contains(err.message, "book: File too large");
    cr_assert_str_eq(test_read(path), "old");
    cr_assert_str_eq(everything_in(test_path("")), "book\n");
}

Test(base_file, replacing_keeps_the_link_and_the_mode)
{
    Error err;
    const char *target = test_write("target", "old"), *link = test_path("link");
    cr_assert(chmod(target, 0600) == 0 && symlink("target", link) == 0);
    assert_ok(file_write(link, "new", 3, &err), err);
    struct stat status;
    cr_assert(stat(target, &status) == 0 && (status.st_mode & 0777) == 0600);
    cr_assert_str_eq(test_read(target), "new");
}

Test(base_file, an_abandoned_file_never_appears)
{
    Error err;
    OutputFile file;
    assert_ok(output_file_open(&file, test_path("half"), &err), err);
    fputs("half", file.stream);
    output_file_abandon(&file);
    cr_assert_str_eq(everything_in(test_path("")), "");
}

Test(base_file, reading_names_the_file_and_the_cause)
{
    Error err;
    Buffer contents = { 0 };
    const char *path = test_write("five", "12345");
    assert_ok(file_read(path, 5, &contents, &err), err);
    cr_assert_not(file_read(path, 4, &contents, &err));
    assert_contains(err.message, "five: larger than the limit of 4 bytes");
    cr_assert_not(file_read("/dev/zero", 100000, &contents, &err));
    assert_contains(err.message, "larger than the limit");
    cr_assert_not(file_read(test_path("absent"), 4, &contents, &err));
    assert_contains(err.message, "absent: No such file");
    cr_assert_not(file_read(test_path(""), 4, &contents, &err));
    assert_contains(err.message, "Is a directory");
    buffer_free(&contents);
}

Test(base_file, folders_are_made_with_parents_and_listed_in_order)
{
    Error err;
    assert_ok(folder_create(test_path("a//b/c/"), &err), err);
    assert_ok(folder_create(test_path("a/b"), &err), err);
    test_write("a/Z", "");
    test_write("a/.hidden", "");
    StringArray names = { 0 };
    assert_ok(folder_list(test_path("a"), &names, &err), err);
    cr_assert(names.count == 2 && strcmp(names.items[0], "Z") == 0 && strcmp(names.items[1], "b") == 0);
    string_array_free(&names);

    cr_assert_not(folder_create(test_path("a/Z/deeper"), &err));
    assert_contains(err.message, "a/Z: a file has that name");
}

Test(base_file, paths_join_and_have_a_limit)
{
    Error err;
    Path path;
    assert_ok(path_join(&path, "out/", "run", &err) && path_join(&path, path.text, "a.book", &err), err);
    cr_assert_str_eq(path.text, "out/run/a.book");
    cr_assert_not(path_join(&path, test_format("%5000s", "x"), "y", &err));
    assert_contains(err.message, "too long");
}

Test(base_process, passes_more_than_a_pipe_holds)
{
    const char *input = test_format("%300000s", "end");
    TestRun run = test_run((const char *const[]){ "sh", "-c", "cat; echo oops >&2; exit 3", NULL }, input);
    cr_assert(run.status == 3 && strcmp(run.out, input) == 0 && strcmp(run.err, "oops\n") == 0);

    Error err;
    ProcessResult result;
    cr_assert_not(process_run((const char *const[]){ test_path("absent"), NULL }, NULL, &result, &err));
    assert_contains(err.message, "absent");
    assert_contains(err.message, "No such file");
    process_result_free(&result);
}

Test(base_process, a_child_inherits_no_descriptor)
{
    int inheritable = dup2(STDOUT_FILENO, 77);
    cr_assert_eq(inheritable, 77);
    Error err;
    ProcessResult result;
    cr_assert(process_run((const char *const[]){ "test", "-e", "/dev/fd/77", NULL }, NULL, &result, &err));
    cr_assert_eq(result.status, 1);
    process_result_free(&result);
    close(inheritable);
}

Test(base_process, a_bad_gnuplot_script_is_an_error)
{
    if (!gnuplot_is_installed())
        cr_skip_test("gnuplot is not installed");
    Error err;
    Buffer script = { 0 }, image = { 0 };
    buffer_append_text(&script, "set terminal svg\nplot x\nplot no_such_thing\n");
    cr_assert_not(gnuplot_run(&script, &image, &err));
    assert_contains(err.message, "no_such_thing");
    buffer_free(&script);
}

Test(base_process, keeps_within_a_slurm_allotment)
{
    setenv("SLURM_CPUS_PER_TASK", "100000", 1);
    cr_assert(machine_cpu_count() >= 1 && machine_cpu_count() <= sysconf(_SC_NPROCESSORS_ONLN));
    setenv("SLURM_CPUS_PER_TASK", "1", 1);
    cr_assert_eq(machine_cpu_count(), 1);
}

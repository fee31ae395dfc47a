#include <stdlib.h>
#include <sys/stat.h>

#include "base/temporary.h"
#include "tests/support/support.h"

static const char *everything_left(void)
{
    return test_run((const char *const[]){ "ls", "-A", test_path(""), NULL }, NULL).out;
}

Test(base_temporary, files_and_folders_go_where_tmpdir_says)
{
    Error err;
    Path folder;
    setenv("TMPDIR", test_path(""), 1);
    FILE *stream = temporary_file_open(&err);
    assert_ok(stream != NULL, err);
    cr_assert_eq(fputc('x', stream), 'x');
    cr_assert_eq(fseek(stream, 0, SEEK_SET), 0);
    cr_assert_eq(fgetc(stream), 'x');
    cr_assert_str_eq(everything_left(), "");
    fclose(stream);

    assert_ok(temporary_folder_create(&folder, &err), err);
    assert_contains(everything_left(), path_name(folder.text));

    setenv("TMPDIR", test_path("absent"), 1);
    cr_assert_null(temporary_file_open(&err));
    assert_contains(err.message, "absent (TMPDIR");
    cr_assert_not(temporary_folder_create(&folder, &err));
}

Test(base_temporary, checking_an_output_changes_nothing)
{
    Error err;
    assert_ok(output_file_check(test_write("old", "kept"), &err), err);
    assert_ok(output_file_check(test_path("new"), &err), err);
    cr_assert_eq(mkfifo(test_path("pipe"), 0600), 0);
    assert_ok(output_file_check(test_path("pipe"), &err), err); /* opening it would wait for a reader */
    cr_assert_str_eq(everything_left(), "old\npipe\n");
    cr_assert_str_eq(test_read(test_path("old")), "kept");

    cr_assert_not(output_file_check(test_path("absent/new"), &err));
    cr_assert_not(output_file_check(test_path(""), &err));
    assert_contains(err.message, "Is a directory");
}

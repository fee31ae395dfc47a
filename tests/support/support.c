#include "tests/support/support.h"

#include <glib.h>

#include "base/file.h"
#include "base/process.h"

enum { MAX_FILE_SIZE = 1 << 30 };

/* Criterion gives each test a process of its own, so this belongs to one test. */
static struct {
    const char *folder;
    ARRAY(Buffer *) buffers;
} owned;

__attribute__((destructor)) static void clean_up(void)
{
    if (owned.folder)
        folder_remove(owned.folder, NULL);
    for (size_t i = 0; i < owned.buffers.count; i++) {
        buffer_free(owned.buffers.items[i]);
        free(owned.buffers.items[i]);
    }
    ARRAY_FREE(&owned.buffers);
}

static Buffer *own(Buffer contents)
{
    Buffer *buffer = malloc(sizeof *buffer);
    if (!buffer || contents.failed || !ARRAY_PUSH(&owned.buffers, buffer))
        abort();
    *buffer = contents;
    return buffer;
}

const char *test_format(const char *format, ...)
{
    Buffer text = { 0 };
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    return buffer_text(own(text));
}

const char *test_encode(const char *text, const char *charset, size_t *size)
{
    g_autofree char *encoded = g_convert(text, -1, charset, "UTF-8", NULL, size, NULL);
    cr_assert_not_null(encoded, "%s has no '%s'", charset, text);
    Buffer bytes = { 0 };
    buffer_append(&bytes, encoded, *size);
    return buffer_text(own(bytes));
}

const char *test_path(const char *name)
{
    if (!owned.folder) {
        const char *parent = getenv("TMPDIR");
        owned.folder = mkdtemp((char *)test_format("%s/tengen-test-XXXXXX", parent ? parent : "/tmp"));
        cr_assert_not_null(owned.folder, "cannot create a temporary folder");
    }
    return *name ? test_format("%s/%s", owned.folder, name) : owned.folder;
}

const char *test_write_bytes(const char *name, const void *data, size_t size)
{
    const char *path = test_path(name);
    FILE *stream = fopen(path, "wb");
    cr_assert_not_null(stream, "cannot create %s", path);
    bool written = size == 0 || fwrite(data, 1, size, stream) == size;
    cr_assert(fclose(stream) == 0 && written, "cannot write %s", path);
    return path;
}

const char *test_write(const char *name, const char *text)
{
    return test_write_bytes(name, text, strlen(text));
}

const Buffer *test_read_bytes(const char *path)
{
    Error err;
    Buffer *contents = own((Buffer){ 0 });
    assert_ok(file_read(path, MAX_FILE_SIZE, contents, &err), err);
    return contents;
}

const char *test_read(const char *path)
{
    return buffer_text(test_read_bytes(path));
}

const char *test_shared(const char *name)
{
    const char *path = test_format("../shared/%s", name);
    if (!path_exists(path)) {
        cr_log_warn("skipped %s/%s: %s is absent", criterion_current_test->category,
                    criterion_current_test->name, path);
        cr_skip_test("%s is absent", path);
    }
    return path;
}

const char *test_program(const char *name)
{
    Error err;
    Path tests;
    assert_ok(path_of_program(&tests, &err), err);
    return test_format("%.*s%s", (int)(path_name(tests.text) - tests.text), tests.text, name);
}

TestRun test_run(const char *const *argv, const char *input)
{
    Error err;
    ProcessResult result;
    assert_ok(process_run(argv, input, &result, &err), err);
    TestRun run = { result.status, buffer_text(own(result.output)), buffer_text(own(result.errors)) };
    /* A sanitizer exits with status 1, which a test of bad input would take for success. */
    cr_assert(!strstr(run.err, "Sanitizer") && !strstr(run.err, ": runtime error: "), "%s", run.err);
    return run;
}

TestRun test_expect_status(TestRun run, int status)
{
    cr_assert_eq(run.status, status, "exit status %d, not %d:\n%s", run.status, status, run.err);
    return run;
}

void test_assert_contains(const char *text, const char *part, const char *file, int line)
{
    cr_assert_not_null(strstr(text, part), "%s:%d: '%s' is not in:\n%.4000s", file, line, part, text);
}

void test_use_shipped_book(void)
{
    cr_assert_eq(setenv("TENGEN_BOOK", "data/tengen.book", 1), 0);
}

void test_skip_if_sanitized(void)
{
#ifdef SANITIZED
    cr_skip_test("it takes too long under the sanitizers");
#endif
}

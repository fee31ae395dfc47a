/* For tests, which run from the project's root. Anything that goes wrong here fails the test. Results stay
 * valid until the test ends and are freed for you; the test's folder is removed then. */
#ifndef TENGEN_TESTS_SUPPORT_SUPPORT_H
#define TENGEN_TESTS_SUPPORT_SUPPORT_H

#include <criterion/criterion.h>
#include <string.h>

#include "base/buffer.h"

/* A path in this test's own temporary folder; "" gives the folder. */
const char *test_path(const char *name);

/* Both write test_path(name) and return it. */
const char *test_write(const char *name, const char *text);
const char *test_write_bytes(const char *name, const void *data, size_t size);

const char *test_read(const char *path);
const Buffer *test_read_bytes(const char *path);
const char *test_format(const char *format, ...) PRINTF_LIKE(1, 2);

/* UTF-8 `text` in another charset. */
const char *test_encode(const char *text, const char *charset, size_t *size);

/* "../shared/<name>". Skips the test, and says so, if that is absent. */
const char *test_shared(const char *name);

/* Lets the programs find the shipped book, wherever they were built. */
void test_use_shipped_book(void);

/* For a long test of figures, whose code shorter tests also run. */
void test_skip_if_sanitized(void);

/* A program of this build: "tengen", "pbrain-tengen", or "test-programs/NAME" for tests/programs/NAME.c. */
const char *test_program(const char *name);

typedef struct {
    int status;
    const char *out, *err;
} TestRun;

/* `argv` ends with NULL; `input` may be NULL. */
TestRun test_run(const char *const *argv, const char *input);

/* Returns `run`, or fails the test with its standard error if it has another status. */
TestRun test_expect_status(TestRun run, int status);

#define TENGEN(...) test_run((const char *const[]){ test_program("tengen"), __VA_ARGS__, NULL }, NULL)
#define TENGEN_OK(...) test_expect_status(TENGEN(__VA_ARGS__), 0)

#define assert_contains(text, part) test_assert_contains(text, part, __FILE__, __LINE__)
void test_assert_contains(const char *text, const char *part, const char *file, int line);

/* For a call that returns false and sets `err`, an Error. */
#define assert_ok(call, err) cr_assert(call, "%s", (err).message)

#endif

/* Reads a source into text that a test can compare. Results last until the test ends. */
#ifndef TENGEN_TESTS_SUPPORT_SOURCES_H
#define TENGEN_TESTS_SUPPORT_SOURCES_H

#include "selfplay/sources/source.h"
#include "tests/support/support.h"

typedef struct {
    /* A line each, as "h8i9 1-0", with " 2[label]" and " 2{comment}" after it. */
    const char *lines;
    const char *messages; /* warnings, then any error after "error: " */
    SourceCounts counts;
} SourceText;

SourceText source_text_of(const void *bytes, size_t size, SourceOptions options);
SourceText source_text_of_path(const char *path, SourceOptions options);

/* For a string literal or an array of char, which may hold zeros. The arguments after it set options. */
#define SOURCE_WITH(literal, ...) source_text_of(literal, sizeof(literal) - 1, (SourceOptions){ __VA_ARGS__ })
#define SOURCE(literal) SOURCE_WITH(literal, 0)

#define assert_lines(source, expected) source_assert_lines(source, expected, __LINE__)
void source_assert_lines(SourceText source, const char *expected, int line);

#endif

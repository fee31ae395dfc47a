/* For tests of run folders and game files. */
#ifndef TENGEN_TESTS_SUPPORT_RUNS_H
#define TENGEN_TESTS_SUPPORT_RUNS_H

#include "selfplay/store/reader.h"
#include "tests/support/support.h"

/* Mixes in all of a result but its CPU times. */
uint64_t test_result_hash(const JobResult *result, uint64_t hash);

typedef struct {
    uint64_t count, hash;
} RunDigest;

/* A visitor that adds each result to `digest`. */
ResultVisitor test_digest_visitor(RunDigest *digest);

RunDigest test_run_digest(const char *path);
void test_assert_same_run(const char *path, const char *expected_path);

/* Of the game files in a folder such as RUN/games. The path is that of the first. */
size_t test_game_file_count(const char *folder);
const char *test_game_file(const char *folder);

void test_flip_byte(const char *path, size_t offset);

MoveList test_move_list(const char *text);

#endif

#include "tests/support/runs.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/random.h"
#include "base/text.h"
#include "engine/notation/moves.h"

static uint64_t hash_moves(const Cell *cells, int count, uint64_t hash)
{
    return hash_bytes(cells, (size_t)count, hash);
}

static uint64_t hash_numbers(const int64_t *numbers, size_t count, uint64_t hash)
{
    return hash_bytes(numbers, count * sizeof *numbers, hash);
}

static uint64_t hash_game(const GameRecord *game, uint64_t hash)
{
    hash = hash_moves(game->moves.cells, game->moves.count, hash);
    hash = hash_bytes(game->scores, (size_t)game->moves.count * sizeof *game->scores, hash);
    return hash_numbers((const int64_t[]){ game->start_count, game->outcome, game->end }, 3, hash);
}

static uint64_t hash_search(const SearchRecord *search, uint64_t hash)
{
    const SearchResult *found = &search->found;
    hash = hash_moves(search->position.cells, search->position.count, hash);
    if (search->restricted)
        hash = hash_bytes(&search->permitted, sizeof search->permitted, hash);
    for (int i = 0; i < found->line_count; i++)
        hash =
            hash_moves(found->lines[i].moves, found->lines[i].length, hash + (uint64_t)found->lines[i].score);
    return hash_numbers(
        (const int64_t[]){ search->lines, search->distinct, found->depth, (int64_t)found->nodes }, 4, hash);
}

static uint64_t hash_proof(const ProofRecord *proof, uint64_t hash)
{
    const Solution *solution = &proof->solution;
    hash = hash_moves(proof->position.cells, proof->position.count, hash);
    hash = hash_moves(solution->line.cells, solution->line.count, hash);
    return hash_numbers(
        (const int64_t[]){ proof->method, proof->loss, solution->verdict, (int64_t)solution->nodes }, 4,
        hash);
}

uint64_t test_result_hash(const JobResult *result, uint64_t hash)
{
    hash = random_derive(random_derive(hash, result->job), result->tag);
    hash =
        hash_numbers((const int64_t[]){ result->round, result->kind, result->flags, result->fault }, 4, hash);
    for (const ResultSide *side = result->sides; side < result->sides + 2; side++)
        hash = random_derive(random_derive(hash + side->outside, side->player_id), side->node_limit);
    if (result->kind == JOB_GAME)
        return hash_game(&result->game, hash);
    if (result->kind == JOB_DEFENCES)
        return hash_bytes(&result->defences.unrefuted, sizeof(CellSet), hash + result->defences.nodes);
    return result->kind == JOB_SEARCH ? hash_search(&result->search, hash) : hash_proof(&result->proof, hash);
}

static bool add_to_digest(void *context, const RunInfo *run, const JobResult *result, Error *err)
{
    (void)run;
    (void)err;
    RunDigest *digest = context;
    digest->count++;
    digest->hash = test_result_hash(result, digest->hash);
    return true;
}

ResultVisitor test_digest_visitor(RunDigest *digest)
{
    return (ResultVisitor){ .context = digest, .result = add_to_digest };
}

RunDigest test_run_digest(const char *path)
{
    RunDigest digest = { 0 };
    ResultVisitor visitor = test_digest_visitor(&digest);
    Error err;
    assert_ok(results_read(path, &visitor, &err), err);
    return digest;
}

void test_assert_same_run(const char *path, const char *expected_path)
{
    RunDigest found = test_run_digest(path);
    RunDigest expected = test_run_digest(expected_path);
    cr_assert_gt(expected.count, 0);
    cr_assert_eq(found.count, expected.count, "%s has %d results, not %d", path, (int)found.count,
                 (int)expected.count);
    cr_assert_eq(found.hash, expected.hash, "%s differs from %s", path, expected_path);
}

static size_t list_game_files(const char *folder, const char **first)
{
    StringArray names = { 0 };
    Error err;
    assert_ok(folder_list(folder, &names, &err), err);
    size_t count = 0;
    for (size_t i = 0; i < names.count; i++)
        if (text_ends_with(names.items[i], ".games") && count++ == 0)
            *first = test_format("%s/%s", folder, names.items[i]);
    string_array_free(&names);
    return count;
}

size_t test_game_file_count(const char *folder)
{
    const char *first = NULL;
    return list_game_files(folder, &first);
}

const char *test_game_file(const char *folder)
{
    const char *first = NULL;
    cr_assert_gt(list_game_files(folder, &first), 0, "%s has no game file", folder);
    return first;
}

void test_flip_byte(const char *path, size_t offset)
{
    const Buffer *bytes = test_read_bytes(path);
    cr_assert_lt(offset, bytes->size);
    bytes->data[offset] ^= 0x55;
    Error err;
    assert_ok(file_write_buffer(path, bytes, &err), err);
}

MoveList test_move_list(const char *text)
{
    MoveList moves;
    Error err;
    assert_ok(moves_parse(text, &moves, &err), err);
    return moves;
}

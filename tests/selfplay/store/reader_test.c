#include "selfplay/store/reader.h"

#include <unistd.h>

#include "base/hash.h"
#include "base/random.h"
#include "selfplay/store/folder.h"
#include "selfplay/store/journal.h"
#include "selfplay/store/merge.h"
#include "selfplay/store/run_info.h"
#include "tests/support/runs.h"

static int random_cells(Random *random, Cell *cells, int max_count)
{
    int count = 1 + random_int(random, max_count);
    for (int i = 0; i < count; i++)
        cells[i] = random_int(random, 50)
                       ? cell_at(random_int(random, BOARD_SIZE), random_int(random, BOARD_SIZE))
                       : (Cell)CELL_PASS;
    return count;
}

static int16_t random_score(Random *random)
{
    static const int16_t EXTREMES[] = { SCORE_NONE, SCORE_WIN, -SCORE_WIN, INT16_MAX, -INT16_MAX, 0 };
    return (int16_t)(random_int(random, 2) ? EXTREMES[random_int(random, 6)] : random_int(random, 600) - 300);
}

static void fill_alternatives(Random *random, GameRecord *game)
{
    game->has_alternatives = true;
    for (int i = game->start_count; i < game->moves.count; i++) {
        if (score_is_decisive(game->scores[i]))
            continue;
        Alternatives *others = &game->alternatives[i];
        others->count = (uint8_t)random_int(random, ALTERNATIVES_MAX + 1);
        others->concession = (int16_t)random_int(random, SCORE_ESTIMATE_MAX);
        for (int k = 0; k < others->count; k++) {
            others->cells[k] = cell_at(random_int(random, BOARD_SIZE), random_int(random, BOARD_SIZE));
            others->scores[k] = (int16_t)(game->scores[i] - random_int(random, SCORE_ESTIMATE_MAX + 1));
        }
    }
}

static void fill_game(Random *random, GameRecord *game, int max_plies)
{
    *game = (GameRecord){ .outcome = (Outcome)random_int(random, 4),
                          .end = (GameEnd)random_int(random, GAME_ENDS) };
    game->moves.count = random_cells(random, game->moves.cells, max_plies);
    game->start_count = random_int(random, game->moves.count + 1);
    for (int i = 0; i < game->moves.count; i++)
        game->scores[i] = (int16_t)(i < game->start_count ? SCORE_NONE : random_score(random));
    if (random_int(random, 4) == 0)
        fill_alternatives(random, game);
}

static void fill_search(Random *random, SearchRecord *search)
{
    *search =
        (SearchRecord){ .lines = 3, .distinct = random_int(random, 2), .restricted = random_int(random, 2) };
    cell_set_add(&search->permitted, cell_at(random_int(random, BOARD_SIZE), 14));
    search->position.count = random_cells(random, search->position.cells, 9);
    search->found =
        (SearchResult){ .line_count = random_int(random, 4), .depth = 9, .nodes = random_next(random) };
    for (int i = 0; i < search->found.line_count; i++) {
        search->found.lines[i].score = random_score(random);
        search->found.lines[i].length =
            random_cells(random, search->found.lines[i].moves, SEARCH_MAX_LINE_LENGTH);
    }
}

/* The same for the same job. */
static JobResult result_of(uint64_t job, int max_plies)
{
    Random random = random_seeded(job);
    JobResult result = {
        .job = job, .tag = random_next(&random), .kind = (JobKind)(job % JOB_KINDS), .flags = job & 3
    };
    result.sides[job & 1] = (ResultSide){ random_next(&random), true, job, 3 * job };
    if (result.kind == JOB_GAME) {
        fill_game(&random, &result.game, max_plies);
    } else if (result.kind == JOB_SEARCH) {
        fill_search(&random, &result.search);
    } else if (result.kind == JOB_DEFENCES) {
        result.defences = (DefencesRecord){ .nodes = job };
        cell_set_add(&result.defences.unrefuted, job % 8 == 3 ? (Cell)CELL_PASS : (Cell)CELL_CENTRE);
    } else {
        result.proof = (ProofRecord){ .method = SOLVE_VCT,
                                      .loss = true,
                                      .solution = { .verdict = VERDICT_WIN, .nodes = job } };
        result.proof.solution.line.count = random_cells(&random, result.proof.solution.line.cells, 20);
    }
    return result;
}

/* Writes the jobs to a new journal of the folder, a few to a block. */
static const char *write_journal(const char *folder, int seed_setting, const uint64_t *jobs, size_t count,
                                 int max_plies)
{
    json_t *settings = json_pack("{si}", "seed", seed_setting);
    RunInfo run = run_info_create("test", GAME_RENJU, settings);
    Journal journal;
    Error err;
    assert_ok(folder_prepare(folder, &run, &err), err);
    journal_init(&journal, folder, &run, (Shard){ 0 });
    JobResult block[5];
    for (size_t i = 0; i < count; i++) {
        block[i % 5] = result_of(jobs[i], max_plies);
        if (i % 5 == 4 || i + 1 == count)
            assert_ok(journal_write_results(&journal, 1, block, i % 5 + 1, 0, &err), err);
    }
    const char *path = test_format("%s", journal.path.text);
    journal_free(&journal);
    run_info_free(&run);
    json_decref(settings);
    return path;
}

static uint64_t hash_of_jobs(uint64_t first, uint64_t end, int max_plies)
{
    uint64_t hash = 0;
    for (uint64_t job = first; job < end; job++) {
        JobResult result = result_of(job, max_plies);
        hash = test_result_hash(&result, hash);
    }
    return hash;
}

static void merge_into(const char *folder, const char *source)
{
    MergeCounts counts;
    Error err;
    assert_ok(merge_runs(&source, 1, folder, NULL, &counts, &err), err);
}

enum { JOBS = 3000 };

/* Three journals, each with two thirds of the jobs or so, in any order. */
static const char *write_jumbled_run(void)
{
    static uint64_t jobs[JOBS];
    for (size_t i = 0; i < JOBS; i++)
        jobs[i] = i;
    Random random = random_seeded(1);
    random_shuffle(&random, jobs, JOBS, sizeof *jobs);
    const char *folder = test_path("run");
    write_journal(folder, 1, jobs, 2000, MAX_PLIES);
    write_journal(folder, 1, jobs + 1001, 1999, MAX_PLIES);
    write_journal(folder, 1, jobs + 502, 1500, MAX_PLIES);
    return folder;
}

Test(results, come_in_job_order_once_each_before_and_after_packing)
{
    const char *folder = write_jumbled_run();
    for (int packed = 0; packed < 2; packed++) {
        cr_assert_eq(test_run_digest(folder).hash, hash_of_jobs(0, JOBS, MAX_PLIES));
        RunDigest part = { 0 };
        ResultVisitor visitor = test_digest_visitor(&part);
        cr_assert(results_read_range(folder, 1234, 2345, &visitor, NULL));
        cr_assert_eq(part.hash, hash_of_jobs(1234, 2345, MAX_PLIES));
        merge_into(folder, folder);
    }
    cr_assert_eq(test_game_file_count(test_path("run/journal")), 0);
    cr_assert_eq(test_game_file_count(test_path("run/games")), 1);
    test_assert_same_run(test_game_file(test_path("run/games")), folder);
}

static bool pack_in_passing(void *context, const RunInfo *run, const JobResult *result, Error *err)
{
    if (result->job == 20)
        merge_into(test_path("run"), test_path("run"));
    return test_digest_visitor(context).result(context, run, result, err);
}

Test(results, survive_being_packed_while_they_are_read)
{
    RunDigest digest = { 0 };
    Error err;
    assert_ok(results_read(write_jumbled_run(), &(ResultVisitor){ &digest, NULL, pack_in_passing }, &err),
              err);
    cr_assert_eq(digest.hash, hash_of_jobs(0, JOBS, MAX_PLIES));
}

static const uint64_t TEN_JOBS[] = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9 };

static const Buffer *small_packed_file(void)
{
    merge_into(test_path("packed"), write_journal(test_path("run"), 1, TEN_JOBS, 10, 30));
    return test_read_bytes(test_game_file(test_path("packed/games")));
}

Test(results, no_flipped_byte_or_cut_gives_wrong_games)
{
    const Buffer *file = small_packed_file();
    uint64_t expected = hash_of_jobs(0, 10, 30);
    for (size_t i = 0; i < file->size; i++) {
        RunDigest digest = { 0 };
        ResultVisitor visitor = test_digest_visitor(&digest);
        Error err;
        file->data[i] ^= 0x04;
        bool read = results_read_bytes("a.games", file->data, file->size, &visitor, &err);
        file->data[i] ^= 0x04;
        if (read ? digest.hash != expected : !strstr(err.message, "a.games"))
            cr_assert_fail("byte %zu", i);
        if (results_read_bytes("a.games", file->data, i, &visitor, &err) || !strstr(err.message, "a.games"))
            cr_assert_fail("a cut to %zu bytes", i);
    }
}

Test(results, a_journal_may_end_in_mid_block)
{
    const char *path = write_journal(test_path("run"), 1, TEN_JOBS, 10, 30);
    cr_assert_eq(truncate(path, (off_t)test_read_bytes(path)->size - 1), 0);
    cr_assert_eq(test_run_digest(test_path("run")).hash, hash_of_jobs(0, 5, 30));
}

Test(results, damage_is_refused_by_name_and_costs_one_block)
{
    const char *path = write_journal(test_path("run"), 1, TEN_JOBS, 10, 30);
    const Buffer *file = test_read_bytes(path);
    const uint8_t *second_header =
        memmem(file->data + BLOCK_HEADER_SIZE, file->size - BLOCK_HEADER_SIZE, "TENGENGM", 8);
    test_flip_byte(path, (size_t)(second_header - file->data) + 20);
    Error err;
    cr_assert_not(results_read(test_path("run"), &(ResultVisitor){ 0 }, &err));
    assert_contains(err.message, path);
    assert_contains(err.message, "to recover");
    merge_into(test_path("saved"), test_path("run"));
    cr_assert_eq(test_run_digest(test_path("saved")).hash, hash_of_jobs(5, 10, 30));
}

Test(results, a_file_from_another_run_is_refused_by_name)
{
    write_journal(test_path("run"), 1, TEN_JOBS, 5, 30);
    const Buffer *other = test_read_bytes(write_journal(test_path("other"), 2, TEN_JOBS, 10, 30));
    const char *stray = test_write_bytes("run/journal/stray.games", other->data, other->size);
    Error err;
    cr_assert_not(results_read(test_path("run"), &(ResultVisitor){ 0 }, &err));
    assert_contains(err.message, stray);
    assert_contains(err.message, "seed 2, not 1");
}

Test(results, a_newer_version_is_not_taken_for_damage)
{
    const Buffer *file = small_packed_file();
    file->data[16] = GAME_FILE_VERSION + 1;
    uint64_t checksum = hash_bytes(file->data, BLOCK_HEADER_SIZE - 8, 0);
    for (int i = 0; i < 8; i++)
        file->data[BLOCK_HEADER_SIZE - 8 + i] = (uint8_t)(checksum >> 8 * i);
    Error err;
    cr_assert_not(results_read_bytes("a.games", file->data, file->size, &(ResultVisitor){ 0 }, &err));
    assert_contains(err.message, "needs a newer Tengen");
}

#include "book/graph/graph.h"
#include "book/graph/results.h"
#include "book/tools/balanced.h"
#include "book/tools/compare.h"
#include "book/tools/merge.h"
#include "book/tools/prune.h"
#include "book/tools/verify.h"
#include "tests/support/books.h"

/* Each job is a random game that its number and the run decide. */
static void add_jobs(Book *book, uint64_t run_id, uint64_t weights, uint64_t first, uint64_t end,
                     uint64_t step)
{
    Error err;
    RunInfo run = { .id = run_id, .kind = "selfplay", .game = GAME_RENJU };
    for (uint64_t job = first; job < end; job += step) {
        Random random = random_seeded(random_derive(run_id, job));
        JobResult result = { .job = job, .sides = { { .player_id = weights }, { .player_id = weights } } };
        result.game = (GameRecord){ .moves = books_random_line(&random, 20),
                                    .start_count = 2,
                                    .outcome = (Outcome)(1 + random_int(&random, 3)),
                                    .end = END_DRAW_RULE };
        assert_ok(book_fold_result(book, &run, &result, &err), err);
    }
    book_back_up(book);
}

static Book *book_of_jobs(uint64_t run_id, uint64_t weights, uint64_t first, uint64_t end, uint64_t step)
{
    Book *book = books_create();
    add_jobs(book, run_id, weights, first, end, step);
    return book;
}

/* Destroys both, and returns the error or "". */
static const char *merge_error(Book *book, Book *other, bool mix_weights)
{
    Error err = { "" };
    bool ok = book_merge(book, other, mix_weights, &err);
    book_destroy(book);
    book_destroy(other);
    return test_format("%s", ok ? "" : err.message);
}

static Book *pruned_by(Book *book, PruneOptions options)
{
    Error err;
    book_back_up(book);
    Book *pruned = book_prune(book, &options, &err);
    assert_ok(pruned, err);
    return pruned;
}

Test(book_tools, merged_shards_are_the_whole_run_and_a_job_counts_once)
{
    Error err;
    Book *whole = book_of_jobs(1, 7, 0, 200, 1);
    add_jobs(whole, 1, 7, 50, 60, 1);
    Book *even = book_of_jobs(1, 7, 0, 200, 2);
    Book *odd = book_of_jobs(1, 7, 1, 200, 2);
    cr_assert_eq(book_manifest(even)->sources[0].range_count, 100);
    assert_ok(book_merge(odd, even, false, &err) && book_verify(odd, &err), err);
    cr_assert_eq(book_manifest(odd)->sources[0].range_count, 1);
    cr_assert(books_have_same_bytes(odd, whole));
    book_destroy(whole);
    book_destroy(even);
    book_destroy(odd);
}

Test(book_tools, merging_refuses_overlaps_other_weights_and_the_other_game)
{
    assert_contains(merge_error(book_of_jobs(1, 7, 0, 5, 1), book_of_jobs(1, 7, 4, 9, 1), true), "twice");
    assert_contains(merge_error(book_of_jobs(1, 7, 0, 5, 1), book_of_jobs(2, 8, 0, 5, 1), false), "weights");
    cr_assert_str_empty(merge_error(book_of_jobs(1, 7, 0, 5, 1), book_of_jobs(2, 8, 0, 5, 1), true));
    cr_assert_str_empty(merge_error(book_of_jobs(1, 7, 0, 5, 1), book_of_jobs(2, 7, 0, 5, 1), false));
    assert_contains(merge_error(books_create(), book_create(GAME_FREESTYLE, 16, NULL), true), "freestyle");
}

Test(book_tools, a_result_with_illegal_moves_is_refused)
{
    Error err;
    Book *book = books_create();
    JobResult result = { .job = 3, .game = { .moves = books_moves("h8 i9 h8"), .outcome = OUTCOME_DRAW } };
    cr_assert_not(book_fold_result(book, &(RunInfo){ 0 }, &result, &err));
    assert_contains(err.message, "job 3");
    book_destroy(book);
}

Test(book_tools, pruning_keeps_values_proofs_and_the_way_to_a_search)
{
    Error err;
    Book *book = book_of_jobs(1, 7, 0, 200, 1);
    books_add_search(book, "a1 b2 c3 d4", 5000, "e5=10 e6=0");
    books_add_proof(book, "n3 o2 o3 o4 o5", OUTCOME_BLACK_WINS, CELL_NONE);

    Book *shallow = pruned_by(book, (PruneOptions){ .depth = 4 });
    cr_assert_eq(books_position(shallow, "n3 o2 o3 o4 o5").basis, BASIS_NONE);
    BookPosition proved = books_position(shallow, "n3 o2 o3 o4");
    cr_assert(proved.proof == OUTCOME_BLACK_WINS && proved.proof_move == books_cell("o5"));
    cr_assert_eq(books_position(shallow, "h8").estimate.value, books_position(book, "h8").estimate.value);
    cr_assert(book_manifest(shallow)->pruned);
    assert_ok(book_verify(shallow, &err), err);

    Book *busy = pruned_by(book, (PruneOptions){ .min_games = 201 });
    cr_assert_eq(book_size(busy), 1 + 5 + 5);
    Book *deep = pruned_by(book, (PruneOptions){ .min_games = 201, .min_nodes = 2501 });
    cr_assert_eq(book_size(deep), 1 + 5);
    Book *const books[] = { book, shallow, busy, deep };
    for (size_t i = 0; i < COUNT_OF(books); i++)
        book_destroy(books[i]);
}

Test(book_tools, filtering_by_source_gives_the_book_of_that_source)
{
    Book *ours = book_of_jobs(1, 7, 0, 50, 1);
    Book *theirs = books_create();
    Book *both = book_of_jobs(1, 7, 0, 50, 1);
    books_add_import(theirs, "h8 a1 b2", OUTCOME_DRAW);
    books_add_import(both, "h8 a1 b2", OUTCOME_DRAW);
    Book *selfplay = pruned_by(both, (PruneOptions){ .filter = BOOK_KEEP_SELFPLAY });
    Book *imported = pruned_by(both, (PruneOptions){ .filter = BOOK_KEEP_IMPORTED });
    cr_assert(books_have_same_bytes(selfplay, ours));
    cr_assert(books_have_same_bytes(imported, theirs));
    Book *const books[] = { ours, theirs, both, selfplay, imported };
    for (size_t i = 0; i < COUNT_OF(books); i++)
        book_destroy(books[i]);
}

Test(book_tools, verifying_finds_a_wrong_value_a_stray_game_and_a_foul)
{
    Error err;
    Book *book = book_of_jobs(1, 7, 0, 20, 1);
    assert_ok(book_verify(book, &err), err);
    graph_node(book, 5)->value ^= 1;
    cr_assert_not(book_verify(book, &err));
    assert_contains(err.message, "does not follow");

    books_add_game(book, "h8", OUTCOME_DRAW);
    cr_assert_not(book_verify(book, &err));
    assert_contains(err.message, "21 self-play");

    books_add_import(book, "h8 a1 i8 a3 g9 a5 g10 a7 g8 a9 o1", OUTCOME_UNFINISHED);
    cr_assert_not(book_verify(book, &err));
    assert_contains(err.message, "illegal");
    book_destroy(book);
}

Test(book_tools, comparing_ranks_the_differences_between_solid_values)
{
    Error err;
    Book *first = books_create();
    Book *second = books_create();
    books_add_search(first, "h8 i9", 3000000000, "j8=100 j7=0 g7=-1 a1=-500");
    books_add_search(second, "h8 i9", 3000000000, "j8=100 j7=-900 a1=-950");
    book_back_up(first);
    book_back_up(second);
    BookComparison found;
    assert_ok(book_compare(first, second, BOOK_MAX_DEPTH, &found, &err), err);
    cr_assert(found.shared == 5 && found.only_first == 1 && found.only_second == 0);
    cr_assert(found.compared == 3 && found.disagreeing == 1 && found.differences.count == 1);
    cr_assert_float_eq(found.differences.items[0].difference, score_expectation(-900) - 0.5, 0.01);
    ARRAY_FREE(&found.differences);
    book_destroy(first);
    book_destroy(second);
}

Test(book_tools, balanced_positions_are_solid_and_the_most_even_come_first)
{
    Error err;
    Book *book = books_create();
    books_add_search(book, "h8 i9", 3000000, "j8=400 j7=60 g7=-5 a1=-500");
    books_add_game(book, "h8 h9 h10", OUTCOME_DRAW);
    book_back_up(book);
    BalancedPositions found = { 0 };
    assert_ok(book_find_balanced(book, (BalancedLimits){ 3, 3, 0.1 }, &found, &err), err);
    cr_assert_eq(found.count, 2);
    cr_assert_eq(book_node_position(book, found.items[0].node).search.score, -5);
    ARRAY_FREE(&found);
    book_destroy(book);
}

#include "eval-tuning/openings/maker.h"

#include <stdlib.h>

#include "engine/notation/openings.h"
#include "engine/notation/replay.h"
#include "tests/support/support.h"

Test(opening_maker, candidates_are_legal_and_mostly_from_the_26)
{
    enum { DRAWS = 2000 };
    static Board board;
    int standard = 0;
    int by_stones[CANDIDATE_MAX_STONES + 1] = { 0 };
    for (uint64_t seed = 0; seed < DRAWS; seed++) {
        Candidate candidate = candidate_draw(seed, CANDIDATE_MIN_STONES, CANDIDATE_MAX_STONES);
        Error err;
        assert_ok(replay_moves(&board, GAME_RENJU, candidate.cells, candidate.count, &err), err);
        cr_assert_eq(board_outcome(&board), OUTCOME_UNFINISHED);
        standard += opening_recognise(candidate.cells, candidate.count, NULL) != NULL;
        by_stones[candidate.count]++;
    }
    cr_assert(standard > DRAWS * 8 / 10 && standard < DRAWS * 9 / 10);
    for (int stones = CANDIDATE_MIN_STONES; stones <= CANDIDATE_MAX_STONES; stones++)
        cr_assert_gt(by_stones[stones], DRAWS / 8);
}

static int pretended_score(const Cell *cells, int count)
{
    return (int)(position_identity(cells, count) % 2001) - 1000;
}

/* Plays the maker's rounds with a search that knows every score, and whose screen is a little off. */
static bool make(OpeningMaker *maker, uint64_t wanted, Error *err)
{
    Weights *weights = weights_create_zero(GAME_RENJU, err);
    Player judge = player_builtin(weights, 1000);
    bool ok = true;
    while (ok && maker->ready.count < wanted) {
        Plan *plan = plan_create(GAME_RENJU, 0, 0);
        ok = opening_maker_plan(maker, wanted, &judge, plan, err);
        for (uint64_t number = 0; ok && number < plan_job_count(plan); number++) {
            Job job;
            plan_job(plan, number, &job);
            JobResult result = { .tag = job.tag, .search = { .position = job.start, .found.line_count = 1 } };
            int error = job.search.nodes == maker->recipe.nodes ? 0 : 50;
            result.search.found.lines[0].score = pretended_score(job.start.cells, job.start.count) + error;
            ok = opening_maker_fold(maker, &result, err);
        }
        plan_destroy(plan);
    }
    weights_destroy(weights);
    return ok;
}

Test(opening_maker, lists_are_level_and_share_no_position)
{
    OpeningMaker maker = { .seed = 3 };
    KeySet seen = { 0 };
    Error err;
    for (int list = 0; list < 2; list++) {
        opening_maker_restart(&maker, opening_recipe_balanced(1000));
        assert_ok(make(&maker, 500, &err), err);
        cr_assert_lt(maker.ready.count, 600, "it made far more than it was asked for");
        for (size_t i = 0; i < maker.ready.count; i++) {
            const Candidate *opening = &maker.ready.items[i];
            bool is_new;
            is_new = key_set_add(&seen, position_identity(opening->cells, opening->count));
            cr_assert(is_new);
            cr_assert_leq(abs(pretended_score(opening->cells, opening->count)), maker.recipe.margin);
        }
    }
    key_set_free(&seen);
    opening_maker_free(&maker);
}

Test(opening_maker, training_starts_include_uneven_ones)
{
    OpeningMaker maker = { .recipe = opening_recipe_training(1000) };
    Error err;
    assert_ok(make(&maker, 400, &err), err);
    int uneven = 0;
    for (size_t i = 0; i < 400; i++)
        uneven += abs(pretended_score(maker.ready.items[i].cells, maker.ready.items[i].count)) > 500;
    cr_assert(uneven > 60 && uneven < 160, "%d of 400", uneven);
    opening_maker_free(&maker);
}

Test(opening_maker, gives_up_when_nothing_is_level)
{
    OpeningMaker maker = { .recipe = opening_recipe_balanced(1000) };
    maker.recipe.margin = -1;
    Error err;
    cr_assert_not(make(&maker, 10, &err));
    assert_contains(err.message, "found only 0 distinct openings");
    opening_maker_free(&maker);
}

#include "eval-tuning/openings/maker.h"

#include <math.h>
#include <stdlib.h>

#include "base/format.h"
#include "base/random.h"
#include "selfplay/sources/starts.h"

enum {
    SCREEN_FRACTION = 8,
    SCREEN_MIN_NODES = 100,
    SCREEN_MARGIN_FACTOR = 2, /* a short search is noisy, and should lose few level positions */
    CONFIRMED_MARGIN_FACTOR = 2,
    MAX_SCREENS_A_ROUND = 50000,
    BARREN_CANDIDATES = 20000, /* in a row, before giving up */
};

/* A screen's tag is its candidate's number. */
static const uint64_t FULL_SEARCH_TAG = UINT64_MAX, CONFIRMATION_TAG = UINT64_MAX - 1;

static uint64_t screen_nodes_for(uint64_t nodes)
{
    return nodes / SCREEN_FRACTION > SCREEN_MIN_NODES ? nodes / SCREEN_FRACTION : SCREEN_MIN_NODES;
}

OpeningRecipe opening_recipe_balanced(uint64_t nodes)
{
    return (OpeningRecipe){
        .min_stones = CANDIDATE_MIN_STONES,
        .max_stones = CANDIDATE_MAX_STONES,
        .screen_nodes = screen_nodes_for(nodes),
        .nodes = nodes,
        .margin = SCORE_SCALE / 2,
    };
}

OpeningRecipe opening_recipe_training(uint64_t nodes)
{
    return (OpeningRecipe){
        .min_stones = CANDIDATE_MIN_STONES,
        .max_stones = CANDIDATE_MAX_STONES,
        .screen_nodes = screen_nodes_for(nodes),
        .margin = SCORE_SCALE,
        .uneven_percent = 25,
    };
}

void opening_maker_free(OpeningMaker *maker)
{
    ARRAY_FREE(&maker->ready);
    ARRAY_FREE(&maker->screened);
    ARRAY_FREE(&maker->level);
    key_set_free(&maker->seen);
}

void opening_maker_restart(OpeningMaker *maker, OpeningRecipe recipe)
{
    maker->recipe = recipe;
    maker->ready.count = maker->screened.count = maker->level.count = 0;
    maker->screens = maker->searches = maker->confirmations = (StageYield){ 0 };
}

bool opening_maker_exclude(OpeningMaker *maker, const char *openings, GameKind game, Error *err)
{
    if (!openings)
        return true;
    Starts starts = { 0 };
    bool ok = starts_load(openings, game, NULL, &starts, err);
    for (size_t i = 0; ok && i < starts.count; i++) {
        uint64_t identity = position_identity(starts.items[i].cells, starts.items[i].count);
        maker->excluded_hash += identity;
        key_set_add(&maker->seen, identity);
    }
    starts_free(&starts);
    return ok;
}

static double expected_yield(StageYield stage)
{
    return ((double)stage.passed + 1) / ((double)stage.tried + 1);
}

static uint64_t screens_needed(const OpeningMaker *maker, uint64_t wanted)
{
    double waiting = (double)(maker->screened.count - maker->searches.tried);
    double level = (double)(wanted - maker->ready.count) / expected_yield(maker->confirmations) -
                   (double)(maker->level.count - maker->confirmations.tried);
    double missing = level / expected_yield(maker->searches) - waiting;
    if (missing <= 0)
        return 0;
    /* A little more than expected, since a shortfall costs two more rounds. */
    double screens = (missing + 2 * sqrt(missing)) / expected_yield(maker->screens);
    /* A yield of nothing so far is no reason to try everything at once. */
    double most = 8 * ((double)maker->screens.tried + (double)wanted);
    return (uint64_t)fmin(fmin(screens, most), MAX_SCREENS_A_ROUND);
}

static void add_search(Plan *plan, int player, const Candidate *candidate, uint64_t nodes, uint64_t tag)
{
    Job job = {
        .kind = JOB_SEARCH,
        .tag = tag,
        .start = candidate_moves(candidate),
        .search = { .player = player, .nodes = nodes },
    };
    plan_add_job(plan, &job);
}

/* The solver's job comes first, so the search's fold knows both. */
static void plan_confirmation(const OpeningMaker *maker, const Candidate *candidate, int player, Plan *plan)
{
    uint64_t nodes = maker->recipe.confirm_nodes;
    plan_add_job(plan, &(Job){ .kind = JOB_PROOF,
                               .start = candidate_moves(candidate),
                               .proof = { SOLVE_VCT, .nodes = nodes } });
    add_search(plan, player, candidate, nodes, CONFIRMATION_TAG);
}

static void plan_screens(const OpeningMaker *maker, uint64_t count, int player, Plan *plan)
{
    const OpeningRecipe *recipe = &maker->recipe;
    uint64_t repeats = 0;
    for (uint64_t number = maker->next_candidate; count > 0 && repeats < BARREN_CANDIDATES; number++) {
        Candidate candidate =
            candidate_draw(random_derive(maker->seed, number), recipe->min_stones, recipe->max_stones);
        if (key_set_has(&maker->seen, position_identity(candidate.cells, candidate.count))) {
            repeats++;
            continue;
        }
        add_search(plan, player, &candidate, recipe->screen_nodes, number);
        repeats = 0;
        count--;
    }
}

bool opening_maker_plan(const OpeningMaker *maker, uint64_t wanted, const Player *judge, Plan *plan,
                        Error *err)
{
    int player = plan_add_player(plan, judge);
    for (size_t i = maker->confirmations.tried; i < maker->level.count; i++)
        plan_confirmation(maker, &maker->level.items[i], player, plan);
    for (size_t i = maker->searches.tried; i < maker->screened.count; i++)
        add_search(plan, player, &maker->screened.items[i], maker->recipe.nodes, FULL_SEARCH_TAG);
    if (maker->next_candidate - maker->last_success < BARREN_CANDIDATES)
        plan_screens(maker, screens_needed(maker, wanted), player, plan);
    if (plan_job_count(plan) > 0 || !plan_check(plan, NULL))
        return plan_check(plan, err);
    return error_set(err,
                     "found only %s distinct openings of %d to %d stones that score within %d, "
                     "and %s are needed",
                     format_count(maker->ready.count).text, maker->recipe.min_stones,
                     maker->recipe.max_stones, maker->recipe.margin, format_count(wanted).text);
}

static bool scores_within(const SearchRecord *search, int margin)
{
    return search->found.line_count > 0 && abs(search->found.lines[0].score) <= margin;
}

static bool keep(Candidates *list, const SearchRecord *search, StageYield *stage, Error *err)
{
    stage->passed++;
    return ARRAY_PUSH(list, candidate_of(&search->position)) || error_out_of_memory(err);
}

static bool accept(OpeningMaker *maker, const SearchRecord *search, StageYield *stage, Error *err)
{
    maker->last_success = maker->next_candidate;
    return keep(&maker->ready, search, stage, err);
}

static bool fold_screen(OpeningMaker *maker, uint64_t number, const SearchRecord *search, Error *err)
{
    const OpeningRecipe *recipe = &maker->recipe;
    uint64_t identity = position_identity(search->position.cells, search->position.count);
    maker->next_candidate = number + 1;
    maker->screens.tried++;
    if (!key_set_add(&maker->seen, identity))
        return true;
    if (recipe->nodes)
        return !scores_within(search, SCREEN_MARGIN_FACTOR * recipe->margin) ||
               keep(&maker->screened, search, &maker->screens, err);

    bool lucky = random_derive(maker->seed, identity) % 100 < (uint64_t)recipe->uneven_percent;
    return !scores_within(search, lucky ? SCORE_ESTIMATE_MAX : recipe->margin) ||
           accept(maker, search, &maker->screens, err);
}

bool opening_maker_fold(OpeningMaker *maker, const JobResult *result, Error *err)
{
    if (result->kind == JOB_PROOF) {
        maker->is_solved = result->proof.solution.verdict == VERDICT_WIN;
        return true;
    }
    const SearchRecord *search = &result->search;
    if (search->position.count > CANDIDATE_MAX_STONES)
        return error_set(err, "job %s is not the search of an opening", format_count(result->job).text);
    if (result->tag == CONFIRMATION_TAG) {
        maker->confirmations.tried++;
        return maker->is_solved || !scores_within(search, CONFIRMED_MARGIN_FACTOR * maker->recipe.margin) ||
               accept(maker, search, &maker->confirmations, err);
    }
    if (result->tag != FULL_SEARCH_TAG)
        return fold_screen(maker, result->tag, search, err);
    maker->searches.tried++;
    if (!scores_within(search, maker->recipe.margin))
        return true;
    return maker->recipe.confirm_nodes ? keep(&maker->level, search, &maker->searches, err)
                                       : accept(maker, search, &maker->searches, err);
}

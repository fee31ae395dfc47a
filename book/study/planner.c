#include "book/study/planner.h"

#include <glib.h>
#include <math.h>

#include "base/random.h"
#include "book/model/estimate.h"
#include "book/study/repertoire.h"
#include "book/study/survey.h"

enum {
    SEARCHES_A_GAME = 30,
    ROUND_GROWTH = 32,      /* a round adds this fraction to what has been spent */
    FIRST_ROUND_LINES = 16, /* of `search_nodes` for each subject */
    FEWEST_ROUND_LINES = 64,
    LONGEST_JOB_FRACTION = 4, /* of a round, so that other threads do not wait long for one */
    MOST_DRAWS = 256,         /* for each subject */
    /* With StudyGoals.round_nodes, many cores are to be kept busy. */
    CLUSTER_DRAWS = 1 << 16, /* in all */
    CLUSTER_JOB_FRACTION = 256,
    CLUSTER_JOB_EXPANSIONS = 8,
    FEWEST_ROUNDS = 6,
    REPEAT_ALLOWANCE = 4,
};

uint64_t planner_game_cost(const StudyMethod *method)
{
    return SEARCHES_A_GAME * method->game_nodes;
}

uint64_t planner_games_lacking(const BookPosition *position, uint64_t minimum)
{
    uint64_t distinct = position_distinct_games(position);
    bool hopeless = tally_games(position->selfplay) >= REPEAT_ALLOWANCE * minimum;
    return distinct >= minimum || hopeless ? 0 : minimum - distinct;
}

static uint64_t round_nodes(const StudyMethod *method, const StudyGoals *goals, StudyTotals totals)
{
    uint64_t lines = FIRST_ROUND_LINES * (uint64_t)method->subject_count;
    uint64_t least = MAX(lines, FEWEST_ROUND_LINES) * method->search_nodes;
    uint64_t grown = (totals.nodes + totals.games * planner_game_cost(method)) / ROUND_GROWTH;
    return MAX(MAX(least, grown), goals->round_nodes);
}

/* No more worlds than the round could search lines. */
static int draws_a_subject(const StudyMethod *method, const StudyGoals *goals, StudyTotals totals)
{
    uint64_t subjects = (uint64_t)method->subject_count;
    uint64_t most =
        goals->round_nodes && CLUSTER_DRAWS / subjects > MOST_DRAWS ? CLUSTER_DRAWS / subjects : MOST_DRAWS;
    return (int)MIN(round_nodes(method, goals, totals) / method->search_nodes / subjects, most);
}

static uint64_t longest_job(const StudyMethod *method, const StudyGoals *goals, uint64_t nodes)
{
    uint64_t longest = nodes / LONGEST_JOB_FRACTION;
    uint64_t on_cluster = nodes / CLUSTER_JOB_FRACTION + CLUSTER_JOB_EXPANSIONS * method->expand_nodes;
    return goals->round_nodes ? MIN(longest, on_cluster) : longest;
}

static int compare_numbers(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

/* A full order, since qsort's treatment of equals differs between libraries. */
static int by_position(const void *first, const void *second)
{
    const Work *a = first;
    const Work *b = second;
    if (a->key != b->key)
        return compare_numbers(a->key, b->key);
    return a->need != b->need ? compare_numbers(a->need, b->need) : compare_numbers(a->order, b->order);
}

static int by_worth(const void *first, const void *second)
{
    const Work *a = first;
    const Work *b = second;
    double lead = a->doubt * (double)b->cost - b->doubt * (double)a->cost;
    if (a->need != b->need)
        return compare_numbers(a->need, b->need);
    return lead != 0 ? (lead < 0) - (lead > 0) : compare_numbers(a->key, b->key);
}

static int by_falling_cost(const void *first, const void *second)
{
    const Work *a = first;
    const Work *b = second;
    return a->cost != b->cost ? compare_numbers(b->cost, a->cost) : compare_numbers(a->key, b->key);
}

/* Leaves one piece of work for each position, the most worthwhile first. */
static void merge_work(Survey *survey)
{
    Work *work = survey->work.items;
    for (size_t i = 0; i < survey->work.count; i++)
        work[i].order = i;
    ARRAY_SORT(&survey->work, by_position);
    size_t count = 0;
    for (size_t i = 0; i < survey->work.count; i++) {
        if (count && work[count - 1].key == work[i].key)
            work[count - 1].doubt += work[i].doubt;
        else
            work[count++] = work[i];
    }
    survey->work.count = count;
    ARRAY_SORT(&survey->work, by_worth);
}

/* Keeps what fits in `nodes`, of needs up to `last`. */
static void choose_work(Survey *survey, uint64_t nodes, uint64_t longest, Need last)
{
    Work *work = survey->work.items;
    size_t count = 0;
    uint64_t spent = 0;
    for (size_t i = 0; i < survey->work.count && work[i].need <= last; i++) {
        bool fits = spent < nodes && (work[i].cost <= longest || count < 2);
        if (fits || work[i].need == NEED_ANSWER) {
            spent += work[i].cost;
            work[count++] = work[i];
        }
    }
    survey->work.count = count;
    ARRAY_SORT(&survey->work, by_falling_cost);
}

static void add_work(const Survey *survey, uint64_t from_cost, uint64_t below_cost, JobArray *jobs)
{
    for (size_t i = 0; i < survey->work.count; i++) {
        const Work *work = &survey->work.items[i];
        if (work->cost >= from_cost && work->cost < below_cost)
            ARRAY_ADD(jobs, work->job);
    }
}

static double total_share(const Survey *survey, bool required)
{
    double total = 0;
    for (size_t i = 0; i < survey->sites.count; i++)
        if (survey->sites.items[i].required == required)
            total += survey->sites.items[i].share;
    return total;
}

/* Deals the games out at even steps along the sites' shares, so each gets its due to within one. */
static void add_games(const Survey *survey, bool required, uint64_t games, double offset, JobArray *jobs)
{
    double total = total_share(survey, required);
    double passed = 0;
    uint64_t dealt = 0;
    for (size_t i = 0; i < survey->sites.count; i++) {
        const GameSite *site = &survey->sites.items[i];
        if (site->required != required)
            continue;
        passed += site->share;
        for (; dealt < games && ((double)dealt + offset) / (double)games * total < passed; dealt++)
            ARRAY_ADD(jobs, (Job){ .kind = JOB_GAME, .start = site->line });
    }
}

typedef struct {
    uint64_t required, optional; /* games */
    uint64_t nodes;              /* for searches and proofs */
    Need last_need;
} RoundBudget;

static RoundBudget share_out(const Survey *survey, const StudyMethod *method, const StudyGoals *goals,
                             StudyTotals totals)
{
    uint64_t nodes = round_nodes(method, goals, totals);
    uint64_t cost = planner_game_cost(method);
    uint64_t usual = (nodes / 100 * (uint64_t)method->game_percent + cost - 1) / cost;
    uint64_t lacking = (uint64_t)round(total_share(survey, true));
    uint64_t left = UINT64_MAX;
    if (goals->games)
        left = goals->games - MIN(totals.games, goals->games);
    uint64_t lacking_now = MIN(lacking, left);
    RoundBudget budget = { .nodes = nodes / 100 * (uint64_t)(100 - method->game_percent),
                           .last_need = NEED_DOUBT };

    /* A minimum is met a part at a time, since later games start from a better frontier. */
    budget.required = MIN(lacking_now, usual + nodes / 2 / cost + 1);
    if (usual > budget.required && left > lacking)
        budget.optional = MIN(usual - budget.required, left - lacking);

    /* The last games are kept for the minimums, and the main lines then left as they are. */
    bool searching = survey->imprecise && left > lacking;
    /* Searches keep changing the main lines, so they must end before the minimums can be met for good. */
    if (goals->only_minimums && totals.nodes >= (totals.games + lacking) * cost)
        searching = false;
    if (!searching && survey->imprecise && survey->work.count && totals.rounds < FEWEST_ROUNDS) {
        searching = true;
        budget.required = 0;
    }
    if (!searching || (goals->only_minimums && !lacking)) {
        budget.optional = 0;
        budget.last_need = NEED_COVERAGE;
    }
    if (!searching)
        budget.required = MIN(lacking_now, 4 * nodes / cost + 1);
    if (survey->work.count && survey->work.items[0].need == NEED_ANSWER && totals.rounds < FIFTH_PLY)
        budget.last_need = NEED_ANSWER; /* so that a short study fills its rows */
    return budget;
}

static void plan_survey(Survey *survey, const StudyMethod *method, const StudyGoals *goals,
                        StudyTotals totals, JobArray *jobs)
{
    merge_work(survey);
    RoundBudget budget = share_out(survey, method, goals, totals);
    choose_work(survey, budget.nodes, longest_job(method, goals, budget.nodes), budget.last_need);
    Random random = random_seeded(random_derive(method->seed, ~totals.rounds));
    double offset = 0.01 + 0.98 * random_unit(&random); /* clear of rounding at whole shares */
    uint64_t game_cost = planner_game_cost(method);
    add_work(survey, game_cost, UINT64_MAX, jobs);
    add_games(survey, true, budget.required, offset, jobs);
    add_games(survey, false, survey->work.count ? budget.optional : 0, offset, jobs);
    add_work(survey, 0, game_cost, jobs);
}

JobArray planner_plan(const Book *book, const StudyMethod *method, const StudyGoals *goals,
                      StudyTotals totals)
{
    Frontier frontier = { book, method };
    Survey survey = { .draws = draws_a_subject(method, goals, totals) };
    uint64_t seed = random_derive(method->seed, totals.rounds);
    for (int i = 0; i < method->subject_count; i++) {
        survey_subject(&survey, &frontier, goals, &method->subjects[i], random_derive(seed, (uint64_t)i));
        if (goals->repertoire)
            repertoire_survey(&survey, &frontier, &method->subjects[i].moves, goals->repertoire);
    }
    JobArray jobs = { 0 };
    plan_survey(&survey, method, goals, totals, &jobs);
    ARRAY_FREE(&survey.work);
    ARRAY_FREE(&survey.sites);
    return jobs;
}

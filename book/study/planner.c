#include "book/study/planner.h"

#include <glib.h>
#include <math.h>

#include "base/random.h"
#include "book/model/estimate.h"
#include "book/study/repertoire.h"
#include "book/study/widen.h"

enum {
    SEARCHES_A_GAME = 30,
    ROUND_GROWTH = 32,      /* a round adds this fraction to what has been spent */
    FIRST_ROUND_LINES = 16, /* of `search_nodes` for each subject */
    FEWEST_ROUND_LINES = 64,
    NODES_A_BRANCH = 120, /* of the subjects' trees, at least, so that planning is a small part of a round */
    NODES_A_DRAWN_BRANCH = 8,
    LONGEST_JOB_FRACTION = 4, /* of a round, so that other threads do not wait long for one */
    MOST_DRAWS = 256,         /* for each subject */
    /* With StudyGoals.round_nodes, many cores are to be kept busy. */
    CLUSTER_DRAWS = 1 << 16, /* in all */
    CLUSTER_JOB_FRACTION = 256,
    CLUSTER_JOB_EXPANSIONS = 64, /* the longest step along a line must fit, or that line would never grow */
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

static uint64_t round_nodes(const StudyMethod *method, const StudyGoals *goals, StudyTotals totals,
                            uint64_t branches)
{
    uint64_t lines = FIRST_ROUND_LINES * (uint64_t)method->subject_count;
    uint64_t least = MAX(MAX(lines, FEWEST_ROUND_LINES) * method->search_nodes, NODES_A_BRANCH * branches);
    uint64_t game_nodes =
        goals->minimum_nodes ? MIN(goals->minimum_nodes, method->game_nodes) : method->game_nodes;
    uint64_t grown = (totals.nodes + totals.games * SEARCHES_A_GAME * game_nodes) / ROUND_GROWTH;
    return MAX(MAX(least, grown), goals->round_nodes);
}

/* No more worlds than the round could search lines, nor than cost a small part of it. */
static int draws_a_subject(const StudyMethod *method, const StudyGoals *goals, uint64_t nodes,
                           uint64_t branches)
{
    uint64_t subjects = (uint64_t)method->subject_count;
    uint64_t most =
        goals->round_nodes && CLUSTER_DRAWS / subjects > MOST_DRAWS ? CLUSTER_DRAWS / subjects : MOST_DRAWS;
    return (int)MIN(MIN(nodes / method->search_nodes / subjects, most),
                    nodes / branches / NODES_A_DRAWN_BRANCH);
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

/* Takes what fits in `nodes`, of needs up to `last`, and returns its cost. */
static uint64_t choose_work(const Frontier *frontier, const WorkArray *in_sight, uint64_t nodes,
                            uint64_t longest, Need last, WorkArray *chosen)
{
    uint64_t spent = 0;
    for (size_t i = 0; i < in_sight->count && in_sight->items[i].need <= last; i++) {
        Work work = in_sight->items[i];
        if (work.need != NEED_ANSWER)
            frontier_shorten(&work, longest);
        bool fits = spent < nodes && (work.cost <= longest || chosen->count < 2);
        if ((fits || work.need == NEED_ANSWER) && !key_set_has(&frontier->pending->worked_on, work.key)) {
            spent += work.cost;
            ARRAY_ADD(chosen, work);
        }
    }
    return spent;
}

static void add_work(const WorkArray *chosen, uint64_t from_cost, uint64_t below_cost, JobArray *jobs)
{
    for (size_t i = 0; i < chosen->count; i++) {
        const Work *work = &chosen->items[i];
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
static void add_games(const Survey *survey, bool required, int player, uint64_t games, double offset,
                      JobArray *jobs)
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
            ARRAY_ADD(jobs,
                      (Job){ .kind = JOB_GAME, .start = site->line, .game.players = { player, player } });
    }
}

typedef struct {
    uint64_t required, optional; /* games */
    uint64_t nodes;              /* for searches and proofs */
    Need last_need;
} RoundBudget;

static RoundBudget share_out(const Survey *survey, const StudyMethod *method, const StudyGoals *goals,
                             StudyTotals totals, uint64_t nodes)
{
    uint64_t cost = planner_game_cost(method);
    uint64_t required_cost = goals->minimum_nodes ? SEARCHES_A_GAME * goals->minimum_nodes : cost;
    uint64_t usual = (nodes / 100 * (uint64_t)method->game_percent + cost - 1) / cost;
    uint64_t lacking = (uint64_t)round(total_share(survey, true));
    uint64_t left = UINT64_MAX;
    if (goals->games)
        left = goals->games - MIN(totals.games, goals->games);
    uint64_t lacking_now = MIN(lacking, left);
    RoundBudget budget = { .nodes = nodes / 100 * (uint64_t)(100 - method->game_percent),
                           .last_need = NEED_DOUBT };

    /* A minimum is met a part at a time, since later games start from a better frontier. */
    budget.required = MIN(lacking_now, usual + nodes / 2 / required_cost + 1);
    if (usual > budget.required && left > lacking)
        budget.optional = MIN(usual - budget.required, left - lacking);

    /* The last games are kept for the minimums, and the main lines then left as they are. */
    bool searching = survey->imprecise && left > lacking;
    /* Searches keep changing the main lines, so they must end before the minimums can be met for good. */
    if (goals->only_minimums && totals.nodes >= (totals.games + lacking) * required_cost)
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
        budget.required = MIN(lacking_now, 4 * nodes / required_cost + 1);
    if (survey->work.count && survey->work.items[0].need == NEED_ANSWER && totals.rounds < FIFTH_PLY)
        budget.last_need = NEED_ANSWER; /* so that a short study fills its rows */
    return budget;
}

static JobArray plan_survey(Survey *survey, const Frontier *frontier, const StudyGoals *goals,
                            StudyTotals totals, uint64_t nodes)
{
    const StudyMethod *method = frontier->method;
    merge_work(survey);
    RoundBudget budget = share_out(survey, method, goals, totals, nodes);
    WorkArray chosen = { 0 };
    uint64_t longest = longest_job(method, goals, budget.nodes);
    uint64_t spent = choose_work(frontier, &survey->work, budget.nodes, longest, budget.last_need, &chosen);
    if (goals->round_nodes && method->policy && budget.last_need != NEED_COVERAGE && spent < budget.nodes)
        widen_round(frontier, &survey->work, budget.nodes - spent, longest, &chosen);
    ARRAY_SORT(&chosen, by_falling_cost);

    Random random = random_seeded(random_derive(method->seed, ~totals.rounds));
    double offset = 0.01 + 0.98 * random_unit(&random); /* clear of rounding at whole shares */
    uint64_t game_cost = planner_game_cost(method);
    JobArray jobs = { 0 };
    add_work(&chosen, game_cost, UINT64_MAX, &jobs);
    add_games(survey, true, goals->minimum_nodes > 0, budget.required, offset, &jobs);
    add_games(survey, false, 0, chosen.count ? budget.optional : 0, offset, &jobs);
    add_work(&chosen, 0, game_cost, &jobs);
    ARRAY_FREE(&chosen);
    return jobs;
}

JobArray planner_plan(const Book *book, const StudyMethod *method, const StudyGoals *goals,
                      StudyTotals totals, const Pending *pending)
{
    if (pending && totals.rounds < FEWEST_ROUNDS) /* a young study's next step hangs on every result */
        return (JobArray){ 0 };
    Frontier frontier = { book, method, pending ? pending : &(Pending){ 0 } };
    totals.rounds += pending != NULL;
    totals.games += frontier.pending->games;
    totals.nodes += frontier.pending->nodes;

    g_autofree World *worlds = g_new(World, (size_t)method->subject_count);
    uint64_t branches = 0;
    for (int i = 0; i < method->subject_count; i++) {
        worlds[i] = world_of(book, &method->subjects[i].moves);
        branches += worlds[i].tree.branches.count;
    }
    uint64_t nodes = round_nodes(method, goals, totals, branches);
    Survey survey = { .draws = draws_a_subject(method, goals, nodes, MAX(branches, 1)) };
    uint64_t seed = random_derive(method->seed, totals.rounds);
    for (int i = 0; i < method->subject_count; i++) {
        survey_subject(&survey, &frontier, goals, &method->subjects[i], worlds[i],
                       random_derive(seed, (uint64_t)i));
        world_free(&worlds[i]);
        if (goals->repertoire)
            repertoire_survey(&survey, &frontier, goals, &method->subjects[i].moves);
    }
    JobArray jobs = plan_survey(&survey, &frontier, goals, totals, nodes);
    ARRAY_FREE(&survey.work);
    ARRAY_FREE(&survey.sites);
    return jobs;
}

#include "book/study/survey.h"

#include <math.h>

#include "base/random.h"
#include "book/model/estimate.h"
#include "book/study/thorough.h"
#include "engine/notation/openings.h"

enum {
    SITES_AN_OFFER = 8,
    FIRST_MOVES_ADDED = 5, /* before the fifth move */
    MOVES_ADDED = 3,
    MOST_FIRST_OFFERS = 8,
    WIDE_SQUARE = 7,
    WIDE_OFFERS = 11,
    WIDE_MOST_OFFERS = 80, /* all of the 9x9 */
    WIDE_PROOFS = 2,       /* after a fourth move: enough to settle it under RIF */
    WIDE_PROOF_LINES = 32, /* of `search_nodes`, since all of White's sixth moves must be refuted */
    WIDE_PROOF_SCORE = 9 * SCORE_SCALE / 2, /* below 99%, attempts seldom succeed */
};

static const char *const WIDE_RULES[] = { "free", "yamaguchi", "soosyrv-8", "taraguchi-10" };
static const double WIDE_RULE_WEIGHT = 0.5;
/* Beside the doubt in a fourth move's best answer, there is that in how far the others fall short of it. */
static const double UNSTUDIED_VARIANCE = 0.005;
/* Of a position's games, this many leave the next one worth half as much. */
static const double GAMES_TO_HALVE = 3;

typedef struct {
    Survey *survey;
    const Frontier *frontier;
    World world;
    int draws;
    uint64_t seed;
} Surveyor;

static void add_work(Surveyor *surveyor, Work work, Need need, double chance)
{
    work.need = need;
    work.doubt *= chance;
    if (work.doubt > 0)
        ARRAY_ADD(&surveyor->survey->work, work);
}

static void add_site(Surveyor *surveyor, const MoveList *line, double share, bool required)
{
    if (share > 0)
        ARRAY_ADD(&surveyor->survey->sites, (GameSite){ *line, share, required });
}

/* How many fifth moves to rank at first: one more than the rule is likely to need. */
static int first_offers(const OpeningRule *rule)
{
    int count =
        opening_rule_has(rule, opening_rule_step_after(rule, FIFTH_PLY), STEP_SWAP) ? MOST_FIRST_OFFERS : 1;
    for (const RuleStep *step = rule->steps; step < rule->steps + RULE_MAX_STEPS; step++) {
        if (step->kind == STEP_DECLARE)
            count = step->size < MOST_FIRST_OFFERS ? step->size : MOST_FIRST_OFFERS;
        if (step->kind == STEP_OFFER && step->size > count)
            count = step->size;
    }
    return count + 1;
}

static Work more_moves(const Surveyor *surveyor, const OpeningRule *rule, const MoveList *line, bool harder)
{
    const Book *book = surveyor->frontier->book;
    BookCursor at = book_find(book, line->cells, line->count);
    int count = line->count > FIFTH_PLY ? 1 : MOVES_ADDED;
    if (!book_position(book, &at).expanded)
        count = line->count == FIFTH_PLY ? first_offers(rule) : FIRST_MOVES_ADDED;
    return frontier_add_moves(surveyor->frontier, line, count, harder);
}

/* The work at the end of the line that decides a world. */
static Work deciding_work(const Surveyor *surveyor, const OpeningRule *rule, RuleValue value, uint64_t seed)
{
    const Branch *leaf = rule_tree_at(&surveyor->world.tree, value.leaf);
    MoveList line;
    rule_tree_line(&surveyor->world.tree, leaf->outside ? leaf->parent : value.leaf, &line);
    if (leaf->outside || value.support != SUPPORT_BOOK) {
        Work work = more_moves(surveyor, rule, &line, leaf->outside);
        if (work.doubt > 0 && value.support != SUPPORT_BOOK)
            work.doubt += UNSTUDIED_VARIANCE;
        return work;
    }
    bool outside = frontier_descend(surveyor->frontier, &line, seed, true);
    if (outside || line.count <= FIFTH_PLY)
        return more_moves(surveyor, rule, &line, outside);
    return frontier_deepen(surveyor->frontier, &line);
}

/* A subject needs a value, and a main line that reaches the fifth move. */
static void survey_answer(Surveyor *surveyor, const OpeningRule *rule, Situation at, Need need, double chance)
{
    world_expect(&surveyor->world);
    RuleValue value = world_play(&surveyor->world, rule, at);
    if (value.support != SUPPORT_BOOK) {
        add_work(surveyor, deciding_work(surveyor, rule, value, surveyor->seed), need, chance);
        return;
    }
    MoveList line;
    rule_tree_line(&surveyor->world.tree, value.leaf, &line);
    book_follow_best(surveyor->frontier->book, &line);
    if (line.count <= FIFTH_PLY)
        add_work(surveyor, more_moves(surveyor, rule, &line, false), need, chance);
}

static void survey_doubts(Surveyor *surveyor, const OpeningRule *rule, Situation at, double weight)
{
    double chance = weight / surveyor->draws;
    survey_answer(surveyor, rule, at, weight < 1 ? NEED_COVERAGE : NEED_ANSWER, chance);
    for (int i = 0; i < surveyor->draws; i++) {
        uint64_t seed = random_derive(surveyor->seed, (uint64_t)i);
        world_draw(&surveyor->world, seed);
        RuleValue value = world_play(&surveyor->world, rule, at);
        add_work(surveyor, deciding_work(surveyor, rule, value, seed), NEED_DOUBT, chance);
    }
}

/* Where a game below this branch should start. False if the book does not reach a fifth move there yet. */
static bool find_site(const Surveyor *surveyor, int branch, uint64_t seed, MoveList *line, BookPosition *site)
{
    const Book *book = surveyor->frontier->book;
    rule_tree_line(&surveyor->world.tree, branch, line);
    int first = line->count > FIFTH_PLY ? line->count : FIFTH_PLY + 1;
    (void)frontier_descend(surveyor->frontier, line, seed, false);
    for (;; line->count--) { /* a game from a won position would teach nothing, and be like every other */
        BookCursor at = book_find(book, line->cells, line->count);
        *site = book_position(book, &at);
        if (line->count <= first ||
            (site->proof == OUTCOME_UNFINISHED &&
             (site->search.score == SCORE_NONE || !score_is_decisive(site->search.score))))
            return line->count > FIFTH_PLY;
    }
}

/* Spreads `lacking` required games, and a claim on the optional ones, over the deciding lines. */
static void survey_sites(Surveyor *surveyor, const Question *question, uint64_t lacking, bool optional)
{
    for (int i = 0; i < surveyor->draws && (lacking || optional); i++) {
        uint64_t seed = random_derive(surveyor->seed, (uint64_t)i);
        world_draw(&surveyor->world, seed);
        RuleValue value = world_play(&surveyor->world, question->rule, question->at);
        if (value.support != SUPPORT_BOOK || rule_tree_at(&surveyor->world.tree, value.leaf)->outside)
            value = question->value;
        MoveList line;
        BookPosition site;
        if (!find_site(surveyor, value.leaf, seed, &line, &site))
            continue;
        double worth = site.estimate.error * site.estimate.error /
                       (1 + (double)tally_games(site.played) / GAMES_TO_HALVE);
        add_site(surveyor, &line, (double)lacking / surveyor->draws, true);
        add_site(surveyor, &line, optional ? worth / surveyor->draws : 0, false);
    }
}

static uint64_t games_lacking(const Surveyor *surveyor, int branch, uint64_t minimum)
{
    const Branch *at = rule_tree_at(&surveyor->world.tree, branch);
    uint64_t lacking = planner_games_lacking(&at->position, minimum);
    return lacking - MIN(lacking, pending_games(surveyor->frontier->pending, at->key));
}

static uint64_t require_offer_games(Surveyor *surveyor, int offer, uint64_t minimum)
{
    uint64_t lacking = games_lacking(surveyor, offer, minimum);
    for (uint64_t i = 0; lacking && i < SITES_AN_OFFER; i++) {
        MoveList line;
        BookPosition site;
        if (find_site(surveyor, offer, random_derive(surveyor->seed, i), &line, &site))
            add_site(surveyor, &line, (double)lacking / SITES_AN_OFFER, true);
    }
    return lacking;
}

static void survey_games(Surveyor *surveyor, const StudyGoals *goals, const Question *question, bool optional)
{
    world_expect(&surveyor->world);
    int offers[MOST_OFFERS_WEIGHED];
    int offer_count = world_main_offers(&surveyor->world, question->value, offers);
    uint64_t for_offers = 0;
    for (int i = 0; i < offer_count; i++)
        for_offers += require_offer_games(surveyor, offers[i], goals->offer_games);
    uint64_t lacking = games_lacking(surveyor, 0, goals->subject_games);
    survey_sites(surveyor, question, lacking > for_offers ? lacking - for_offers : 0, optional);
}

/* Tries up to WIDE_PROOFS fifth moves that look won, one a round and the best first, until a proof fails. */
static void prove_fifth_moves(Surveyor *surveyor, const BookCursor *at, const MoveList *line)
{
    const Frontier *frontier = surveyor->frontier;
    BookMove moves[BOOK_MAX_MOVES];
    int count = book_moves(frontier->book, at, BOOK_MOVES_DISTINCT, moves);
    int tried = 0;
    int best_score = WIDE_PROOF_SCORE;
    MoveList best = *line;
    for (int i = 0; i < count; i++) {
        BookPosition fifth = book_node_position(frontier->book, moves[i].node);
        tried += fifth.proof_nodes > 0;
        if (fifth.search.score > best_score && !fifth.proof_nodes && fifth.proof == OUTCOME_UNFINISHED) {
            best_score = fifth.search.score;
            best.cells[FIFTH_PLY] = move_usual_form(&at->key, at->ply, moves[i].cell);
            best.count = FIFTH_PLY + 1;
        }
    }
    bool promising = tried == 0 || book_position(frontier->book, at).proof != OUTCOME_UNFINISHED;
    if (best.count > FIFTH_PLY && tried < WIDE_PROOFS && promising)
        add_work(surveyor, frontier_prove(frontier, &best, WIDE_PROOF_LINES * frontier->method->search_nodes),
                 NEED_COVERAGE, 1);
}

static void cover_fourth_move(Surveyor *surveyor, const MoveList *line)
{
    const Book *book = surveyor->frontier->book;
    BookCursor at = book_find(book, line->cells, line->count);
    BookPosition position = book_position(book, &at);
    BookMove moves[BOOK_MAX_MOVES];
    int count = position.expanded ? book_moves(book, &at, BOOK_MOVES_DISTINCT, moves) : 0;
    int ranked = 0;
    for (int i = 0; i < count; i++)
        ranked += book_node_position(book, moves[i].node).search.score != SCORE_NONE;

    /* Going down the ranking until it turns against Black passes the most balanced move. */
    bool unbalanced = position_has_outside(&position) && position.outside.score > 0;
    if (ranked < WIDE_OFFERS || (unbalanced && ranked < WIDE_MOST_OFFERS))
        add_work(surveyor,
                 frontier_add_moves(surveyor->frontier, line,
                                    ranked < WIDE_OFFERS ? WIDE_OFFERS - ranked : MOST_FIRST_OFFERS, false),
                 NEED_COVERAGE, 1);
    else
        prove_fifth_moves(surveyor, &at, line);
}

static void cover_fourth_moves(Surveyor *surveyor, const StudyGoals *goals, const Subject *subject)
{
    MoveList line = subject->moves;
    line.count++;
    CELL_SET_FOR_EACH (cell, distinct_moves_in_square(&subject->moves, WIDE_SQUARE)) {
        line.cells[FIFTH_PLY - 1] = cell;
        if (goals->wide)
            cover_fourth_move(surveyor, &line);
        if (goals->thorough)
            thorough_survey(surveyor->frontier, &line, goals->thorough, &surveyor->survey->work);
    }
}

static void survey_wide_rules(Surveyor *surveyor, GameKind game)
{
    for (size_t i = 0; i < COUNT_OF(WIDE_RULES); i++) {
        OpeningRule rule;
        if (opening_rule_parse(WIDE_RULES[i], game, &rule, NULL))
            survey_doubts(surveyor, &rule,
                          (Situation){ .step = opening_rule_step_after(&rule, FIFTH_PLY - 1) },
                          WIDE_RULE_WEIGHT);
    }
}

static void survey_tree(Surveyor *surveyor, const StudyGoals *goals, const Subject *subject)
{
    const StudyMethod *method = surveyor->frontier->method;
    Question question = { .rule = &method->rule, .at = { 0, subject->step, subject->n } };
    if (goals->precision > 0)
        world_answer(&surveyor->world, &question, 1);
    else
        question.value = world_play(&surveyor->world, question.rule, question.at);
    bool answered = question_is_answered(&question);
    bool precise = answered && goals->precision > 0 && estimate_reach(question.estimate) <= goals->precision;

    surveyor->survey->imprecise += !precise;
    if (!precise)
        survey_doubts(surveyor, question.rule, question.at, 1);
    if (answered)
        survey_games(surveyor, goals, &question, !precise);
    if (subject->moves.count != FIFTH_PLY - 1)
        return;
    if (goals->wide || goals->thorough)
        cover_fourth_moves(surveyor, goals, subject);
    if (goals->wide)
        survey_wide_rules(surveyor, book_manifest(surveyor->frontier->book)->game);
}

void survey_subject(Survey *survey, const Frontier *frontier, const StudyGoals *goals, const Subject *subject,
                    World world, uint64_t seed)
{
    Surveyor surveyor = { survey, frontier, world, survey->draws, seed };
    survey_tree(&surveyor, goals, subject);
}

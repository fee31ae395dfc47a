#include "book/study/row.h"

#include <glib.h>
#include <math.h>

#include "book/model/estimate.h"
#include "book/study/lines.h"
#include "engine/notation/moves.h"

/* Where each question stands in a row's list. One for each fourth move follows these. */
enum {
    ASK_MAIN,
    ASK_OFFERS,
    ASK_RULES = ASK_OFFERS + TABLE_OFFER_COLUMNS,
    ASK_FOURTHS = ASK_RULES + TABLE_MAX_RULES,
    QUESTIONS = ASK_FOURTHS + BOOK_MAX_MOVES,
};

ReportedValue reported_estimate(Estimate estimate)
{
    ValueRange range = estimate_range(estimate);
    return (ReportedValue){ true, estimate.value, range.low, range.high, estimate };
}

ReportedValue reported_answer(const Question *question)
{
    if (!question_is_answered(question))
        return (ReportedValue){ .known = false };
    return reported_estimate(question->estimate);
}

ReportedValue subject_value(const Book *book, const OpeningRule *rule, const Subject *subject, int shares)
{
    World world = world_of(book, &subject->moves);
    Question question = { .rule = rule, .at = { 0, subject->step, subject->n } };
    world_answer_roughly(&world, &question, 1, shares);
    world_free(&world);
    return reported_answer(&question);
}

static GameCounts games_of(const BookPosition *position)
{
    Tally tally = book_position_tally(position);
    uint64_t games = tally_games(tally);
    return (GameCounts){ games, games - position->repeats, games ? tally_score(tally) : 0 };
}

static Question question_under(const OpeningRule *rule, const MoveList *moves)
{
    return (Question){ .rule = rule_admits_line(rule, moves, NULL) ? rule : NULL,
                       .at = { .step = opening_rule_step_after(rule, moves->count) } };
}

/* RIF with another number of offers. */
static OpeningRule rule_with_offers(int n)
{
    OpeningRule rule;
    (void)opening_rule_parse("rif", GAME_RENJU, &rule, NULL);
    rule.steps[opening_rule_step_after(&rule, FIFTH_PLY)].size = n;
    return rule;
}

static void add_fifth(FourthRow *row, const Branch *branch, bool offered, bool kept)
{
    row->fifths[row->fifth_count] = (FifthRow){ branch->move,
                                                row->fifth_count + 1,
                                                offered,
                                                kept,
                                                branch->position.proof,
                                                games_of(&branch->position),
                                                branch->usable ? reported_estimate(branch->position.estimate)
                                                               : (ReportedValue){ .known = false } };
    row->fifth_count++;
}

static bool offer_is_listed(const FourthRow *row, const RuleTree *tree, const Branch *fourth, int fifth)
{
    for (int child = fourth->first_child; child < fourth->first_child + fourth->child_count; child++)
        for (int i = 0; i < row->fifth_count; i++)
            if (row->fifths[i].move == rule_tree_at(tree, child)->move &&
                rule_tree_at(tree, child)->same_offer == rule_tree_at(tree, fifth)->same_offer)
                return true;
    return false;
}

static void list_fifths(FourthRow *row, const World *world, int fourth, const Question *question)
{
    const Branch *branch = rule_tree_at(&world->tree, fourth);
    row->fifths = g_new0(FifthRow, (size_t)branch->child_count + 1);
    int offers[MOST_OFFERS_WEIGHED];
    row->n = row->value.known ? world_main_offers(world, question->value, offers) : 0;
    const Branch *kept = row->n ? rule_tree_at(&world->tree, offers[row->n - 1]) : NULL;
    for (int rank = 0; rank < world->branches[fourth].offer_count; rank++) {
        const Branch *fifth = rule_tree_at(&world->tree, world_offer(world, fourth, rank));
        bool is_kept = kept && kept->same_offer == fifth->same_offer;
        bool offered = is_kept || (row->n > 1 && rank < row->n);
        if (offered || !fifth->outside)
            add_fifth(row, is_kept ? kept : fifth, offered, is_kept);
    }
    for (int child = branch->first_child; child < branch->first_child + branch->child_count; child++)
        if (!rule_tree_at(&world->tree, child)->usable && !offer_is_listed(row, &world->tree, branch, child))
            add_fifth(row, rule_tree_at(&world->tree, child), false, false);
}

typedef struct {
    const StudyTables *tables;
    World world;
    OpeningRule offer_rules[TABLE_OFFER_COLUMNS];
    Question questions[QUESTIONS];
    int fourth_count;
} RowBuilder;

static void ask_about_fourth(RowBuilder *builder, int fourth)
{
    const OpeningRule *rule = &builder->tables->rule;
    const Question *main = &builder->questions[ASK_MAIN];
    RuleStep placing = rule->steps[opening_rule_step_after(rule, FIFTH_PLY) - 1];
    bool playable = fourth == 0 || (placing.kind == STEP_PLACE
                                        ? rule_allows_branch(rule, placing, &builder->world.tree, fourth)
                                        : rule_tree_at(&builder->world.tree, fourth)->usable);
    Situation at = { fourth, opening_rule_step_after(rule, FIFTH_PLY), main->value.offered };
    builder->questions[ASK_FOURTHS + builder->fourth_count++] =
        (Question){ .rule = main->rule && playable ? rule : NULL, .at = at };
}

static void ask_all(RowBuilder *builder)
{
    const StudyTables *tables = builder->tables;
    const MoveList *moves = &builder->world.tree.start;
    Question *main = &builder->questions[ASK_MAIN];
    *main = question_under(&tables->rule, moves);
    main->value = world_play(&builder->world, &tables->rule, main->at); /* for the n that is declared */
    for (int i = 0; i < TABLE_OFFER_COLUMNS && moves->count <= FIFTH_PLY && tables->rule_count; i++) {
        const OpeningRule *rule = &builder->offer_rules[i];
        builder->offer_rules[i] = rule_with_offers(i + 1);
        builder->questions[ASK_OFFERS + i] =
            (Question){ .rule = rule, .at = { .step = opening_rule_step_after(rule, moves->count) } };
    }
    for (int i = 0; i < tables->rule_count; i++)
        builder->questions[ASK_RULES + i] = question_under(&tables->rules[i], moves);

    const Branch *root = rule_tree_at(&builder->world.tree, 0);
    if (moves->count == FIFTH_PLY)
        ask_about_fourth(builder, 0);
    for (int i = 0; moves->count == FIFTH_PLY - 1 && i < root->child_count; i++)
        if (!rule_tree_at(&builder->world.tree, root->first_child + i)->outside)
            ask_about_fourth(builder, root->first_child + i);
    world_answer(&builder->world, builder->questions, ASK_FOURTHS + builder->fourth_count);
}

static bool goes_before(const World *world, const Question *a, const Question *b)
{
    return question_is_answered(a) &&
           (!question_is_answered(b) || world_prefers(world, WHITE, a->value, b->value));
}

static void list_fourths(OpeningRow *row, RowBuilder *builder)
{
    Question *questions = builder->questions + ASK_FOURTHS;
    for (int i = 1; i < builder->fourth_count; i++) {
        Question question = questions[i];
        int at = i;
        for (; at && goes_before(&builder->world, &question, &questions[at - 1]); at--)
            questions[at] = questions[at - 1];
        questions[at] = question;
    }
    row->fourths = g_new0(FourthRow, (size_t)builder->fourth_count + 1);
    for (int i = 0; i < builder->fourth_count; i++) {
        const Branch *branch = rule_tree_at(&builder->world.tree, questions[i].at.branch);
        FourthRow *fourth = &row->fourths[row->fourth_count++];
        *fourth =
            (FourthRow){ .move = questions[i].at.branch ? branch->move : row->moves.cells[FIFTH_PLY - 1],
                         .proved = branch->position.proof,
                         .games = games_of(&branch->position),
                         .value = reported_answer(&questions[i]),
                         .player_value = 1 - questions[i].value.holder };
        list_fifths(fourth, &builder->world, questions[i].at.branch, &questions[i]);
    }
}

static const char *row_note(const RuleTree *tree, const Question *main)
{
    if (!main->rule)
        return "not a start that the rule allows";
    if (rule_tree_at(tree, 0)->position.basis == BASIS_NONE)
        return "book too thin: the position is not in it";
    return support_text(main->value.support);
}

/* Another offer cannot help Black. Where it seems to, White's best fourth move has run out of fifths. */
static void fill_by_offers(OpeningRow *row, const Question *questions)
{
    double least = 1;
    for (int i = 0; i < TABLE_OFFER_COLUMNS; i++) {
        ReportedValue value = reported_answer(&questions[i]);
        row->by_offers[i] = value.value <= least + VALUE_TIE ? value : (ReportedValue){ .known = false };
        if (value.known)
            least = fmin(least, value.value);
    }
}

/* Whether the player whose choice it is should take the swap that comes before the next stone. */
static bool swap_is_best(const World *world, const Question *question)
{
    if (!question_is_answered(question))
        return false;
    Situation at = { 0, question->at.step, question->value.offered };
    at.step += question->rule->steps[at.step].kind == STEP_DECLARE;
    RuleStep step = question->rule->steps[at.step++];
    if (step.kind != STEP_SWAP)
        return false;
    double lead = world_play(world, question->rule, at).holder - 0.5;
    return (step.actor == WHITE ? lead : -lead) > VALUE_TIE / 2;
}

static void fill_row(OpeningRow *row, RowBuilder *builder, const Book *book)
{
    ask_all(builder);
    const RuleTree *tree = &builder->world.tree;
    const Question *main = &builder->questions[ASK_MAIN];
    row->games = games_of(&rule_tree_at(tree, 0)->position);
    row->value = reported_answer(main);
    row->note = row_note(tree, main);
    row->main_line = row->moves;
    if (row->value.known) {
        row->opener_value = main->value.holder;
        row->n = main->value.offered ? main->value.offered : 1;
        rule_tree_line(tree, main->value.leaf, &row->main_line);
        book_follow_best(book, &row->main_line);
    }
    fill_by_offers(row, builder->questions + ASK_OFFERS);
    for (int i = 0; i < builder->tables->rule_count; i++) {
        row->by_rule[i] = reported_answer(&builder->questions[ASK_RULES + i]);
        row->swaps_by_rule[i] = swap_is_best(&builder->world, &builder->questions[ASK_RULES + i]);
    }
    list_fourths(row, builder);
}

void opening_row_build(OpeningRow *row, const StudyTables *tables, const Book *book, const MoveList *moves)
{
    *row = (OpeningRow){ .moves = *moves, .opening = line_opening(moves) };
    row->code = g_strdup(row->opening ? row->opening->code : moves_text(moves->cells, moves->count).text);
    RowBuilder builder = { .tables = tables, .world = world_of(book, moves) };
    fill_row(row, &builder, book);
    world_free(&builder.world);
}

void opening_row_free(OpeningRow *row)
{
    for (int i = 0; i < row->fourth_count; i++)
        g_free(row->fourths[i].fifths);
    g_free(row->fourths);
    g_free(row->code);
}

/* The real planner, book and errors, on a made-up game whose true values are known.
 *
 * There are 16 fourth moves, 16 fifth moves after each, and six moves later, on points of that ply's own, so
 * there are no transpositions. One keeps the value, in log-odds, and the others lose some of it, in steps
 * like those among real fifth moves. A search understates a value and adds noise, both less with effort.
 * That noise is normal, unlike a real search's, so the intervals here are 1.96 errors to either side.
 * Games from one position share a misjudgement of it. */
#include <math.h>

#include "base/maths.h"
#include "book/model/estimate.h"
#include "book/study/planner.h"
#include "book/study/row.h"
#include "tests/support/books.h"

enum {
    MOVES = 16,
    LATER_MOVES = 6,
    DEEPEST = 28,
    OPENINGS_A_STUDY = 8,
    GAME_NODES = 5000,
    GAME_PERCENT = 10
};

static const char *const STARTS[OPENINGS_A_STUDY] = { "h8h9j10", "h8h9i10", "h8h9j7", "h8h9i6",
                                                      "h8i9j8",  "h8i9j7",  "h8i9h6", "h8i9g6" };

typedef struct {
    uint64_t seed;
    Cell points[DEEPEST][MOVES];
    Random noise;
    Book *book;
    Subject subjects[OPENINGS_A_STUDY];
    StudyMethod method;
    uint64_t spent; /* nodes, games included */
    uint64_t games;
    uint64_t greatest_effort; /* on one line of a search */
} Synthetic;

typedef struct {
    uint64_t key;
    int ply;
    double value;
} Truth;

static int move_count(int ply)
{
    return ply <= FIFTH_PLY ? MOVES : LATER_MOVES;
}

static int best_move(Truth truth)
{
    return (int)(truth.key % (uint64_t)move_count(truth.ply));
}

static void synthetic_init(Synthetic *game, const char *rule, uint64_t seed)
{
    *game = (Synthetic){ .seed = seed, .noise = random_seeded(~seed) };
    game->book = book_create(GAME_FREESTYLE, BOOK_DEFAULT_DEPTH, NULL);
    Cell cells[BOARD_POINTS];
    int count = 0;
    for (int side = 7; side <= BOARD_SIZE; side += 2)
        CELL_SET_FOR_EACH (cell, cell_set_whole_board())
            if (cell_in_square(cell, side) && !cell_in_square(cell, side - 2))
                cells[count++] = cell;
    for (int ply = 3, used = 0; ply < DEEPEST; used += move_count(ply++))
        memcpy(game->points[ply], cells + used, (size_t)move_count(ply));

    game->method = (StudyMethod){ .subjects = game->subjects,
                                  .subject_count = OPENINGS_A_STUDY,
                                  .seed = seed,
                                  .game_nodes = GAME_NODES,
                                  .search_nodes = 10000,
                                  .expand_nodes = 160000,
                                  .game_percent = GAME_PERCENT };
    cr_assert(opening_rule_parse(rule, GAME_RENJU, &game->method.rule, NULL));
    for (int i = 0; i < OPENINGS_A_STUDY; i++)
        game->subjects[i] =
            (Subject){ books_moves(STARTS[i]), opening_rule_step_after(&game->method.rule, 3), 0 };
}

static Truth truth_after(Truth truth, int move)
{
    Truth next = { random_derive(truth.key, (uint64_t)move), truth.ply + 1, truth.value };
    Random random = random_seeded(next.key);
    if (move != best_move(truth))
        next.value += (truth.ply % 2 ? 1 : -1) * 0.24 * move_count(truth.ply) * fabs(random_normal(&random));
    return next;
}

static Truth truth_of(const Synthetic *game, const MoveList *line)
{
    Random random = random_seeded(random_derive(game->seed, (uint64_t)line->cells[1] << 8 | line->cells[2]));
    Truth truth = { random_next(&random), 3, 3 * random_unit(&random) - 1 };
    for (int ply = 3; ply < line->count; ply++) {
        const Cell *point = memchr(game->points[ply], line->cells[ply], (size_t)move_count(ply));
        cr_assert(point && ply < DEEPEST - 1);
        truth = truth_after(truth, (int)(point - game->points[ply]));
    }
    return truth;
}

static int seen_score(Synthetic *game, Truth truth, int ply, uint64_t effort)
{
    Evidence evidence = error_model_weigh(&ERROR_MODEL, (BookSearch){ SCORE_SCALE, effort });
    double noise = 2.2 / sqrt(evidence.weight + 1) * random_normal(&game->noise);
    double shrink = 1 / maths_logit(evidence.value);
    return (int)lround((ply % 2 ? -SCORE_SCALE : SCORE_SCALE) * shrink * (truth.value + noise));
}

static int by_falling_score(const void *first, const void *second)
{
    const SearchLine *a = first;
    const SearchLine *b = second;
    return a->score != b->score ? b->score - a->score : a->moves[0] - b->moves[0];
}

static void play_search(Synthetic *game, const MoveList *line, SearchJob job)
{
    Truth truth = truth_of(game, line);
    uint64_t effort = job.nodes / (uint64_t)job.lines;
    game->greatest_effort = effort > game->greatest_effort ? effort : game->greatest_effort;
    SearchResult found = { 0 };
    for (int move = 0; move < move_count(line->count); move++) {
        Cell cell = game->points[line->count][move];
        if (!job.restricted || cell_set_has(&job.permitted, cell))
            found.lines[found.line_count++] =
                (SearchLine){ seen_score(game, truth_after(truth, move), line->count, effort), 1, { cell } };
    }
    qsort(found.lines, (size_t)found.line_count, sizeof *found.lines, by_falling_score);
    if (found.line_count > job.lines)
        found.line_count = job.lines;
    if (job.lines == 1)
        found.lines[0].score = seen_score(game, truth, line->count, effort);
    FoldedSearch search = { job.nodes, job.lines, job.restricted ? &job.permitted : NULL, &found };
    cr_assert(book_fold_search(game->book, line->cells, line->count, &search, NULL));
    game->spent += job.nodes;
}

static void play_game(Synthetic *game, MoveList line)
{
    Truth truth = truth_of(game, &line);
    Random shared = random_seeded(~truth.key);
    bool black_wins = random_unit(&game->noise) < maths_sigmoid(truth.value + 1.14 * random_normal(&shared));
    int start = line.count;
    for (; line.count < DEEPEST; line.count++) { /* best moves as far as the book keeps, then any */
        int move = line.count < book_kept_plies(game->book, start) ? best_move(truth)
                                                                   : random_int(&game->noise, LATER_MOVES);
        line.cells[line.count] = game->points[line.count][move];
        truth = truth_after(truth, move);
    }
    cr_assert(book_fold_game(game->book, line.cells, line.count, start,
                             black_wins ? OUTCOME_BLACK_WINS : OUTCOME_WHITE_WINS, NULL));
    game->spent += planner_game_cost(&game->method);
    game->games++;
}

/* Until the goals are met or the nodes are spent. */
static void study_adaptively(Synthetic *game, StudyGoals goals, uint64_t nodes)
{
    for (StudyTotals totals = { 0 }; game->spent < nodes; totals.rounds++) {
        book_back_up(game->book);
        totals.games = game->games;
        totals.nodes = game->spent - game->games * planner_game_cost(&game->method);
        JobArray jobs = planner_plan(game->book, &game->method, &goals, totals, NULL);
        if (!jobs.count)
            return;
        for (const Job *job = jobs.items; job < jobs.items + jobs.count; job++) {
            if (job->kind == JOB_SEARCH)
                play_search(game, &job->start, job->search);
            else if (job->kind == JOB_GAME)
                play_game(game, job->start);
            else
                cr_assert(book_fold_proof(game->book, job->start.cells, job->start.count, OUTCOME_UNFINISHED,
                                          CELL_NONE, 1, NULL));
        }
        ARRAY_FREE(&jobs);
    }
}

/* The same searches and games for every fifth move. */
static void study_evenly(Synthetic *game, uint64_t search_nodes, uint64_t games)
{
    const uint64_t fourths = (uint64_t)OPENINGS_A_STUDY * MOVES;
    uint64_t dealt = 0;
    for (uint64_t i = 0; i < fourths; i++) {
        MoveList line = game->subjects[i / MOVES].moves;
        line.cells[line.count++] = game->points[3][i % MOVES];
        /* One line more than there are moves, so that none is left outside. */
        play_search(game, &line,
                    (SearchJob){ .nodes = search_nodes / fourths / MOVES * (MOVES + 1), .lines = MOVES + 1 });
        line.count++;
        for (uint64_t fifth = 0; fifth < MOVES; fifth++) {
            line.cells[4] = game->points[4][fifth];
            for (; dealt * fourths * MOVES < games * (i * MOVES + fifth + 1); dealt++)
                play_game(game, line);
        }
    }
}

/* White's best fourth move, then Black's n-th best fifth. */
static double true_value(const Synthetic *game, const MoveList *opening, int n)
{
    double least = 1;
    for (int fourth = 0; fourth < MOVES; fourth++) {
        Truth after = truth_after(truth_of(game, opening), fourth);
        for (int fifth = 0; fifth < MOVES; fifth++) {
            double value = truth_after(after, fifth).value;
            int better = 0;
            for (int other = 0; other < MOVES; other++)
                better += truth_after(after, other).value > value;
            if (better == n - 1)
                least = fmin(least, maths_sigmoid(value));
        }
    }
    return least;
}

static ReportedValue studied_value(Synthetic *game, const Subject *subject)
{
    book_back_up(game->book);
    ReportedValue value = subject_value(game->book, &game->method.rule, subject, 1);
    cr_assert(value.known);
    return value;
}

typedef struct {
    int count, covered;
    double squared_error;
} Accuracy;

static void judge_and_destroy(Synthetic *game, int n, Accuracy *accuracy)
{
    for (const Subject *subject = game->subjects; subject < game->subjects + OPENINGS_A_STUDY; subject++) {
        ReportedValue value = studied_value(game, subject);
        double truth = true_value(game, &subject->moves, n);
        accuracy->count++;
        accuracy->covered += fabs(value.value - truth) <= ESTIMATE_Z95 * value.estimate.error;
        accuracy->squared_error += (value.value - truth) * (value.value - truth);
    }
    book_destroy(game->book);
}

static double coverage(const char *rule, int n, uint64_t nodes, uint64_t studies)
{
    Accuracy accuracy = { 0 };
    for (uint64_t seed = 0; seed < studies; seed++) {
        Synthetic game;
        synthetic_init(&game, rule, seed);
        study_adaptively(&game, (StudyGoals){ 0 }, nodes);
        judge_and_destroy(&game, n, &accuracy);
    }
    double share = (double)accuracy.covered / accuracy.count;
    cr_log_info("%s, %.0f nodes: %d intervals cover %.3f, error %.4f", rule, (double)nodes, accuracy.count,
                share, sqrt(accuracy.squared_error / accuracy.count));
    return share;
}

Test(study_synthetic, intervals_cover_early_in_a_study)
{
    double share = coverage("rif", 2, 8000000, 40);
    cr_assert(share >= 0.92 && share <= 0.995, "%.3f", share);
}

Test(study_synthetic, intervals_cover_with_no_offer)
{
    double share = coverage("free", 1, 8000000, 40);
    cr_assert(share >= 0.92 && share <= 0.995, "%.3f", share);
}

Test(study_synthetic, intervals_cover_and_the_planner_beats_an_even_split)
{
    test_skip_if_sanitized();
    Accuracy adaptive = { 0 };
    Accuracy even = { 0 };
    for (uint64_t seed = 0; seed < 24; seed++) {
        Synthetic game;
        synthetic_init(&game, "rif", seed);
        study_adaptively(&game, (StudyGoals){ 0 }, 50000000);
        uint64_t games = game.games;
        uint64_t search_nodes = game.spent - games * planner_game_cost(&game.method);
        judge_and_destroy(&game, 2, &adaptive);
        synthetic_init(&game, "rif", seed);
        study_evenly(&game, search_nodes, games);
        cr_assert_eq(game.games, games);
        judge_and_destroy(&game, 2, &even);
    }
    double share = (double)adaptive.covered / adaptive.count;
    cr_log_info("%d intervals cover %.3f; error %.4f, and %.4f by an even split of the games and nodes",
                adaptive.count, share, sqrt(adaptive.squared_error / adaptive.count),
                sqrt(even.squared_error / even.count));
    cr_expect(share >= 0.92 && share <= 0.995, "%.3f", share);
    cr_expect_leq(adaptive.squared_error, even.squared_error);
}

Test(study_synthetic, stops_at_the_precision_asked_for)
{
    Synthetic game;
    synthetic_init(&game, "rif", 1);
    study_adaptively(&game, (StudyGoals){ .precision = 0.15 }, UINT64_MAX);
    for (int i = 0; i < OPENINGS_A_STUDY; i++) {
        ReportedValue value = studied_value(&game, &game.subjects[i]);
        cr_assert(value.high - value.value <= 0.15 && value.value - value.low <= 0.15);
    }
    book_destroy(game.book);
}

Test(study_synthetic, plays_exactly_the_games_asked_for)
{
    for (uint64_t games = 1; games < 200; games = 3 * games + 1) {
        Synthetic game;
        synthetic_init(&game, "rif", games);
        study_adaptively(&game, (StudyGoals){ .games = games, .subject_games = 4, .offer_games = 2 },
                         UINT64_MAX);
        cr_assert_eq(game.games, games);
        for (int i = 0; i < OPENINGS_A_STUDY; i++)
            (void)studied_value(&game, &game.subjects[i]);
        book_destroy(game.book);
    }
}

Test(study_synthetic, meets_the_minimums_on_the_final_main_lines)
{
    Synthetic game;
    synthetic_init(&game, "rif", 2);
    study_adaptively(&game, (StudyGoals){ .subject_games = 50, .offer_games = 10, .only_minimums = true },
                     UINT64_MAX);
    for (int i = 0; i < OPENINGS_A_STUDY; i++) {
        StudyTables tables;
        cr_assert(study_tables_build(&tables, game.book, &game.method.rule,
                                     &(LineArray){ .items = &game.subjects[i].moves, .count = 1 }, NULL));
        cr_assert_geq(tables.openings->games.distinct, 50);
        for (int rank = 0; rank < 2; rank++) {
            const FifthRow *fifth = &tables.openings->fourths->fifths[rank];
            cr_assert(fifth->offered && fifth->games.distinct >= 10);
        }
        study_tables_free(&tables);
    }
    book_destroy(game.book);
}

Test(study_synthetic, a_round_sized_for_a_cluster_still_takes_the_longest_steps)
{
    Synthetic game;
    synthetic_init(&game, "free", 1);
    game.method.subject_count = 1;
    game.method.game_percent = 0;
    study_adaptively(&game, (StudyGoals){ .round_nodes = 30000000 }, 150000000);
    cr_assert_geq(game.greatest_effort, 16 * game.method.expand_nodes);
    book_destroy(game.book);
}

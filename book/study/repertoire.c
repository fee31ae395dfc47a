#include "book/study/repertoire.h"

#include <glib.h>
#include <math.h>

#include "book/file/answer.h"
#include "book/study/view.h"
#include "engine/notation/openings.h"

enum {
    LAST_PLY = 20,
    SHORT_WIN_PLIES = 15, /* any player finds such a win without a book */
    /* To tell the likely replies: this many games, and more for each line that may branch off. */
    FEWEST_REPLY_GAMES = 3,
    REPLY_GAMES_A_LINE = 2,
};

typedef struct {
    Survey *survey;
    const Frontier *frontier;
    Colour side;
    int one_in;
    uint64_t nodes; /* behind each of its own moves */
    MoveList line;
    BookAnswer *scratch;
} Walk;

static void visit(Walk *walk, const BookCursor *at, double chance);

static void follow(Walk *walk, const BookCursor *at, Cell move, double chance)
{
    BookCursor next = book_step(walk->frontier->book, at, move);
    walk->line.cells[walk->line.count++] = move;
    visit(walk, &next, chance);
    walk->line.count--;
}

static void want(Walk *walk, Work work, double chance)
{
    work.need = NEED_COVERAGE;
    work.doubt = chance;
    ARRAY_ADD(&walk->survey->work, work);
}

static void answer(Walk *walk, const BookCursor *at, const BookPosition *position, double chance)
{
    const Book *book = walk->frontier->book;
    uint64_t enough = walk->nodes;
    book_answer(book, at, walk->scratch);
    Cell move = book_answer_best_move(walk->scratch);
    BookPosition after = book_position_blank(at->ply + 1);
    if (move != CELL_NONE) {
        move = move_usual_form(&at->key, at->ply, move);
        BookCursor next = book_step(book, at, move);
        after = book_position(book, &next);
    }

    bool trusted = after.search.nodes >= enough || after.proof == outcome_won_by(walk->side);
    if (!trusted && position->search.nodes < enough) {
        want(walk, frontier_search(walk->frontier, &walk->line, enough), chance);
    } else if (!trusted && after.search.score != SCORE_NONE) { /* it may lead only by being less searched */
        walk->line.cells[walk->line.count++] = move;
        want(walk, frontier_search(walk->frontier, &walk->line, enough), chance);
        walk->line.count--;
    } else if (move != CELL_NONE) {
        follow(walk, at, move, chance);
    }
}

/* The games in which the engine chose the move that leads here. */
static double times_chosen(const Book *book, BookNode node)
{
    BookPosition after = book_node_position(book, node);
    return (double)(tally_games(after.played) - tally_games(after.started));
}

static void expect_replies(Walk *walk, const BookCursor *at, const BookPosition *position, double chance)
{
    const Book *book = walk->frontier->book;
    BookMove moves[BOOK_MAX_MOVES];
    int count = book_moves(book, at, BOOK_MOVES_DISTINCT, moves);
    double games = 0;
    for (int i = 0; i < count; i++)
        games += times_chosen(book, moves[i].node);

    double wanted = floor(FEWEST_REPLY_GAMES + REPLY_GAMES_A_LINE * chance * walk->one_in);
    double lacking = wanted - fmax(games, (double)tally_games(position->started));
    if (lacking > 0) {
        lacking -= (double)pending_games(walk->frontier->pending, symmetric_key_canonical(&at->key, NULL));
        if (lacking > 0)
            ARRAY_ADD(&walk->survey->sites, (GameSite){ walk->line, lacking, true });
        return;
    }
    for (int i = 0; i < count && games > 0; i++)
        follow(walk, at, move_usual_form(&at->key, at->ply, moves[i].cell),
               chance * times_chosen(book, moves[i].node) / games);
}

static bool needs_no_book(const Walk *walk, const BookPosition *position)
{
    if (position->proof != OUTCOME_UNFINISHED && position->proof != outcome_won_by(walk->side))
        return true;
    int score = position->search.score;
    if (score == SCORE_NONE)
        return position->proof != OUTCOME_UNFINISHED;
    score = walk->side == BLACK ? score : -score;
    return score_is_loss(score) || score > SCORE_WIN - SHORT_WIN_PLIES;
}

static void visit(Walk *walk, const BookCursor *at, double chance)
{
    BookPosition position = book_position(walk->frontier->book, at);
    position.ply = at->ply;
    if (chance * walk->one_in < 1 || at->ply >= LAST_PLY || needs_no_book(walk, &position) ||
        frontier_is_finished(walk->frontier, &walk->line))
        return;
    if (book_position_turn(&position) == walk->side)
        answer(walk, at, &position, chance);
    else
        expect_replies(walk, at, &position, chance);
}

/* The rule's own moves are the study's to search. Each that may be played is taken to be as likely as the
 * others. */
// NOLINTNEXTLINE(misc-no-recursion): no deeper than a rule has stones
static void follow_rule(Walk *walk, const OpeningSequence *sequence, const double chances[2])
{
    const Book *book = walk->frontier->book;
    g_autofree RuleView *view = rule_view_create(book, sequence);
    if (!view || !view->restricts) {
        BookCursor at = book_find(book, walk->line.cells, walk->line.count);
        for (walk->side = BLACK; walk->side <= WHITE; walk->side++)
            visit(walk, &at, chances[walk->side]);
        return;
    }
    int mover = walk->line.count % 2;
    int counts[2] = { rule_view_repertoire(view, mover == BLACK),
                      rule_view_repertoire(view, mover == WHITE) };
    for (int i = 0; i < MAX(counts[BLACK], counts[WHITE]); i++) {
        double shares[2] = { i < counts[BLACK] ? chances[BLACK] / counts[BLACK] : 0,
                             i < counts[WHITE] ? chances[WHITE] / counts[WHITE] : 0 };
        if (fmax(shares[BLACK], shares[WHITE]) * walk->one_in < 1)
            continue;
        OpeningSequence next = rule_view_after(view, view->stones.choices[i].move);
        walk->line.cells[walk->line.count++] = view->stones.choices[i].move;
        follow_rule(walk, &next, shares);
        walk->line.count--;
    }
}

static void start_under(Walk *walk, const OpeningRule *rule)
{
    OpeningSequence sequence = rule_view_follow(walk->frontier->book, rule, &walk->line);
    follow_rule(walk, &sequence, (double[]){ 1, 1 });
}

void repertoire_survey(Survey *survey, const Frontier *frontier, const StudyGoals *goals,
                       const MoveList *start)
{
    const StudyMethod *method = frontier->method;
    BookAnswer scratch;
    Walk walk = { survey,
                  frontier,
                  .one_in = goals->repertoire,
                  .nodes = goals->repertoire_nodes ? goals->repertoire_nodes : method->expand_nodes,
                  .line = *start,
                  .scratch = &scratch };
    start_under(&walk, &method->rule);

    /* An engine under a manager is told no opening rule, and would leave the rule's lines at once. */
    OpeningRule unruled;
    if (goals->wide && opening_rule_parse("free", book_manifest(frontier->book)->game, &unruled, NULL) &&
        strcmp(unruled.name, method->rule.name) != 0)
        start_under(&walk, &unruled);
}

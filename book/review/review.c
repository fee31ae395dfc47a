/* Goes through the game backwards, so that what was found later in it helps with the earlier positions. A
 * move's value is that of the next position's best move. */
#include "book/review/review.h"

#include <glib.h>
#include <string.h>

#include "book/model/estimate.h"
#include "book/study/view.h"
#include "engine/notation/openings.h"

typedef struct {
    double value;
    Outcome proof;
    SearchLine line;
} Judgement;

static Judgement judge(const Reviewer *reviewer, const Board *board)
{
    Outcome outcome = board_outcome(board);
    if (outcome != OUTCOME_UNFINISHED)
        return (Judgement){ tally_score(tally_of(outcome)), .proof = outcome };
    engine_set_position(reviewer->engine, board);
    const Analysis *analysis = engine_search(reviewer->engine, (EngineRequest){ .limits = reviewer->limits });
    if (analysis->line_count == 0)
        return (Judgement){ 0.5, .line = { .length = 1, .moves = { CELL_PASS } } };
    const AnalysedLine *best = analysis->lines;
    Judgement judgement = { best->value, .line.length = MIN(best->moves.count, SEARCH_MAX_LINE_LENGTH) };
    memcpy(judgement.line.moves, best->moves.cells, (size_t)judgement.line.length);
    if (best->proved && best->winner == board_turn(board))
        judgement.proof = outcome_won_by(best->winner);
    return judgement;
}

static void take_book_proof(Judgement *judgement, const Book *book, const BookCursor *at,
                            const BookPosition *position)
{
    judgement->proof = position->proof;
    judgement->value = position->estimate.value;
    Cell win = position->proof_move != CELL_NONE ? position->proof_move : book_best_listed_move(book, at);
    if (win != CELL_NONE && position->proof == outcome_won_by(book_position_turn(position)))
        judgement->line = (SearchLine){ .length = 1, .moves = { win } };
}

static void take_book_line(Judgement *judgement, const Book *book, const MoveList *moves)
{
    MoveList best = *moves;
    book_follow_best(book, &best);
    if (best.count == moves->count)
        return;
    judgement->line.length = MIN(best.count - moves->count, SEARCH_MAX_LINE_LENGTH);
    memcpy(judgement->line.moves, best.cells + moves->count, (size_t)judgement->line.length);
}

/* The search comes first all the same: it may prove what the book only estimates, and has a move where the
 * book lists none. */
static void consult_book(Judgement *judgement, const Reviewer *reviewer, const MoveList *moves)
{
    BookCursor at = book_find(reviewer->book, moves->cells, moves->count);
    BookPosition position = book_position(reviewer->book, &at);
    if (position.proof != OUTCOME_UNFINISHED) {
        take_book_proof(judgement, reviewer->book, &at, &position);
    } else if (position.basis == BASIS_ENGINE && estimate_is_of_search(position.estimate) &&
               !estimate_is_outdone_by(position.estimate, reviewer->limits.nodes)) {
        judgement->value = position.estimate.value;
        take_book_line(judgement, reviewer->book, moves);
    }
}

static bool same_move(const MoveList *moves, int ply, Cell other)
{
    SymmetricKey key = symmetric_key_of(moves->cells, ply);
    return move_usual_form(&key, ply, other) == move_usual_form(&key, ply, moves->cells[ply]);
}

static void settle(ReviewedMove *item, const MoveList *moves, int ply, double loss)
{
    item->loss = same_move(moves, ply, item->best_line.moves[0]) ? 0 : CLAMP(loss, 0, 1);
    item->best = item->loss > 0 ? item->best_line.moves[0] : moves->cells[ply];
    if (item->loss == 0)
        item->best_value = item->value;
}

static void review_by_search(Review *review, const Reviewer *reviewer, Board *board)
{
    const MoveList *moves = &review->moves;
    Judgement after = { 0 };
    for (int ply = moves->count; ply >= 0 && !(reviewer->limits.stop && *reviewer->limits.stop); ply--) {
        progress_update(reviewer->progress, (ProgressUpdate){ .task = "reviewing",
                                                              .unit = "moves",
                                                              .done = (uint64_t)(moves->count - ply),
                                                              .total = (uint64_t)moves->count });
        board_setup(board, board->game, moves->cells, ply);
        Judgement before = judge(reviewer, board);
        if (reviewer->book && before.proof == OUTCOME_UNFINISHED)
            consult_book(&before, reviewer, &board->moves);
        if (ply < moves->count) {
            ReviewedMove *item = &review->items[ply];
            Outcome lost = outcome_won_by(colour_other(board_turn(board)));
            *item = (ReviewedMove){ after.value, before.value, .proved_loss = after.proof == lost,
                                    .was_lost = before.proof == lost, .best_line = before.line };
            settle(item, moves, ply, ply % 2 ? after.value - before.value : before.value - after.value);
        }
        after = before;
    }
    board_setup(board, board->game, moves->cells, moves->count);
}

/* A stone of the rule's is worth what its player scores after the swaps and offers. Where the book cannot
 * say, or the opponent chose among offers, it counts as no loss. */
static void review_by_rule(Review *review, const Reviewer *reviewer)
{
    OpeningSequence sequence = opening_sequence_start(reviewer->rule);
    for (int ply = 0; ply < review->moves.count; ply++) {
        g_autofree RuleView *view = rule_view_create(reviewer->book, &sequence);
        if (!view || !view->restricts)
            return;
        ReviewedMove *item = &review->items[ply];
        const Choice *best = rule_view_best(view);
        const Choice *played = rule_view_choice(view, review->moves.cells[ply]);
        if (best && played) {
            item->value = played->value.value;
            item->best_value = best->value.value;
            item->best_line = (SearchLine){ .length = 1, .moves = { best->move } };
        }
        item->proved_loss = false;
        settle(item, &review->moves, ply, best && played ? best->score - played->score : 0);
        sequence = rule_view_after(view, review->moves.cells[ply]);
    }
}

bool review_game(Review *review, const Reviewer *reviewer, Board *board, Error *err)
{
    *review = (Review){ .moves = board->moves };
    review_by_search(review, reviewer, board);
    if (reviewer->limits.stop && *reviewer->limits.stop)
        return error_set(err, "the review was stopped");
    if (reviewer->book && reviewer->rule)
        review_by_rule(review, reviewer);
    for (int ply = review->moves.count - 1; ply >= 0; ply--) {
        ReviewedMove *item = &review->items[ply];
        item->in_book =
            reviewer->book && book_find(reviewer->book, review->moves.cells, ply + 1).node != BOOK_NO_NODE;
        review->left_book = item->in_book ? review->left_book : ply + 1;
        review->first_proved_loss =
            item->proved_loss && !item->was_lost ? ply + 1 : review->first_proved_loss;
    }
    return true;
}

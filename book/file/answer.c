#include "book/file/answer.h"

#include "base/array.h"
#include "book/model/estimate.h"
#include "book/model/orientation.h"

typedef enum { RANK_WINS, RANK_SOLID, RANK_THIN, RANK_LOSES } Rank;

bool book_position_is_solid(const BookPosition *position)
{
    return position_is_judged(position) || position_distinct_games(position) >= BOOK_SOLID_GAMES;
}

static double value_for(Colour colour, double black_value)
{
    return colour == BLACK ? black_value : 1 - black_value;
}

static Rank rank_of(const BookPosition *after)
{
    if (after->proof != OUTCOME_UNFINISHED)
        return after->proof == outcome_won_by(book_position_turn(after)) ? RANK_LOSES : RANK_WINS;
    return book_position_is_solid(after) ? RANK_SOLID : RANK_THIN;
}

static int compare_moves(const void *first, const void *second)
{
    const BookAnswerMove *a_move = first, *b_move = second;
    const BookPosition *a = &a_move->position, *b = &b_move->position;
    if (rank_of(a) != rank_of(b))
        return (int)rank_of(a) - (int)rank_of(b);
    if (rank_of(a) == RANK_LOSES && a->proof_nodes != b->proof_nodes)
        return a->proof_nodes > b->proof_nodes ? -1 : 1;
    double a_value = value_for(colour_other(book_position_turn(a)), a->estimate.value);
    double b_value = value_for(colour_other(book_position_turn(b)), b->estimate.value);
    uint64_t a_games = tally_games(book_position_tally(a));
    uint64_t b_games = tally_games(book_position_tally(b));
    if (a_games != b_games && (rank_of(a) == RANK_THIN || a_value == b_value))
        return a_games > b_games ? -1 : 1;
    if (a_value != b_value)
        return a_value > b_value ? -1 : 1;
    if (a_move->key != b_move->key)
        return a_move->key < b_move->key ? -1 : 1;
    return a_move->cell - b_move->cell;
}

void book_answer_sort(BookAnswer *answer, const SymmetricKey *key, int ply)
{
    for (int i = 0; i < answer->move_count; i++) {
        SymmetricKey after = symmetric_key_after(key, ply, answer->moves[i].cell);
        answer->moves[i].key = symmetric_key_canonical(&after, NULL);
    }
    array_sort(answer->moves, (size_t)answer->move_count, sizeof answer->moves[0], compare_moves);
}

void book_answer(const Book *book, const BookCursor *at, BookAnswer *answer)
{
    BookMove moves[BOOK_MAX_MOVES];
    answer->found = at->node != BOOK_NO_NODE;
    answer->position = book_position(book, at);
    answer->move_count = book_moves(book, at, BOOK_MOVES_ALL, moves);
    for (int i = 0; i < answer->move_count; i++) {
        BookPosition after = book_node_position(book, moves[i].node);
        after.comment = NULL;
        after.outside_move = after.proof_move = CELL_NONE;
        answer->moves[i] = (BookAnswerMove){ moves[i].cell, .position = after };
    }
    book_answer_sort(answer, &at->key, at->ply);
}

static bool is_judged(const BookAnswer *answer, const BookAnswerMove *move)
{
    return position_is_searched(&answer->position) ? position_is_judged(&move->position)
                                                   : book_position_is_solid(&move->position);
}

/* NULL if no move is judged. */
static const BookAnswerMove *best_judged_move(const BookAnswer *answer)
{
    for (int i = 0; i < answer->move_count; i++)
        if (is_judged(answer, &answer->moves[i]))
            return &answer->moves[i];
    return NULL;
}

bool book_answer_lists_outside_move(const BookAnswer *answer)
{
    for (int i = 0; i < answer->move_count; i++)
        if (answer->moves[i].cell == answer->position.outside_move)
            return is_judged(answer, &answer->moves[i]);
    return false;
}

/* A line that was only laid down, such as the way to the one opening studied, is no advice. */
static bool choice_was_weighed(const BookAnswer *answer)
{
    if (answer->position.expanded || tally_games(answer->position.played) >= BOOK_SOLID_GAMES)
        return true;
    for (int i = 1; i < answer->move_count; i++) {
        const BookPosition *other = &answer->moves[i].position;
        if (rank_of(other) == RANK_SOLID && other->estimate.value != answer->moves[0].position.estimate.value)
            return true;
    }
    return false;
}

Cell book_answer_best_move(const BookAnswer *answer)
{
    const BookPosition *position = &answer->position;
    Colour mover = book_position_turn(position);
    const BookAnswerMove *best = best_judged_move(answer);
    if (position->proof_move != CELL_NONE)
        return position->proof_move;
    if (best && rank_of(&best->position) == RANK_WINS)
        return best->cell;
    if (position->proof != OUTCOME_UNFINISHED)
        return CELL_NONE;

    if (best && (rank_of(&best->position) != RANK_SOLID || !choice_was_weighed(answer)))
        best = NULL;
    if (position->outside_move == CELL_NONE || book_answer_lists_outside_move(answer))
        return best ? best->cell : (Cell)CELL_NONE;
    double outside_value = value_for(mover, estimate_search(position->outside).value);
    return best && value_for(mover, best->position.estimate.value) >= outside_value ? best->cell
                                                                                    : position->outside_move;
}

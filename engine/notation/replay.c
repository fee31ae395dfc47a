#include "engine/notation/replay.h"

#include <string.h>

#include "engine/notation/label.h"
#include "engine/notation/moves.h"
#include "engine/notation/openings.h"
#include "engine/notation/stones.h"
#include "engine/notation/typed.h"

static bool is_foul(Legality legality)
{
    return legality == MOVE_OVERLINE || legality == MOVE_DOUBLE_FOUR || legality == MOVE_DOUBLE_THREE;
}

const char *replay_ending(const Board *board)
{
    Outcome outcome = board_outcome(board);
    if (outcome == OUTCOME_UNFINISHED)
        return NULL;
    if (outcome == OUTCOME_DRAW)
        return board->stone_count == BOARD_POINTS ? "drawn on a full board" : "drawn by two passes";
    if (outcome == OUTCOME_BLACK_WINS)
        return "Black wins with five";
    return board_turn(board) == WHITE ? "White wins, as Black's move is forbidden" : "White wins with five";
}

bool replay_check_unfinished(const Board *board, Error *err)
{
    const char *ending = replay_ending(board);
    if (!ending)
        return true;
    return error_set(err, "the game ended at move %d, %s: %s", board->moves.count,
                     cell_text(board->moves.cells[board->moves.count - 1]).text, ending);
}

bool replay_move(Board *board, Cell cell, Error *err)
{
    int number = board->moves.count + 1;
    Legality legality = board_legality(board, cell);
    if (legality == MOVE_LEGAL || is_foul(legality)) {
        board_play(board, cell);
        return true;
    }
    if (legality == MOVE_OFF_BOARD)
        return error_set(err, "move %d is off the board", number);

    Error ending;
    const char *cause = replay_check_unfinished(board, &ending) ? legality_text(legality) : ending.message;
    return error_set(err, "move %d: cannot play %s: %s", number, cell_text(cell).text, cause);
}

bool replay_moves(Board *board, GameKind game, const Cell *cells, int count, Error *err)
{
    board_init(board, game);
    for (int i = 0; i < count; i++)
        if (!replay_move(board, cells[i], err))
            return false;
    return true;
}

bool replay_puzzle(Board *board, GameKind game, const MoveList *moves, int *lapsed, Error *err)
{
    board_init(board, game);
    int first_lapsed = 0;
    for (int i = 0; i < moves->count; i++) {
        Legality legality = board_legality(board, moves->cells[i]);
        if (!replay_move(board, moves->cells[i], err))
            return false;
        if (i + 1 == moves->count || (legality != MOVE_DOUBLE_THREE && legality != MOVE_DOUBLE_FOUR))
            continue;
        first_lapsed = first_lapsed ? first_lapsed : i + 1;
        Cell reply = moves->cells[++i];
        if (reply != CELL_PASS && !(cell_on_board(reply) && board_stone(board, reply) == EMPTY))
            return error_set(err, "move %d: cannot play %s: %s", i + 1, cell_text(reply).text,
                             legality_text(cell_on_board(reply) ? MOVE_OCCUPIED : MOVE_OFF_BOARD));
        board_play(board, reply);
    }
    if (lapsed)
        *lapsed = first_lapsed;
    return true;
}

static bool has_digit(const char *text)
{
    for (uint32_t character = typed_next(&text); character; character = typed_next(&text))
        if (typed_is_digit(character))
            return true;
    return false;
}

/* As in "D4 Kagetsu" or "花月 (D4)". NULL unless every word names the same opening. */
static const Opening *opening_of_words(const char *text)
{
    const Opening *named = NULL;
    for (Excerpt word; typed_take_word(&text, " ,;:/-()\"", &word);) {
        const Opening *opening = opening_find(word.text);
        if (!opening || (named && opening != named))
            return NULL;
        named = opening;
    }
    return named;
}

bool position_spell(const char *text, MoveList *moves, Error *err)
{
    const Opening *opening = opening_find(text);
    if (stones_are_listed(text))
        return stones_parse(text, moves, err);
    if (!opening && (labelled_moves_parse(text, moves) || moves_parse(text, moves, err)))
        return true;
    if (!opening)
        opening = opening_of_words(text);
    if (opening) {
        moves->count = OPENING_PLIES;
        memcpy(moves->cells, opening->cells, sizeof opening->cells);
        return true;
    }
    if (moves->count > 0 || has_digit(text))
        return false;

    Excerpt shown = typed_excerpt_of(text);
    opening = opening_suggest(text);
    if (opening)
        return error_set(err, "no opening is called '%s'; did you mean %s (%s, %s, %s)?", shown.text,
                         opening->code, opening->romaji, opening->pinyin, opening->kanji);
    return error_set(err, "'%s' is neither moves such as h8i9j10 nor an opening such as D4 or Kagetsu",
                     shown.text);
}

bool position_parse(const char *text, GameKind game, Board *board, Error *err)
{
    MoveList moves;
    return position_spell(text, &moves, err) && replay_moves(board, game, moves.cells, moves.count, err);
}

bool position_parse_unfinished(const char *text, GameKind game, Board *board, Error *err)
{
    return position_parse(text, game, board, err) && replay_check_unfinished(board, err);
}

bool puzzle_parse(const char *text, GameKind game, Board *board, int *lapsed, Error *err)
{
    MoveList moves;
    return position_spell(text, &moves, err) && replay_puzzle(board, game, &moves, lapsed, err);
}

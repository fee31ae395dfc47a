#include "engine/notation/stones.h"

#include <glib.h>
#include <string.h>

#include "engine/notation/moves.h"
#include "engine/notation/replay.h"

#define PART "(?i)\\b(black|white|turn|to[ -]move)\\s*[:=]"

bool stones_are_listed(const char *text)
{
    return strpbrk(text, ":=") &&
           g_regex_match_simple(
               "(?i)^[\\s\"]*(black|white|turn|to[ -]move)\\s*[:=]\\s*([a-z]\\d|black|white|[;,])", text,
               G_REGEX_RAW, 0);
}

static Colour colour_named(const char *word)
{
    return g_ascii_tolower(*word) == 'b' ? BLACK : g_ascii_tolower(*word) == 'w' ? WHITE : EMPTY;
}

static bool read_parts(const char *text, MoveList stones[2], Colour *turn, Error *err)
{
    g_auto(GStrv) parts = g_regex_split_simple(PART, text, G_REGEX_RAW, 0);
    for (char **part = parts + 1; part[0] && part[1]; part += 2) {
        Colour colour = colour_named(part[0]);
        if (colour == EMPTY) {
            *turn = colour_named(g_strchug(part[1]));
            if (*turn == EMPTY)
                return error_set(err, "the side to move must be black or white");
        } else if (stones[colour].count > 0) {
            return error_set(err, "%s's stones are given twice", colour_name(colour));
        } else if (!moves_parse(part[1], &stones[colour], err)) {
            return error_context(err, "%s's stones", colour_name(colour));
        }
    }
    int lead = stones[BLACK].count - stones[WHITE].count;
    if (stones[BLACK].count + stones[WHITE].count > BOARD_POINTS)
        return error_set(err, "there are more stones than points");
    if (*turn == EMPTY && lead != 0 && lead != 1)
        return error_set(
            err, "the numbers of stones do not show who is to move; add 'turn: black' or 'turn: white'");
    *turn = *turn == EMPTY ? (Colour)lead : *turn;
    return true;
}

static MoveList interleaved(const MoveList stones[2], int first_black, Colour turn)
{
    MoveList moves = { 0 };
    int next[2] = { 0, 0 };
    while (next[BLACK] < stones[BLACK].count || next[WHITE] < stones[WHITE].count ||
           moves.count % 2 != (int)turn) {
        Colour side = moves.count % 2 ? WHITE : BLACK;
        const MoveList *own = &stones[side];
        moves.cells[moves.count++] =
            next[side] < own->count
                ? own->cells[(next[side]++ + (side == BLACK ? first_black : 0)) % own->count]
                : (Cell)CELL_PASS;
    }
    return moves;
}

bool stones_parse(const char *text, MoveList *moves, Error *err)
{
    MoveList stones[2] = { 0 };
    Colour turn = EMPTY;
    moves->count = 0;
    if (!read_parts(text, stones, &turn, err))
        return false;
    g_autofree Board *board = g_new(Board, 1);
    for (int may_lapse = 0; may_lapse <= 1; may_lapse++) {
        for (int first = 0; first < stones[BLACK].count; first++) {
            int lapsed = 0;
            *moves = interleaved(stones, first, turn);
            if (replay_puzzle(board, GAME_RENJU, moves, &lapsed, NULL) && !replay_ending(board) &&
                (may_lapse || !lapsed))
                return true;
        }
    }
    *moves = interleaved(stones, 0, turn);
    return true;
}

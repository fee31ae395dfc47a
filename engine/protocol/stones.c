#include "engine/protocol/stones.h"

#include "engine/protocol/words.h"

enum { FIELD_OWN = 1, FIELD_DEAD = 3, FIRST_PASS_PLY = 3 };

bool stone_list_read(StoneList *stones, const char *line, Error *err)
{
    const char *text = line;
    Cell cell = CELL_NONE;
    int64_t field = 0;
    if (!protocol_scan_point(&text, &cell) || !protocol_scan_comma(&text) ||
        !protocol_scan_integer(&text, &field) || *text || field < FIELD_OWN || field > FIELD_DEAD)
        return error_set(err, "'%.40s' is not x,y,field with a field from 1 to 3", line);
    if (cell == CELL_NONE)
        return error_set(err, "'%.40s' is off the board", line);
    if (cell != CELL_PASS && cell_set_has(&stones->taken, cell))
        return error_set(err, "'%.40s' is on a point already taken", line);
    if (stones->count == BOARD_POINTS)
        return error_set(err, "a position has at most %d moves", BOARD_POINTS);

    if (cell != CELL_PASS)
        cell_set_add(&stones->taken, cell);
    if (field != FIELD_DEAD) {
        stones->cells[stones->count] = cell;
        stones->own[stones->count++] = field == FIELD_OWN;
    } else if (cell != CELL_PASS) {
        cell_set_add(&stones->dead, cell);
    }
    return true;
}

bool stone_list_add(StoneList *stones, Cell cell, Error *err)
{
    if (cell_set_has(&stones->taken, cell))
        return error_set(err, "%s is listed twice", protocol_point_text(cell).text);
    if (stones->count == BOARD_POINTS)
        return error_set(err, "a list has at most %d points", BOARD_POINTS);
    cell_set_add(&stones->taken, cell);
    stones->cells[stones->count++] = cell;
    return true;
}

/* In playing order the first stone is Black's, even after a pass. A list that would need several
 * passes, and whose counts need none, is not in playing order. */
static Colour own_colour(const StoneList *stones, GameKind game)
{
    int lead = 0; /* of the opponent, in stones */
    int passes = 0;
    for (int i = 0; i < stones->count; i++) {
        lead += stones->own[i] ? -1 : 1;
        passes += stones->own[i] == (i + 1 == stones->count || stones->own[i + 1]);
    }
    bool in_order = game == GAME_RENJU && passes <= 1 && stones->count >= FIRST_PASS_PLY;
    if (!in_order && (lead == 0 || lead == 1))
        return lead == 0 ? BLACK : WHITE;
    return stones->own[0] ? BLACK : WHITE;
}

MoveList stone_list_moves(const StoneList *stones, GameKind game)
{
    Colour own = own_colour(stones, game);
    MoveList moves = { 0 };
    int next[2] = { 0, 0 }; /* where to look for each colour's next stone */
    for (int placed = 0; placed < stones->count || moves.count % 2 != (int)own;) {
        Colour turn = moves.count % 2 ? WHITE : BLACK;
        while (next[turn] < stones->count && stones->own[next[turn]] != (turn == own))
            next[turn]++;
        bool has_stone = next[turn] < stones->count;
        moves.cells[moves.count++] = has_stone ? stones->cells[next[turn]++] : (Cell)CELL_PASS;
        placed += has_stone;
    }
    return moves;
}

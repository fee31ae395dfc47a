#include "engine/solve/finish.h"

/* The points where the side to move finishes with one stone. */
typedef struct {
    CellSet wins, traps;
} Forks;

static int open_four_direction(const Board *board, Colour colour, Cell cell)
{
    for (int direction = 0; direction < DIRECTIONS; direction++)
        if (board_shape(board, colour, cell, direction) == SHAPE_OPEN_FOUR)
            return direction;
    return -1;
}

/* Whether the side to move makes a four here that cannot be blocked, and of what kind. */
static Finish final_four(Board *board, Cell cell)
{
    Colour attacker = board_turn(board);
    Threat threat = board_threat(board, attacker, cell);
    if (threat == THREAT_FIVE)
        return FINISH_FIVE;
    if (threat == THREAT_OPEN_FOUR)
        return open_four_direction(board, attacker, cell) >= 0 ? FINISH_OPEN_FOUR : FINISH_DOUBLE_FOUR;
    Cell block = cell_set_first(board_completions(board, attacker, cell));
    if (block == CELL_NONE)
        return FINISH_NONE;

    board_play(board, cell);
    bool trapped = !board_allows(board, colour_other(attacker), block);
    board_undo(board);
    return trapped ? FINISH_TRAP : FINISH_NONE;
}

static bool can_make_open_four(const Board *board)
{
    Colour attacker = board_turn(board);
    CellSet cells = board_threat_cells(board, attacker, THREAT_OPEN_FOUR);
    CellSet fives = board_threat_cells(board, colour_other(attacker), THREAT_FIVE);
    CELL_SET_FOR_EACH (cell, cells)
        if (board_allows(board, attacker, cell) && cell_set_count(fives) == cell_set_has(&fives, cell))
            return true;
    return false;
}

static bool four_three_wins(Board *board, Cell cell)
{
    Cell block = cell_set_first(board_completions(board, board_turn(board), cell));
    board_play(board, cell);
    board_play(board, block);
    bool wins = can_make_open_four(board);
    board_undo(board);
    board_undo(board);
    return wins;
}

static bool is_double_three(const Board *board, Colour colour, Cell cell)
{
    return board_threat(board, colour, cell) == THREAT_DOUBLE_THREE &&
           (colour == WHITE || board->game == GAME_FREESTYLE);
}

static Forks forks_among(Board *board, CellSet cells)
{
    Colour attacker = board_turn(board);
    bool has_counter_four = cell_set_any(board_four_cells(board, colour_other(attacker)));
    Forks forks = { 0 };
    CELL_SET_FOR_EACH (cell, cell_set_intersection(cells, board_empty_cells(board))) {
        if (!board_allows(board, attacker, cell))
            continue;
        Finish four = final_four(board, cell);
        if (four == FINISH_TRAP)
            cell_set_add(&forks.traps, cell);
        else if (four == FINISH_DOUBLE_FOUR ||
                 (is_double_three(board, attacker, cell) && !has_counter_four) ||
                 (board_threat(board, attacker, cell) == THREAT_FOUR_THREE && four_three_wins(board, cell)))
            cell_set_add(&forks.wins, cell);
    }
    return forks;
}

/* The defender is to move. His fours only put the question off, so they do not count as replies. */
static Finish double_threat(Board *board)
{
    Colour defender = board_turn(board);
    board_play(board, CELL_PASS);
    Forks forks = forks_among(board, cell_set_whole_board());
    board_undo(board);
    CellSet all = cell_set_union(forks.wins, forks.traps);
    if (cell_set_count(all) < 2)
        return FINISH_NONE;

    bool wins_suffice = true;
    bool traps_suffice = true;
    CELL_SET_FOR_EACH (reply, cell_set_without(board_empty_cells(board), board_four_cells(board, defender))) {
        if (!board_allows(board, defender, reply))
            continue;
        board_play(board, reply);
        Forks left = forks_among(board, all);
        board_undo(board);
        CellSet still = cell_set_union(left.wins, left.traps);
        if (!cell_set_any(still))
            return FINISH_NONE;
        wins_suffice &= cell_set_any(cell_set_intersection(still, forks.wins));
        traps_suffice &= cell_set_any(cell_set_intersection(still, forks.traps));
    }
    return wins_suffice ? FINISH_TWO_WINS : traps_suffice ? FINISH_TWO_TRAPS : FINISH_WIN_AND_TRAP;
}

/* What the winner's moves so far have made. */
typedef struct {
    int ply_of[CELL_SLOTS];     /* from 1; 0 for stones that were there before */
    Finish made_at[CELL_SLOTS]; /* a four-three, a double three, or FINISH_NONE */
    Finish double_threat;       /* of the last move that was free to be quiet */
} Story;

/* An open four is named after the move that made its three. */
static Finish name_open_four(const Board *board, const Story *story, Cell four)
{
    Colour winner = board_turn(board);
    int direction = open_four_direction(board, winner, four);
    Cell newest = four;
    for (int way = -1; way <= 1; way += 2)
        for (Cell cell = cell_along(four, direction, way);
             cell != CELL_NONE && board_stone(board, cell) == winner; cell = cell_along(cell, direction, way))
            newest = story->ply_of[cell] > story->ply_of[newest] ? cell : newest;
    return story->made_at[newest] != FINISH_NONE ? story->made_at[newest] : FINISH_OPEN_FOUR;
}

/* Plays the winner's move. Returns the finish, if this move is it. */
static Finish story_play(Story *story, Board *board, Cell move)
{
    Colour winner = board_turn(board);
    Threat threat = board_threat(board, winner, move);
    Finish finish = final_four(board, move);
    if (finish == FINISH_OPEN_FOUR)
        finish = name_open_four(board, story, move);
    if (threat == THREAT_FOUR_THREE)
        story->made_at[move] = FINISH_FOUR_THREE;
    if (is_double_three(board, winner, move))
        story->made_at[move] = FINISH_DOUBLE_THREE;
    bool forced = board_has_threat(board, colour_other(winner), THREAT_FIVE);

    board_play(board, move);
    story->ply_of[move] = board->moves.count;
    if (threat < THREAT_FOUR && story->made_at[move] == FINISH_NONE) {
        Finish found = double_threat(board);
        story->double_threat = forced && found == FINISH_NONE ? story->double_threat : found;
    }
    return finish;
}

Finish finish_of_line(Board *board, Colour winner, const Cell *cells, int count)
{
    Story story = { 0 };
    Finish finish = FINISH_NONE;
    int played = 0;
    for (; played < count && finish == FINISH_NONE; played++) {
        if (board_turn(board) == winner && cells[played] != CELL_PASS)
            finish = story_play(&story, board, cells[played]);
        else
            board_play(board, cells[played]);
    }
    while (played-- > 0)
        board_undo(board);
    return finish != FINISH_NONE && story.double_threat != FINISH_NONE ? story.double_threat : finish;
}

void finish_trim(MoveList *line)
{
    if (line->count > 2 && line->cells[line->count - 2] == CELL_PASS)
        line->count -= 2;
}

const char *finish_name(Finish finish)
{
    static const char *const NAMES[] = {
        [FINISH_NONE] = "",
        [FINISH_FIVE] = "five",
        [FINISH_OPEN_FOUR] = "open four",
        [FINISH_FOUR_THREE] = "four-three",
        [FINISH_DOUBLE_THREE] = "double three",
        [FINISH_DOUBLE_FOUR] = "double four",
        [FINISH_TRAP] = "forbidden-point trap",
        [FINISH_TWO_WINS] = "two wins at once",
        [FINISH_TWO_TRAPS] = "two traps at once",
        [FINISH_WIN_AND_TRAP] = "a win and a trap",
    };
    return NAMES[finish];
}

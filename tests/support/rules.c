#include "tests/support/rules.h"

Cell test_cell(const char *text)
{
    Cell cell = CELL_NONE;
    cr_assert(cell_parse(text, &cell), "%s", text);
    return cell;
}

MoveList test_moves(const char *text)
{
    MoveList moves = { 0 };
    Error err;
    if (strcmp(text, "-") != 0)
        assert_ok(moves_parse(text, &moves, &err), err);
    return moves;
}

MoveList test_stones(const char *black, const char *white, Colour turn)
{
    MoveList stones[2] = { test_moves(black), test_moves(white) };
    int rounds = stones[BLACK].count > stones[WHITE].count ? stones[BLACK].count : stones[WHITE].count;
    MoveList moves = { .count = 2 * rounds + (turn == WHITE) };
    for (int ply = moves.count - 1; ply >= 0; ply--) {
        MoveList *own = &stones[ply % 2];
        moves.cells[ply] = own->count > 0 ? own->cells[--own->count] : (Cell)CELL_PASS;
    }
    return moves;
}

Referee test_referee_of(const Board *board)
{
    Referee referee;
    referee_init(&referee, board->game);
    for (int i = 0; i < board->moves.count; i++)
        if (board->moves.cells[i] != CELL_PASS)
            referee.stones[board->moves.cells[i]] = (uint8_t)(i % 2);
    referee.turn = board_turn(board);
    referee.move_count = board->moves.count;
    referee.stone_count = board->stone_count;
    referee.just_passed = board_recent_move(board, 1) == CELL_PASS;
    return referee;
}

bool test_next_row(char **rest, const char **columns, int count)
{
    char *row = strsep(rest, "\n");
    if (!row || !*row)
        return false;
    for (int i = 0; i < count; i++) {
        columns[i] = strsep(&row, "\t");
        cr_assert_not_null(columns[i]);
    }
    return true;
}

Cell test_random_cell(Random *random, const Board *board, Cell corner, int side)
{
    Cell cells[BOARD_POINTS];
    int count = 0;
    for (int y = cell_y(corner); y < cell_y(corner) + side; y++)
        for (int x = cell_x(corner); x < cell_x(corner) + side; x++)
            if (board_stone(board, cell_at(x, y)) == EMPTY)
                cells[count++] = cell_at(x, y);
    return count > 0 ? cells[random_int(random, count)] : (Cell)CELL_NONE;
}

void test_crowded_position(Random *random, Board *board, GameKind game, int plies, int side)
{
    int x = random_int(random, BOARD_SIZE - side + 1);
    Cell corner = cell_at(x, random_int(random, BOARD_SIZE - side + 1));
    int scatter[2];
    scatter[BLACK] = random_int(random, 4);
    scatter[WHITE] = random_int(random, 8);
    board_init(board, game);
    for (int tries = 0; board->moves.count < plies && tries < 10 * plies; tries++) {
        Colour turn = board_turn(board);
        Cell cell = random_int(random, 10) < scatter[turn] ? test_random_cell(random, board, 0, BOARD_SIZE)
                                                           : test_random_cell(random, board, corner, side);
        if (board_legality(board, cell) == MOVE_LEGAL && board_threat(board, turn, cell) < THREAT_FOUR)
            board_play(board, cell);
    }
}

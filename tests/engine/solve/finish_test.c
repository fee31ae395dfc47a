#include "base/array.h"
#include "engine/solve/finish.h"
#include "tests/support/rules.h"

static const struct {
    const char *black, *white;
    Colour winner; /* who is to move */
    const char *line, *name;
} FINISHES[] = {
    { "h8 h9 h10 h11", "h7", BLACK, "h12", "five" },
    { "h8 h9 h10", "a1", BLACK, "h11", "open four" },
    { "e8 f8 g8 h9 h10", "d8", BLACK, "h8 i8 h11 h12 h7", "four-three" },
    { "e8 f8 g8 h9 h10", "d8", BLACK, "h8 i8", "" },
    { "a1", "f8 g8 h9 h10", WHITE, "h8 i8 h11", "double three" },
    { "d8 h12", "e8 f8 g8 h9 h10 h11", WHITE, "h8 i8 h7", "double four" },
    { "a1", "e8 g8 i8 k8", WHITE, "h8", "double four" },
    { "f7 h7 f6 h8 g2", "g4 g5 g6", WHITE, "g3", "forbidden-point trap" },
    /* h8 makes a closed three on the row and another on the column. Each crosses an open two. */
    { "f8 g8 h6 h7 j5 j6 e10 f10", "e8 h5", BLACK, "h8 j8 h10 h9 g10", "two wins at once" },
    /* With one of the twos gone, it is an ordinary threat. */
    { "f8 g8 h6 h7 e10 f10", "e8 h5", BLACK, "h8 j8 h10 h9 g10", "four-three" },
    /* The same closed threes for White, each aimed at a double three of Black's. */
    { "e8 h5 j6 j7 k9 l10 g11 f12 i11 j12", "f8 g8 h6 h7", WHITE, "h8 i8 h9", "two traps at once" },
    /* And here one at a two, and one at a double three. */
    { "e8 h5 f10 g10 i11 j12", "f8 g8 h6 h7 j5 j6", WHITE, "h8 j8 h9", "a win and a trap" },
};

Test(finish, each_is_named)
{
    static Board board;
    for (size_t i = 0; i < COUNT_OF(FINISHES); i++) {
        MoveList moves = test_stones(FINISHES[i].black, FINISHES[i].white, FINISHES[i].winner);
        board_setup(&board, GAME_RENJU, moves.cells, moves.count);
        MoveList line = test_moves(FINISHES[i].line);
        Finish finish = finish_of_line(&board, FINISHES[i].winner, line.cells, line.count);
        cr_expect_str_eq(finish_name(finish), FINISHES[i].name, "%s gives '%s'", FINISHES[i].line,
                         finish_name(finish));
        cr_expect_eq(board.moves.count, moves.count);
    }
}

#include "engine/notation/moves.h"

#include "base/array.h"
#include "base/random.h"
#include "engine/notation/diagram.h"
#include "engine/notation/openings.h"
#include "engine/notation/replay.h"
#include "tests/support/support.h"

/* Black's h10 is then a double three. */
#define BEFORE_FOUL "h8a1h9a3i10a5j10a7"

static Board *new_board(void)
{
    static Board board;
    return &board;
}

static const char *spelt(const char *text)
{
    MoveList moves;
    Error err;
    return test_format("%s", moves_parse(text, &moves, &err) ? moves_text(moves.cells, moves.count).text
                                                             : err.message);
}

static const char *played(const char *text, GameKind game)
{
    Board *board = new_board();
    Error err;
    return test_format("%s", position_parse(text, game, board, &err)
                                 ? moves_text(board->moves.cells, board->moves.count).text
                                 : err.message);
}

Test(notation, a1_is_bottom_left)
{
    Cell cell = CELL_NONE;
    cr_assert(cell_parse("J10", &cell) && cell == cell_at(9, 9));
    cr_assert(cell_parse("b1", &cell) && cell == cell_at(1, 0));
    cr_assert(!cell_parse("h8i9", &cell) && !cell_parse("", &cell) && !cell_parse("p1", &cell));
    cr_assert_str_eq(test_format("%s", cell_text(CELL_NONE).text), "none");
}

Test(notation, typed_forms_read_alike)
{
    static const char *const FORMS[] = {
        "h8i9j10",         "H8, I9, J10",        " h8;i9;j10; ",
        "1.h8 2.i9 3.j10", "1. h8 i9 2. j10",    "1) H8 2) I9 3) J10",
        "1 h8 2 i9 3 j10", "Ｈ８，Ｉ９、ｊ１０", "\xEF\xBB\xBFh8\ti9\u3000j10\r\n",
        "h8-i9-j10",       "h8 → i9 -> j10",     "[\"h8\", \"i9\", \"j10\"]",
        "h8.i9.j10.",      "h08 i09 j10",        "1.h8 2.i9 3.j10.",
    };
    for (size_t i = 0; i < COUNT_OF(FORMS); i++)
        cr_assert_str_eq(spelt(FORMS[i]), "h8i9j10", "%s: %s", FORMS[i], spelt(FORMS[i]));
    cr_assert_str_eq(spelt("h8 i9 j10 PASS g7 --"), "h8i9j10passg7pass");
}

Test(notation, errors_name_the_move)
{
    assert_contains(spelt("h8 i9 p3"), "move 3: 'p3' is off the board");
    assert_contains(spelt("h8i16"), "move 2: 'i16' is off");
    assert_contains(spelt("h0"), "'h0' is off");
    assert_contains(spelt("h8 oops j10"), "move 2: 'oops' is not a point");
    assert_contains(spelt("h1 0 i9"), "move 2: '0' is not a point");
    assert_contains(spelt("1.h82.i9"), "'h82' is off");
    assert_contains(spelt("1.h12.i9"), "put a space before each number");
    assert_contains(spelt("h8 \x1B[2J"), "'?'");
}

Test(notation, any_list_survives_being_written)
{
    Random random = random_seeded(1);
    for (int round = 0; round < 200; round++) {
        MoveList moves = { .count = round == 0 ? MAX_PLIES : random_int(&random, 40) };
        for (int i = 0; i < moves.count; i++)
            moves.cells[i] = round == 0 || random_int(&random, 20) == 0
                                 ? (Cell)CELL_PASS
                                 : cell_at(random_int(&random, 15), random_int(&random, 15));
        MovesText text =
            round % 2 ? moves_text(moves.cells, moves.count) : moves_text_spaced(moves.cells, moves.count);
        MoveList again;
        Error err;
        assert_ok(moves_parse(text.text, &again, &err), err);
        cr_assert(again.count == moves.count && memcmp(again.cells, moves.cells, (size_t)moves.count) == 0);
        if (round == 0)
            assert_contains(spelt(test_format("%s h8", text.text)), "more than 452 moves");
    }
}

Test(notation, openings_answer_to_every_name)
{
    for (int i = 0; i < OPENING_COUNT; i++) {
        const Opening *opening = &OPENINGS[i];
        const char *names[] = { opening->code, opening->romaji, opening->pinyin, opening->kanji,
                                opening->chinese };
        for (size_t n = 0; n < COUNT_OF(names); n++)
            cr_assert_eq(opening_find(names[n]), opening, "%s", names[n]);
    }
    static const char *const NAMES[][2] = {
        { "4d", "D4" },      { "13I", "I13" },         { "Ｄ１１", "D11" }, { "MYŌJŌ", "I10" },
        { "hua yue", "D4" }, { "xiyue", "D2" },        { "xiayue", "I2" },  { "殘月", "D5" },
        { "明月", "I12" },   { "Yu\u0304sei", "D13" },
    };
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        cr_assert_str_eq(opening_find(NAMES[i][0])->code, NAMES[i][1]);
    cr_assert(!opening_find("D14") && !opening_find("") && !opening_find("d1 3") && !opening_find("h8"));
}

Test(notation, every_start_in_the_central_squares_is_one_opening)
{
    int found[OPENING_COUNT] = { 0 };
    for (int second = 0; second < 9; second++) {
        for (int third = 0; third < 25; third++) {
            Cell cells[] = { CELL_CENTRE, cell_at(6 + second % 3, 6 + second / 3),
                             cell_at(5 + third % 5, 5 + third / 5) };
            int symmetry = -1;
            const Opening *opening = opening_recognise(cells, 3, &symmetry);
            bool distinct = cells[1] != cells[0] && cells[2] != cells[0] && cells[2] != cells[1];
            cr_assert_eq(opening != NULL, distinct);
            if (!opening)
                continue;
            found[opening - OPENINGS]++;
            cr_assert_eq(symmetry_apply(symmetry, cells[2]), opening->cells[2]);
        }
    }
    for (int i = 0; i < OPENING_COUNT; i++)
        cr_assert(found[i] == 4 || found[i] == 8);
}

Test(notation, the_usual_form_of_an_opening_is_its_own)
{
    for (int i = 0; i < OPENING_COUNT; i++) {
        for (int ply = 0; ply < OPENING_PLIES; ply++) {
            SymmetricKey key = symmetric_key_of(OPENINGS[i].cells, ply);
            Cell lowest = symmetric_key_representative(&key, OPENINGS[i].cells[ply]);
            cr_assert_eq(move_usual_form(&key, ply, lowest), OPENINGS[i].cells[ply]);
        }
    }
}

Test(notation, a_lone_code_is_an_opening_and_otherwise_a_point)
{
    cr_assert_str_eq(played("i7", GAME_RENJU), "h8i9i7");
    cr_assert_str_eq(played("d4 e5", GAME_RENJU), "d4e5");
    cr_assert_str_eq(played("1.d4", GAME_RENJU), "d4");
    cr_assert_str_eq(played("d14", GAME_RENJU), "d14");
    cr_assert_str_eq(played("", GAME_RENJU), "");
    assert_contains(played("kagetzu", GAME_RENJU), "did you mean D4");
    assert_contains(played("ruixin", GAME_RENJU), "did you mean D11");
}

Test(notation, replay_follows_the_rules)
{
    assert_contains(played("h8i9h8", GAME_RENJU), "move 3: cannot play h8: the point is occupied");
    assert_contains(played("h8 pass", GAME_RENJU), "move 2: cannot play pass");
    assert_contains(played("h8a1h9a3h10a5h11a7h12b2", GAME_RENJU),
                    "move 10: cannot play b2: the game ended at move 9");
    assert_contains(played(BEFORE_FOUL "h10b2", GAME_RENJU), "forbidden");
    cr_assert_str_eq(played(BEFORE_FOUL "h10b2", GAME_FREESTYLE), BEFORE_FOUL "h10b2");

    Error err;
    cr_assert(position_parse(BEFORE_FOUL "h10", GAME_RENJU, new_board(), &err));
    cr_assert(!position_parse_unfinished(BEFORE_FOUL "h10", GAME_RENJU, new_board(), &err));
    assert_contains(err.message, "move 9, h10: White wins");
}

Test(notation, in_a_puzzle_a_foul_lapses_but_an_overline_does_not)
{
    Error err;
    int lapsed = 0;
    assert_ok(puzzle_parse(BEFORE_FOUL "h10b2", GAME_RENJU, new_board(), &lapsed, &err), err);
    cr_assert_eq(lapsed, 9);
    cr_assert(!puzzle_parse(BEFORE_FOUL "h10h8", GAME_RENJU, new_board(), NULL, &err));
    cr_assert(!puzzle_parse("h8a1h9a3h10a5h12a7h13a9h11b2", GAME_RENJU, new_board(), NULL, &err));
}

Test(notation, diagram_marks_stones_fouls_and_labels)
{
    Board *board = new_board();
    Error err;
    assert_ok(position_parse(BEFORE_FOUL, GAME_RENJU, board, &err), err);
    Diagram diagram = diagram_draw(board, NULL);
    assert_contains(diagram.text, "\n10 . . . . . . . * X X . . . . .\n");
    assert_contains(diagram.text, "\n 7(O). . . ");

    DiagramLabels labels = { 0 };
    memcpy(labels.text[cell_at(1, 14)], "100", 4);
    diagram = diagram_draw(board, &labels);
    assert_contains(diagram.text, "     a   b   c");
    assert_contains(diagram.text, "\n15   . 100   .");
}

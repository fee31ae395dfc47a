/* The fast board against the referee, and its incremental state against a recount. */
#include "engine/rules/symmetry.h"
#include "tests/support/rules.h"

static Board board, rebuilt;

/* Criterion's assertions are too slow for inner loops. */
#define REQUIRE(condition)                                                                                   \
    do {                                                                                                     \
        if (!(condition))                                                                                    \
            cr_assert_fail("%s after %s", #condition,                                                        \
                           moves_text(board.moves.cells, board.moves.count).text);                           \
    } while (0)

static Legality legality_of(Ruling ruling)
{
    static const Legality LEGALITIES[RULING_IMPOSSIBLE + 1] = { [RULING_OVERLINE] = MOVE_OVERLINE,
                                                                [RULING_DOUBLE_FOUR] = MOVE_DOUBLE_FOUR,
                                                                [RULING_DOUBLE_THREE] = MOVE_DOUBLE_THREE };
    return LEGALITIES[ruling];
}

static CellSet referee_completions(Referee *referee, Colour colour, Cell cell)
{
    CellSet before = { 0 };
    CellSet after = { 0 };
    for (int placed = 0; placed < 2; placed++) {
        referee->stones[cell] = (uint8_t)(placed ? colour : EMPTY);
        for (int i = 0; i < 9 * DIRECTIONS; i++) {
            Cell other = cell_along(cell, i / 9, i % 9 - 4);
            if (other != CELL_NONE && referee->stones[other] == EMPTY &&
                referee_makes_five(referee, colour, other))
                cell_set_add(placed ? &after : &before, other);
        }
    }
    referee->stones[cell] = EMPTY;
    return cell_set_without(after, before);
}

/* The solver's soundness rests on the sets of fives and fours. */
static void compare_fours(Referee *referee, Colour colour)
{
    CellSet fives = board_threat_cells(&board, colour, THREAT_FIVE);
    CellSet fours = board_four_cells(&board, colour);
    CELL_SET_FOR_EACH (cell, board_empty_cells(&board)) {
        REQUIRE(cell_set_has(&fives, cell) == referee_makes_five(referee, colour, cell));
        if (cell_set_any(fives) || board_threat(&board, colour, cell) == THREAT_FOUL)
            continue;
        CellSet expected = referee_completions(referee, colour, cell);
        CellSet completions = board_completions(&board, colour, cell);
        REQUIRE(memcmp(&completions, &expected, sizeof expected) == 0);
        REQUIRE(cell_set_has(&fours, cell) == cell_set_any(expected));
        REQUIRE((board_threat(&board, colour, cell) == THREAT_OPEN_FOUR) == (cell_set_count(expected) > 1));
    }
}

static void count_fouls(Referee *referee, int fouls[RULING_IMPOSSIBLE])
{
    CELL_SET_FOR_EACH (cell, board_empty_cells(&board)) {
        Ruling ruling = referee_judge(referee, referee->turn, cell);
        REQUIRE(board_legality(&board, cell) == legality_of(ruling));
        fouls[ruling]++;
    }
}

/* White plays mostly elsewhere, and few games may end early, so that Black's shapes grow tangled. */
static Cell tangling_move(Random *random, Cell corner)
{
    for (;;) {
        bool anywhere = random_int(random, 10) < (board_turn(&board) == WHITE ? 7 : 1);
        Cell cell = anywhere ? test_random_cell(random, &board, 0, BOARD_SIZE)
                             : test_random_cell(random, &board, corner, 9);
        if (board.moves.count > 3 && random_int(random, 40) == 0)
            return CELL_PASS;
        if (cell == CELL_NONE)
            continue;
        bool ends = board_legality(&board, cell) != MOVE_LEGAL ||
                    board_threat(&board, board_turn(&board), cell) == THREAT_FIVE;
        if (!ends || random_int(random, 8) == 0)
            return cell;
    }
}

static Cell random_corner(Random *random)
{
    int x = random_int(random, 7);
    return cell_at(x, random_int(random, 7));
}

Test(rule_random, games_agree_with_the_referee)
{
    Random random = random_seeded(1);
    int rulings[RULING_IMPOSSIBLE] = { 0 };
    for (int game = 0; game < 60; game++) {
        Referee referee;
        referee_init(&referee, game % 4 == 3 ? GAME_FREESTYLE : GAME_RENJU);
        board_init(&board, referee.game);
        Cell corner = random_corner(&random);
        while (referee.state == REFEREE_PLAYING) {
            REQUIRE(board_outcome(&board) == OUTCOME_UNFINISHED);
            count_fouls(&referee, rulings);
            if (board.moves.count % 13 == 12)
                compare_fours(&referee, referee.turn);
            Cell cell = tangling_move(&random, corner);
            board_play(&board, cell);
            referee_play(&referee, cell);
        }
        REQUIRE((board_outcome(&board) == OUTCOME_BLACK_WINS) == (referee.state == REFEREE_BLACK_WON));
        REQUIRE((board_outcome(&board) == OUTCOME_WHITE_WINS) == (referee.state == REFEREE_WHITE_WON));
        REQUIRE((board_outcome(&board) == OUTCOME_DRAW) == (referee.state == REFEREE_DRAWN));
    }
    for (int ruling = 0; ruling < RULING_IMPOSSIBLE; ruling++)
        cr_expect_gt(rulings[ruling], 100, "the games should meet ruling %d often", ruling);
}

/* Both count the legal sequences of `depth` moves among `cells`. */
static uint64_t board_perft(const MoveList *cells, int depth)
{
    uint64_t count = depth == 0;
    for (int i = 0; i < cells->count && depth > 0; i++) {
        if (board_legality(&board, cells->cells[i]) != MOVE_LEGAL)
            continue;
        board_play(&board, cells->cells[i]);
        count += board_perft(cells, depth - 1);
        board_undo(&board);
    }
    return count;
}

static uint64_t referee_perft(const Referee *referee, const MoveList *cells, int depth)
{
    uint64_t count = depth == 0;
    for (int i = 0; i < cells->count && depth > 0; i++) {
        Referee next = *referee;
        if (ruling_is_legal(referee_play(&next, cells->cells[i])))
            count += referee_perft(&next, cells, depth - 1);
    }
    return count;
}

Test(rule_random, perft_agrees_with_the_referee)
{
    Random random = random_seeded(2);
    for (int positions = 0; positions < 6;) {
        test_crowded_position(&random, &board, GAME_RENJU, 40, 8);
        if (board_turn(&board) != BLACK || cell_set_count(board_forbidden_cells(&board)) < 4)
            continue;
        positions++;
        MoveList cells = { 1, { CELL_PASS } };
        CELL_SET_FOR_EACH (cell, board_empty_cells(&board))
            if (board_threat(&board, BLACK, cell) != THREAT_NONE)
                cells.cells[cells.count++] = cell;
        Referee referee = test_referee_of(&board);
        uint64_t expected = referee_perft(&referee, &cells, 3);
        cr_expect_gt(expected, 100);
        cr_expect_eq(board_perft(&cells, 3), expected, "%s",
                     moves_text(board.moves.cells, board.moves.count).text);
    }
}

/* Plays each colour's moves in another order on a fresh board. */
static void rebuild_shuffled(Random *random)
{
    MoveList moves = board.moves;
    for (int i = 2; i < moves.count; i++) {
        int other = i - 2 * random_int(random, i / 2 + 1);
        Cell cell = moves.cells[i];
        moves.cells[i] = moves.cells[other];
        moves.cells[other] = cell;
    }
    board_setup(&rebuilt, board.game, moves.cells, moves.count);
}

static void compare_colour(Colour colour)
{
    CellSet recount[THREATS] = { 0 };
    CELL_SET_FOR_EACH (cell, board_empty_cells(&board)) {
        cell_set_add(&recount[board_threat(&rebuilt, colour, cell)], cell);
        for (int direction = 0; direction < DIRECTIONS; direction++)
            REQUIRE(board_shape(&board, colour, cell, direction) ==
                    board_shape(&rebuilt, colour, cell, direction));
    }
    for (Threat threat = THREAT_THREE; threat < THREATS; threat++) {
        CellSet kept = board_threat_cells(&board, colour, threat);
        REQUIRE(memcmp(&kept, &recount[threat], sizeof kept) == 0);
    }
}

static void compare_with_rebuilt(void)
{
    REQUIRE(board_key(&board) == board_key(&rebuilt) && board.stone_count == rebuilt.stone_count);
    Referee referee = test_referee_of(&board);
    CellSet empty = board_empty_cells(&board);
    CellSet near[2] = { board_near_cells(&board), board_near_cells(&rebuilt) };
    REQUIRE(memcmp(&near[0], &near[1], sizeof near[0]) == 0);
    CELL_SET_FOR_EACH (cell, cell_set_whole_board()) {
        REQUIRE(board_stone(&board, cell) == referee.stones[cell]);
        REQUIRE(cell_set_has(&empty, cell) == (referee.stones[cell] == EMPTY));
    }
    CELL_SET_FOR_EACH (cell, empty)
        REQUIRE(memcmp(board_patterns(&board, cell), board_patterns(&rebuilt, cell),
                       DIRECTIONS * sizeof(Pattern)) == 0);
    compare_colour(BLACK);
    compare_colour(WHITE);
}

Test(rule_random, incremental_state_equals_a_recount_after_moves_and_undos)
{
    Random random = random_seeded(3);
    for (int game = 0; game < 20; game++) {
        board_init(&board, game % 4 == 3 ? GAME_FREESTYLE : GAME_RENJU);
        Cell corner = random_corner(&random);
        for (int step = 0; step < 250; step++) {
            uint64_t key = board_key(&board);
            bool over = board_outcome(&board) != OUTCOME_UNFINISHED;
            if (over || (board.moves.count > 0 && random_int(&random, 4) == 0))
                board_undo(&board);
            else
                board_play(&board, tangling_move(&random, corner));
            REQUIRE(board_key(&board) != key);
            rebuild_shuffled(&random);
            compare_with_rebuilt();
        }
    }
}

Test(rule_random, a_position_has_one_key_in_all_orientations)
{
    Random random = random_seeded(4);
    uint64_t previous = 0;
    for (int position = 0; position < 50; position++) {
        test_crowded_position(&random, &board, GAME_RENJU, 4 + position, 9);
        SymmetricKey key = symmetric_key_of(board.moves.cells, board.moves.count);
        uint64_t canonical = symmetric_key_canonical(&key, NULL);
        REQUIRE(canonical != previous);
        previous = canonical;
        for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
            MoveList turned = board.moves;
            for (int i = 0; i < turned.count; i++) {
                turned.cells[i] = symmetry_apply(symmetry, turned.cells[i]);
                REQUIRE(symmetry_apply(symmetry_inverse(symmetry), turned.cells[i]) == board.moves.cells[i]);
            }
            SymmetricKey other = symmetric_key_of(turned.cells, turned.count);
            REQUIRE(symmetric_key_canonical(&other, NULL) == canonical);
        }
    }
}

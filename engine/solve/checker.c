#include "engine/solve/checker.h"

#include <string.h>

#include "engine/notation/moves.h"
#include "engine/referee/referee.h"
#include "engine/rules/cell_set.h"

/* The stones, two bits each. All zero (a board full of Black stones) stands for none. */
typedef struct {
    uint8_t bits[CELL_SLOTS / 4];
} PackedStones;

typedef struct {
    const Proof *proof;
    PackedStones *positions; /* in which each step was met */
    MoveList line;           /* from the proof's position to the one being checked */
    CellSet counter_fives;   /* holds every point where the defender could make five */
    uint64_t defences;
    CellSet *touching; /* while a VCF is played after a pass: see check_quiet_defences() */
    Error *err;
} Checker;

static bool fail(const Checker *checker, uint32_t step, const char *what)
{
    if (checker->line.count == 0)
        return error_set(checker->err, "step %u: %s", step, what);
    return error_set(checker->err, "step %u: %s: %s", step,
                     moves_text_spaced(checker->line.cells, checker->line.count).text, what);
}

static PackedStones pack_stones(const Referee *referee)
{
    PackedStones packed = { 0 };
    for (int cell = 0; cell < CELL_SLOTS; cell++)
        packed.bits[cell / 4] |= (uint8_t)(referee->stones[cell] << 2 * (cell % 4));
    return packed;
}

static bool is_empty_point(const Referee *referee, Cell cell)
{
    return cell_on_board(cell) && referee->stones[cell] == EMPTY;
}

/* The step's move, if the attacker would make five with it; else CELL_NONE. */
static Cell five_of_step(const Checker *checker, const Referee *referee, uint32_t step)
{
    Cell move = step == PROOF_NO_STEP ? (Cell)CELL_NONE : checker->proof->steps.items[step].move;
    bool five = is_empty_point(referee, move) && referee_makes_five(referee, checker->proof->attacker, move);
    return five ? move : (Cell)CELL_NONE;
}

static uint32_t listed_answer(const Proof *proof, const ProofStep *step, Cell defence)
{
    for (uint32_t i = step->first_defence; i < step->first_defence + step->defence_count; i++)
        if (proof->defences.items[i].move == defence)
            return proof->defences.items[i].answer;
    return PROOF_NO_STEP;
}

/* Notes the empty points of every five in a row through `cell` that holds three or more of the defender's
 * stones and none of the attacker's. One more stone there would make a four. */
static void touch_fours_through(const Checker *checker, const Referee *referee, Cell cell)
{
    enum { FIVE = 5 };
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        unsigned stones = 0;
        unsigned closed = 0;
        for (int i = 0; i < 2 * FIVE - 1; i++) {
            Cell point = cell_along(cell, direction, i - (FIVE - 1));
            closed |= (unsigned)(point == CELL_NONE || referee->stones[point] == checker->proof->attacker)
                      << i;
            stones |= (unsigned)(point != CELL_NONE && referee->stones[point] == referee->stones[cell]) << i;
        }
        for (int first = 0; first < FIVE; first++) {
            unsigned row = ((1U << FIVE) - 1) << first;
            for (int i = first; !(closed & row) && __builtin_popcount(stones & row) >= 3 && i < first + FIVE;
                 i++)
                cell_set_add(checker->touching, cell_along(cell, direction, i - (FIVE - 1)));
        }
    }
}

/* The last stone of any four lies within four points of its five. */
static void note_counter_fives(Checker *checker, const Referee *referee, Cell stone)
{
    enum { REACH = 4 };
    Colour defender = colour_other(checker->proof->attacker);
    if (stone == CELL_PASS || referee->stones[stone] != defender ||
        !referee_may_be_four(referee, defender, stone))
        return;
    for (int direction = 0; direction < DIRECTIONS; direction++)
        for (int distance = -REACH; distance <= REACH; distance++) {
            Cell point = cell_along(stone, direction, distance);
            if (is_empty_point(referee, point) && referee_makes_five(referee, defender, point))
                cell_set_add(&checker->counter_fives, point);
        }
}

static void touch(const Checker *checker, Cell cell)
{
    if (checker->touching && cell != CELL_NONE)
        cell_set_add(checker->touching, cell);
}

static void touch_everything_if(const Checker *checker, bool condition)
{
    if (checker->touching && condition)
        *checker->touching = cell_set_whole_board();
}

/* `fours_only` is set below an "otherwise", which is played out once for each defence that it answers. */
static bool check_attack(Checker *checker, const Referee *before, uint32_t number, bool fours_only);

static bool check_defence(Checker *checker, const Referee *before, uint32_t number, Cell defence,
                          bool fours_only)
{
    Referee after = *before;
    bool legal = ruling_is_legal(referee_play(&after, defence));
    touch_everything_if(checker, !legal || after.stone_count >= BOARD_POINTS - 2);
    if (!legal)
        return true;
    if (checker->touching && defence != CELL_PASS)
        touch_fours_through(checker, &after, defence);

    const ProofStep *step = &checker->proof->steps.items[number];
    uint32_t listed = listed_answer(checker->proof, step, defence);
    uint32_t answer = listed != PROOF_NO_STEP ? listed : step->otherwise;
    checker->defences++;
    checker->line.cells[checker->line.count++] = defence;
    if (after.state != REFEREE_PLAYING)
        return fail(checker, number,
                    after.state == REFEREE_DRAWN ? "the game is drawn" : "the defender wins");
    if (answer == PROOF_NO_STEP)
        return fail(checker, number, "this defence has no answer");
    CellSet earlier_fives = checker->counter_fives;
    note_counter_fives(checker, &after, defence);
    if (!check_attack(checker, &after, answer, fours_only || listed == PROOF_NO_STEP))
        return false;
    checker->counter_fives = earlier_fives;
    checker->line.count--;
    return true;
}

/* `five` is the point where the attacker threatens one. */
static bool check_stones(Checker *checker, const Referee *referee, uint32_t number, Cell five,
                         bool fours_only)
{
    /* Against a four, a stone that neither takes its point nor makes five loses, foul or not. */
    CellSet tried = checker->counter_fives;
    cell_set_add(&tried, five);
    int others = BOARD_POINTS - referee->stone_count;
    CELL_SET_FOR_EACH (defence, tried) {
        if (defence != five &&
            !(is_empty_point(referee, defence) && referee_makes_five(referee, referee->turn, defence)))
            continue;
        others--;
        if (!check_defence(checker, referee, number, defence, fours_only))
            return false;
    }
    checker->defences += (uint64_t)others;
    return true;
}

/* Against a move that is no four. The pass goes first. Where a VCF answers it, one more stone of the
 * defender's changes nothing in that VCF unless it
 *  - takes a point that the VCF plays, or threatens to;
 *  - helps to make a four, alone or with the blocks;
 *  - makes one of Black's fours a foul, or lifts a foul that the VCF needs; or fills the board.
 * So only those stones are played out, and wherever a foul may matter, all of them. */
static bool check_quiet_defences(Checker *checker, const Referee *referee, uint32_t number)
{
    const ProofStep *step = &checker->proof->steps.items[number];
    CellSet touching = { 0 };
    if (listed_answer(checker->proof, step, CELL_PASS) != PROOF_NO_STEP)
        touching = cell_set_whole_board();
    else
        checker->touching = &touching;
    for (int cell = 0; checker->touching && cell < CELL_SLOTS; cell++)
        if (referee->stones[cell] == referee->turn)
            touch_fours_through(checker, referee, (Cell)cell);
    bool pass_refuted = check_defence(checker, referee, number, CELL_PASS, false);
    checker->touching = NULL;
    if (!pass_refuted)
        return false;

    for (uint32_t i = step->first_defence; i < step->first_defence + step->defence_count; i++)
        cell_set_add(&touching, checker->proof->defences.items[i].move);
    int untouched = BOARD_POINTS - referee->stone_count;
    CELL_SET_FOR_EACH (defence, touching) {
        untouched -= is_empty_point(referee, defence);
        if (is_empty_point(referee, defence) && !check_defence(checker, referee, number, defence, false))
            return false;
    }
    checker->defences += (uint64_t)untouched;
    return true;
}

static bool check_defences(Checker *checker, const Referee *referee, uint32_t number, bool fours_only)
{
    Cell five = five_of_step(checker, referee, checker->proof->steps.items[number].otherwise);
    if (fours_only && five == CELL_NONE)
        return fail(checker, number, "below an \"otherwise\", every move must be a four");
    if (five == CELL_NONE)
        return check_quiet_defences(checker, referee, number);
    touch(checker, five);
    return check_stones(checker, referee, number, five, fours_only) &&
           (!referee->just_passed || check_defence(checker, referee, number, CELL_PASS, fours_only));
}

static bool check_attack(Checker *checker, const Referee *before, uint32_t number, bool fours_only)
{
    touch(checker, checker->proof->steps.items[number].move);
    if (five_of_step(checker, before, number) != CELL_NONE)
        return true;

    if (!fours_only) {
        PackedStones stones = pack_stones(before);
        PackedStones *met = &checker->positions[number];
        if (memcmp(met, &stones, sizeof stones) == 0)
            return true; /* every attack adds a stone, so that visit is over, and it passed */
        if (memcmp(met, &(PackedStones){ 0 }, sizeof stones) != 0)
            return fail(checker, number, "the step is used in two different positions");
        *met = stones;
    }

    Cell move = checker->proof->steps.items[number].move;
    checker->line.cells[checker->line.count++] = move;
    if (!is_empty_point(before, move))
        return fail(checker, number, "the attacker's move is not on an empty point");
    Referee after = *before;
    touch_everything_if(checker,
                        checker->touching && before->turn == BLACK && referee_may_become_foul(&after, move));
    if (!ruling_is_legal(referee_play(&after, move)))
        return fail(checker, number, "the attacker's move is forbidden");
    if (after.state != REFEREE_PLAYING)
        return fail(checker, number, "the game is drawn");
    if (!check_defences(checker, &after, number, fours_only))
        return false;
    checker->line.count--;
    return true;
}

/* As over the board, a double three or four lapses once White has moved. So a diagram may list its stones in
 * any order. */
static bool set_up_position(const Proof *proof, Referee *referee, Error *err)
{
    referee_init(referee, proof->game);
    Ruling ruling = RULING_LEGAL;
    for (int i = 0; i < proof->position.count; i++) {
        if (ruling == RULING_DOUBLE_THREE || ruling == RULING_DOUBLE_FOUR)
            referee->state = REFEREE_PLAYING;
        ruling = referee_play(referee, proof->position.cells[i]);
        if (ruling == RULING_IMPOSSIBLE)
            return error_set(err, "move %d of the position, %s, cannot be played", i + 1,
                             cell_text(proof->position.cells[i]).text);
    }
    return referee->state == REFEREE_PLAYING ||
           error_set(err, "the game is already over in the proof's position");
}

static bool check_from_position(Checker *checker)
{
    const Proof *proof = checker->proof;
    Referee referee;
    if (!set_up_position(proof, &referee, checker->err))
        return false;
    for (int i = 0; i < proof->position.count; i++)
        note_counter_fives(checker, &referee, proof->position.cells[i]);
    if (referee.turn == proof->attacker)
        return check_attack(checker, &referee, 0, false);
    if (proof->steps.items[0].move != CELL_NONE)
        return fail(checker, 0, "the defender is to move, so \"move\" must be null");
    return check_defences(checker, &referee, 0, false);
}

bool proof_check(const Proof *proof, uint64_t *defences, Error *err)
{
    if (proof->steps.count == 0)
        return error_set(err, "the proof has no steps");
    Checker checker = { .proof = proof,
                        .positions = calloc(proof->steps.count, sizeof(PackedStones)),
                        .err = err };
    bool valid = checker.positions ? check_from_position(&checker) : error_out_of_memory(err);
    free(checker.positions);
    if (defences)
        *defences += checker.defences;
    return valid;
}

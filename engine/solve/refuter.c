#include "engine/solve/refuter.h"

#include <glib.h>
#include <string.h>

#include "engine/referee/stones.h"
#include "engine/rules/symmetry.h"
#include "engine/solve/checker.h"

enum { HINTS = 4, LAST_RESORT_NODES = 30000000 };

typedef struct {
    Solver *solver;
    const Refutation *task;
    Board board;
    Proof hints[HINTS]; /* the pass's, and then the latest first */
    int hint_count;
    RefutationResult result;
} Refuter;

static void set_up_upright(Board *board, const Refutation *task, Stones stones)
{
    board_init(board, task->game);
    for (int ply = 0; ply < task->moves->count; ply++) {
        Cell cell = cell_set_pop(&stones.of[ply % 2]);
        board_play(board, cell == CELL_NONE ? (Cell)CELL_PASS : cell);
    }
}

static bool holds_here(Refuter *refuter, Proof *proof)
{
    uint64_t tried = 0;
    proof->position = refuter->board.moves;
    bool holds = proof_check(proof, &tried, NULL);
    refuter->result.defences_tried += holds ? tried : 0;
    return holds;
}

/* Puts a hint right behind the pass's. */
static const Proof *freshen(Refuter *refuter, int index)
{
    for (; index > 1; index--) {
        Proof later = refuter->hints[index];
        refuter->hints[index] = refuter->hints[index - 1];
        refuter->hints[index - 1] = later;
    }
    return &refuter->hints[index];
}

static const Proof *solve(Refuter *refuter, uint64_t nodes)
{
    Solution solution = solver_prove_win(refuter->solver, &refuter->board, SOLVE_VCT, nodes);
    refuter->result.nodes += solution.nodes;
    if (solution.verdict != VERDICT_WIN)
        return NULL;
    Proof proof;
    if (!solver_build_proof(refuter->solver, &refuter->board, &proof, NULL) ||
        (refuter->task->checks && !holds_here(refuter, &proof))) {
        proof_free(&proof);
        return NULL;
    }
    refuter->result.longest_line = MAX(refuter->result.longest_line, 1 + solution.line.count);
    refuter->hint_count += refuter->hint_count < HINTS;
    proof_free(&refuter->hints[refuter->hint_count - 1]);
    refuter->hints[refuter->hint_count - 1] = proof;
    return freshen(refuter, refuter->hint_count - 1);
}

static const Proof *refute(Refuter *refuter, Cell defence)
{
    const Refutation *task = refuter->task;
    const Proof *proof = NULL;
    board_play(&refuter->board, defence);
    bool goes_on = board_outcome(&refuter->board) == OUTCOME_UNFINISHED;
    for (int i = 0; goes_on && !proof && i < refuter->hint_count; i++)
        proof = holds_here(refuter, &refuter->hints[i]) ? freshen(refuter, i) : NULL;
    if (goes_on && !proof)
        proof = solve(refuter, task->nodes * (defence == CELL_PASS ? PASS_NODES_FACTOR : 1));
    if (goes_on && !proof && task->checks)
        proof = solve(refuter, LAST_RESORT_NODES);
    board_undo(&refuter->board);
    return proof;
}

/* `defence` is upright, and a twin of the one wanted. */
static void hand_over(const Refutation *task, const UprightStones *upright, const Proof *proof, Cell defence)
{
    int back = symmetry_inverse(upright->symmetry);
    int turn = 0;
    while (!(upright->own_turns >> turn & 1) ||
           symmetry_apply(back, symmetry_apply(turn, defence)) != task->wanted)
        turn++;
    Proof *copy = task->proof;
    *copy = (Proof){ .game = proof->game, .position = *task->moves, .attacker = proof->attacker };
    copy->position.cells[copy->position.count++] = task->wanted;
    for (size_t i = 0; i < proof->steps.count; i++) {
        ProofStep step = proof->steps.items[i];
        step.move = symmetry_apply(back, symmetry_apply(turn, step.move));
        ARRAY_ADD(&copy->steps, step);
    }
    for (size_t i = 0; i < proof->defences.count; i++) {
        ProofDefence listed = proof->defences.items[i];
        listed.move = symmetry_apply(back, symmetry_apply(turn, listed.move));
        ARRAY_ADD(&copy->defences, listed);
    }
}

RefutationResult refute_defences(Solver *solver, const Refutation *task)
{
    g_autofree Refuter *refuter = g_new(Refuter, 1);
    refuter->solver = solver;
    refuter->task = task;
    refuter->hint_count = 0;
    memset(refuter->hints, 0, sizeof refuter->hints);
    refuter->result = (RefutationResult){ .unrefuted = task->defences };
    UprightStones upright = stones_upright(task->moves);
    set_up_upright(&refuter->board, task, upright.stones);

    CellSet untried = task->defences;
    for (int i = -1; i < CELL_PASS; i++) {
        Cell defence = i < 0 ? (Cell)CELL_PASS : (Cell)i;
        Cell as_given = symmetry_apply(symmetry_inverse(upright.symmetry), defence);
        if (!cell_set_has(&untried, as_given))
            continue;
        CellSet twins = stones_twins(&upright, as_given);
        untried = cell_set_without(untried, twins);
        const Proof *proof = refute(refuter, defence);
        if (proof)
            refuter->result.unrefuted = cell_set_without(refuter->result.unrefuted, twins);
        if (!proof && (defence == CELL_PASS || task->checks)) {
            refuter->result.unrefuted = task->checks ? twins : task->defences;
            break;
        }
        if (proof && task->proof && cell_set_has(&twins, task->wanted)) {
            hand_over(task, &upright, proof, defence);
            break;
        }
    }
    for (int i = 0; i < refuter->hint_count; i++)
        proof_free(&refuter->hints[i]);
    return refuter->result;
}

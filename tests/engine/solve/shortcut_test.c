/* The checker skips the stones that cannot touch a VCF. It must agree with one that skips nothing. */
#include "engine/notation/moves.h"
#include "engine/notation/replay.h"
#include "engine/solve/checker.h"
#include "engine/solve/solver.h"
#include "tests/support/rules.h"

static Board board;

static bool attack_wins(const Proof *proof, uint32_t number);

static bool defence_loses(const Proof *proof, const ProofStep *step, Cell defence)
{
    uint32_t answer = step->otherwise;
    for (uint32_t i = step->first_defence; i < step->first_defence + step->defence_count; i++)
        answer = proof->defences.items[i].move == defence ? proof->defences.items[i].answer : answer;
    if (answer == PROOF_NO_STEP)
        return board_legality(&board, defence) != MOVE_LEGAL;
    Cell next = proof->steps.items[answer].move;
    bool stays_five = defence != CELL_PASS && next != defence && board_stone(&board, next) == EMPTY &&
                      board_threat(&board, proof->attacker, next) == THREAT_FIVE &&
                      board_threat(&board, board_turn(&board), defence) != THREAT_FIVE;
    if (stays_five || board_legality(&board, defence) != MOVE_LEGAL)
        return true;
    board_play(&board, defence);
    bool loses = board_outcome(&board) == OUTCOME_UNFINISHED && attack_wins(proof, answer);
    board_undo(&board);
    return loses;
}

static bool attack_wins(const Proof *proof, uint32_t number)
{
    const ProofStep *step = &proof->steps.items[number];
    if (board_legality(&board, step->move) != MOVE_LEGAL)
        return false;
    board_play(&board, step->move);
    bool wins = board_outcome(&board) == outcome_won_by(proof->attacker);
    if (board_outcome(&board) == OUTCOME_UNFINISHED) {
        wins = defence_loses(proof, step, CELL_PASS);
        CELL_SET_FOR_EACH (defence, board_empty_cells(&board))
            wins = wins && defence_loses(proof, step, defence);
    }
    board_undo(&board);
    return wins;
}

/* Moves one of the defender's stones, or forgets one of the listed defences. */
static void damage(Proof *proof, Random *random)
{
    ProofStep *step =
        &proof->steps.items[random_int(random, 2) ? 0 : random_below(random, proof->steps.count)];
    if (random_int(random, 2) && step->defence_count > 0) {
        ProofDefence *listed = proof->defences.items + step->first_defence;
        step->defence_count--;
        listed[random_int(random, step->defence_count + 1)] = listed[step->defence_count];
        return;
    }
    int ply = 2 * random_int(random, proof->position.count / 2 - 1) + (int)colour_other(proof->attacker);
    proof->position.cells[ply] = test_random_cell(random, &board, 2, 11);
}

Test(checker, its_shortcut_never_changes_a_verdict)
{
    Solver *solver = solver_create(1 << 22);
    Random random = random_seeded(11);
    int verdicts[2] = { 0, 0 };
    while (verdicts[0] + verdicts[1] < 600) {
        test_crowded_position(&random, &board, GAME_RENJU, 14 + random_int(&random, 14), 9);
        Proof proof = { 0 };
        if (board_outcome(&board) == OUTCOME_UNFINISHED &&
            solver_prove_win(solver, &board, SOLVE_VCF, 2000).verdict != VERDICT_WIN &&
            solver_prove_win(solver, &board, SOLVE_VCT, 600).verdict == VERDICT_WIN &&
            solver_build_proof(solver, &board, &proof, NULL)) {
            cr_assert(proof_check(&proof, NULL, NULL));
            for (bool valid = true; valid && random_int(&random, 8) > 0;) {
                damage(&proof, &random);
                if (!replay_moves(&board, GAME_RENJU, proof.position.cells, proof.position.count, NULL) ||
                    replay_ending(&board))
                    break;
                valid = attack_wins(&proof, 0);
                cr_assert_eq(proof_check(&proof, NULL, NULL), valid, "%s",
                             moves_text(proof.position.cells, proof.position.count).text);
                verdicts[valid]++;
            }
        }
        proof_free(&proof);
    }
    cr_assert(verdicts[false] > 100 && verdicts[true] > 100, "%d wrong, %d valid", verdicts[false],
              verdicts[true]);
    solver_destroy(solver);
}

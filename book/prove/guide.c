#include "book/prove/guide.h"

#include <glib.h>

#include "book/prove/turning.h"
#include "book/prove/verify.h"
#include "engine/solve/refuter.h"

enum { STRAYED_NODES = 1000000 };

struct ProofGuide {
    Certificate certificate; /* without lemmas for a proof of version 1 */
    Proof steps;
    GHashTable *lemmas; /* by key */
    Solver *solver;
};

// NOLINTBEGIN(performance-no-int-to-ptr): GLib keeps numbers as pointers
static void *key_of(const MoveList *moves)
{
    SymmetricKey key = symmetric_key_of(moves->cells, moves->count);
    return GSIZE_TO_POINTER(symmetric_key_canonical(&key, NULL));
}

ProofGuide *proof_guide_of(Certificate certificate, Error *err)
{
    ProofGuide *guide = g_new0(ProofGuide, 1);
    *guide = (ProofGuide){ certificate, .lemmas = g_hash_table_new(NULL, NULL),
                           .solver = solver_create(CHECKING_SOLVER_BYTES) };
    for (uint32_t lemma = 0; lemma < certificate.lemmas.count; lemma++) {
        MoveList position = certificate_position(&certificate, lemma);
        g_hash_table_insert(guide->lemmas, key_of(&position), GUINT_TO_POINTER(lemma + 1));
    }
    if (guide->solver)
        return guide;
    proof_guide_close(guide);
    error_write(err, "out of memory");
    return NULL;
}
// NOLINTEND(performance-no-int-to-ptr)

ProofGuide *proof_guide_open(const char *path, Error *err)
{
    Certificate certificate = { 0 };
    bool has_lemmas = certificate_is_file(path);
    if (has_lemmas && !certificate_load(path, &certificate, err)) {
        certificate_free(&certificate);
        return NULL;
    }
    ProofGuide *guide = proof_guide_of(certificate, err);
    if (guide && !has_lemmas && !proof_load(path, &guide->steps, err))
        g_clear_pointer(&guide, proof_guide_close);
    return guide;
}

void proof_guide_close(ProofGuide *guide)
{
    if (!guide)
        return;
    certificate_free(&guide->certificate);
    proof_free(&guide->steps);
    g_hash_table_unref(guide->lemmas);
    solver_destroy(guide->solver);
    g_free(guide);
}

GameKind proof_guide_game(const ProofGuide *guide)
{
    return guide->certificate.lemmas.count ? guide->certificate.game : guide->steps.game;
}

Colour proof_guide_winner(const ProofGuide *guide)
{
    return guide->certificate.lemmas.count ? guide->certificate.winner : guide->steps.attacker;
}

static bool same_position(const MoveList *first, const MoveList *second)
{
    UprightStones a = stones_upright(first);
    UprightStones b = stones_upright(second);
    return first->count == second->count && stones_equal(&a.stones, &b.stones);
}

/* NO_LEMMA if there is none. `turning` takes the lemma's moves to these. */
static uint32_t find_lemma(const ProofGuide *guide, const MoveList *moves, Turning *turning)
{
    uint32_t lemma = GPOINTER_TO_UINT(g_hash_table_lookup(guide->lemmas, key_of(moves))) - 1;
    if (lemma == NO_LEMMA)
        return NO_LEMMA;
    MoveList position = certificate_position(&guide->certificate, lemma);
    *turning = turning_between(&position, moves);
    return same_position(&position, moves) ? lemma : NO_LEMMA;
}

/* Follows the steps through the moves after the proof's position. Gives no answer once the winner has
 * strayed. */
static ProofAnswer follow_steps(const Proof *proof, Turning turning, const MoveList *moves)
{
    uint32_t number = 0;
    for (int ply = proof->position.count; ply < moves->count && number != PROOF_NO_STEP; ply++) {
        const ProofStep *step = &proof->steps.items[number];
        if (ply % 2 == (int)proof->attacker) {
            if (turned(turning, step->move) != moves->cells[ply])
                return (ProofAnswer){ 0 };
            continue;
        }
        number = step->otherwise;
        for (uint32_t i = step->first_defence; i < step->first_defence + step->defence_count; i++)
            if (turned(turning, proof->defences.items[i].move) == moves->cells[ply])
                number = proof->defences.items[i].answer;
    }
    return number == PROOF_NO_STEP ? (ProofAnswer){ 0 }
                                   : (ProofAnswer){ 1, { turned(turning, proof->steps.items[number].move) } };
}

/* The lemma's answer to a defence, where a twin of it is listed. */
static ProofAnswer listed_answer(const Certificate *certificate, uint32_t lemma, const MoveList *moves)
{
    ProofAnswer answer = { 0 };
    MoveList position = certificate_position(certificate, lemma);
    const Reply *replies = lemma_replies(certificate, lemma);
    for (uint32_t i = 0; i < certificate->lemmas.items[lemma].reply_count && answer.count < RULE_MAX_N; i++) {
        MoveList line = position_after_reply(position, replies[i]);
        line.count--;
        if (same_position(&line, moves))
            answer.moves[answer.count++] = turned(turning_between(&line, moves), replies[i].attack);
    }
    return answer;
}

/* The first `ply` moves reach the lemma, and the next one is a defence. */
static ProofAnswer answer_below(ProofGuide *guide, uint32_t lemma, Turning turning, const MoveList *moves,
                                int ply)
{
    const Certificate *certificate = &guide->certificate;
    CellSet unlisted = { 0 };
    CELL_SET_FOR_EACH (defence, lemma_unlisted_defences(certificate, lemma))
        cell_set_add(&unlisted, turned(turning, defence));
    if (!cell_set_has(&unlisted, moves->cells[ply]))
        return listed_answer(certificate, lemma, moves);

    MoveList start = *moves;
    start.count = ply;
    Proof proof = { 0 };
    refute_defences(guide->solver, &(Refutation){ certificate->game, &start, unlisted,
                                                  certificate->leaf_nodes, true, &proof, moves->cells[ply] });
    ProofAnswer answer = proof.steps.count ? follow_steps(&proof, (Turning){ 0 }, moves) : (ProofAnswer){ 0 };
    proof_free(&proof);
    return answer;
}

/* In another move order, any of the loser's stones may have been the last. */
static ProofAnswer answer_in_any_order(ProofGuide *guide, const MoveList *moves)
{
    ProofAnswer answer = { 0 };
    int last = moves->count - 1;
    for (int ply = last; ply >= 0 && answer.count == 0; ply -= 2) {
        MoveList reordered = *moves;
        reordered.cells[ply] = moves->cells[last];
        reordered.cells[last] = moves->cells[ply];
        reordered.count--;
        Turning turning;
        uint32_t lemma = find_lemma(guide, &reordered, &turning);
        reordered.count++;
        if (lemma != NO_LEMMA)
            answer = answer_below(guide, lemma, turning, &reordered, last);
    }
    return answer;
}

static ProofAnswer answer_by_solver(ProofGuide *guide, const MoveList *moves)
{
    g_autofree Board *board = g_new(Board, 1);
    board_setup(board, proof_guide_game(guide), moves->cells, moves->count);
    Solution solution = solver_prove_win(guide->solver, board, SOLVE_VCT, STRAYED_NODES);
    return solution.verdict == VERDICT_WIN ? (ProofAnswer){ 1, { solution.line.cells[0] } }
                                           : (ProofAnswer){ 0 };
}

static ProofAnswer answer_by_steps(const Proof *proof, const MoveList *moves)
{
    MoveList start = *moves;
    start.count = MIN(moves->count, proof->position.count);
    if (!same_position(&start, &proof->position))
        return (ProofAnswer){ 0 };
    return follow_steps(proof, turning_between(&proof->position, &start), moves);
}

ProofAnswer proof_guide_answer(ProofGuide *guide, const MoveList *moves)
{
    if (guide->certificate.lemmas.count == 0)
        return answer_by_steps(&guide->steps, moves);
    Turning turning;
    uint32_t lemma = find_lemma(guide, moves, &turning);
    ProofAnswer answer = lemma == NO_LEMMA ? answer_in_any_order(guide, moves)
                                           : listed_answer(&guide->certificate, lemma, moves);
    bool passes_through = false;
    MoveList start = *moves;
    for (start.count = moves->count - 3; start.count >= 0 && answer.count == 0; start.count -= 2) {
        lemma = find_lemma(guide, &start, &turning);
        passes_through |= lemma != NO_LEMMA;
        if (lemma != NO_LEMMA)
            answer = answer_below(guide, lemma, turning, moves, start.count);
    }
    /* The winner has left the proof, and may well be winning still. */
    return answer.count == 0 && passes_through ? answer_by_solver(guide, moves) : answer;
}

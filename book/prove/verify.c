#include "book/prove/verify.h"

#include <glib.h>
#include <omp.h>

#include "base/machine.h"
#include "book/prove/demands.h"
#include "engine/notation/moves.h"
#include "engine/opening_rules/offers.h"
#include "engine/referee/referee.h"
#include "engine/referee/stones.h"
#include "engine/solve/refuter.h"

/* A position that the referee has followed from the empty board. */
typedef struct {
    MoveList moves;
    Referee referee;
} Followed;

static bool fail(const MoveList *moves, const char *what, Error *err)
{
    return error_set(err, "%s: %s",
                     moves->count ? moves_text_spaced(moves->cells, moves->count).text : "the empty board",
                     what);
}

static bool follow(Followed *at, Cell move, Error *err)
{
    at->moves.cells[at->moves.count++] = move;
    Ruling ruling = referee_play(&at->referee, move);
    return ruling_is_legal(ruling) ||
           fail(&at->moves,
                ruling == RULING_IMPOSSIBLE ? "the last move cannot be played" : "the last move is forbidden",
                err);
}

static bool follow_lemma(const Certificate *certificate, uint32_t lemma, Followed *at, Error *err)
{
    MoveList moves = certificate_position(certificate, lemma);
    at->moves.count = 0;
    referee_init(&at->referee, certificate->game);
    for (int i = 0; i < moves.count; i++)
        if (!follow(at, moves.cells[i], err))
            return false;
    return at->referee.state == REFEREE_PLAYING || fail(&moves, "the game is over", err);
}

static bool check_attack(const Certificate *certificate, Followed at, Reply reply, Error *err)
{
    CellSet allowed = demands_moves(&certificate->rule, certificate->winner, &at.moves);
    if (!follow(&at, reply.attack, err))
        return false;
    if (!cell_set_has(&allowed, reply.attack))
        return fail(&at.moves, "the rule does not allow the last move", err);
    if (reply.lemma == NO_LEMMA)
        return at.referee.state == (certificate->winner == BLACK ? REFEREE_BLACK_WON : REFEREE_WHITE_WON) ||
               fail(&at.moves, "the last move makes no five", err);

    MoveList reached = certificate_position(certificate, reply.lemma);
    UprightStones here = stones_upright(&at.moves);
    UprightStones there = stones_upright(&reached);
    return (reached.count == at.moves.count && stones_equal(&here.stones, &there.stones)) ||
           fail(&at.moves, "the proof goes on from another position", err);
}

/* The replies to one defence, which `at` has followed. */
static bool check_offers(const Certificate *certificate, const Followed *at, const Reply *replies, int count,
                         Error *err)
{
    if (at->referee.state != REFEREE_PLAYING || at->referee.turn != certificate->winner)
        return fail(&at->moves, "the winner has no move here", err);
    int wanted = demands_offers(&certificate->rule, certificate->winner, at->moves.count);
    if (count < wanted)
        return fail(&at->moves, "the rule asks for more winning moves", err);
    CellSet offered = { 0 };
    for (const Reply *reply = replies; reply < replies + count; reply++) {
        if (cell_set_has(&offered, reply->attack))
            return fail(&at->moves, "two of the offers are symmetrical", err);
        if (!check_attack(certificate, *at, *reply, err))
            return false;
        if (wanted > 1)
            offered = cell_set_union(offered, offer_twins(at->moves.cells, reply->attack));
    }
    return true;
}

static CellSet legal_defences(const Certificate *certificate, Followed *at)
{
    CellSet legal = demands_moves(&certificate->rule, certificate->winner, &at->moves);
    CELL_SET_FOR_EACH (cell, cell_set_whole_board())
        if (at->referee.stones[cell] != EMPTY ||
            !ruling_is_legal(referee_judge(&at->referee, at->referee.turn, cell)))
            cell_set_remove(&legal, cell);
    return legal;
}

/* Checks the lemma's own replies, and leaves the other defences in `unlisted`. */
static bool check_listed(const Certificate *certificate, uint32_t lemma, Followed *at, CellSet *unlisted,
                         Error *err)
{
    const Reply *replies = lemma_replies(certificate, lemma);
    int count = (int)certificate->lemmas.items[lemma].reply_count;
    *unlisted = (CellSet){ 0 };
    if (!follow_lemma(certificate, lemma, at, err))
        return false;
    if (at->referee.turn == certificate->winner) {
        for (int i = 0; i < count; i++)
            if (replies[i].defence != CELL_NONE)
                return fail(&at->moves, "a defence is listed where the winner is to move", err);
        return check_offers(certificate, at, replies, count, err);
    }

    if (at->referee.just_passed)
        return fail(&at->moves, "a second pass draws", err);
    UprightStones upright = stones_upright(&at->moves);
    CellSet left = legal_defences(certificate, at);
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && replies[end].defence == replies[first].defence)
            end++;
        Followed after = *at;
        if (!follow(&after, replies[first].defence, err) ||
            !check_offers(certificate, &after, replies + first, end - first, err))
            return false;
        left = cell_set_without(left, stones_twins(&upright, replies[first].defence));
    }
    *unlisted = left;
    return true;
}

CellSet lemma_unlisted_defences(const Certificate *certificate, uint32_t lemma)
{
    Followed at;
    CellSet unlisted;
    check_listed(certificate, lemma, &at, &unlisted, NULL);
    return unlisted;
}

static bool check_lemma(const Certificate *certificate, uint32_t lemma, Solver *solver, VerifyReport *report,
                        Error *err)
{
    Followed at;
    CellSet open;
    if (!check_listed(certificate, lemma, &at, &open, err))
        return false;
    report->defences_tried += certificate->lemmas.items[lemma].reply_count + (uint64_t)cell_set_count(open);
    /* The solver knows no opening rule. */
    if (cell_set_any(open) && demands_are_over(&certificate->rule, at.moves.count + 1)) {
        RefutationResult found =
            refute_defences(solver, &(Refutation){ certificate->game, &at.moves, open,
                                                   certificate->leaf_nodes, .checks = true });
        report->defences_tried += found.defences_tried;
        report->longest_line = MAX(report->longest_line, at.moves.count + found.longest_line);
        open = found.unrefuted;
    }
    if (!cell_set_any(open))
        return true;
    at.moves.cells[at.moves.count++] = cell_set_first(open);
    return fail(&at.moves, "this defence has no answer", err);
}

typedef struct {
    const Certificate *certificate;
    VerifyOptions options;
    _Atomic uint32_t next, done, first_wrong;
    VerifyReport report;
    Error problem;
} Verifier;

/* Lemmas before a wrong one are still finished, so the error does not depend on the threads. */
static void take_part(Verifier *verifier, Solver *solver)
{
    const Certificate *certificate = verifier->certificate;
    const VerifyOptions *options = &verifier->options;
    VerifyReport own = { .cpu_seconds = clock_thread_cpu() };
    for (uint32_t lemma; (lemma = verifier->next++) < certificate->lemmas.count &&
                         lemma < verifier->first_wrong && !(options->stop && *options->stop);) {
        Error problem;
        if (!check_lemma(certificate, lemma, solver, &own, &problem)) {
#pragma omp critical(verifier)
            if (lemma < verifier->first_wrong) {
                verifier->first_wrong = lemma;
                verifier->problem = problem;
            }
        }
        uint32_t done = ++verifier->done;
        if (omp_get_thread_num() == 0)
            progress_update(options->progress, (ProgressUpdate){ .task = "checking",
                                                                 .unit = "positions",
                                                                 .done = done,
                                                                 .total = certificate->lemmas.count });
    }
#pragma omp critical(verifier)
    {
        verifier->report.defences_tried += own.defences_tried;
        verifier->report.longest_line = MAX(verifier->report.longest_line, own.longest_line);
        verifier->report.cpu_seconds += clock_thread_cpu() - own.cpu_seconds;
    }
}

bool certificate_verify(const Certificate *certificate, VerifyOptions options, VerifyReport *report,
                        Error *err)
{
    if (!demands_check(&certificate->rule, certificate->winner, err))
        return false;
    Verifier verifier = { certificate, options, .first_wrong = NO_LEMMA };
#pragma omp parallel num_threads(options.threads ? options.threads : machine_cpu_count())
    {
        Solver *solver = solver_create(CHECKING_SOLVER_BYTES);
        if (solver)
            take_part(&verifier, solver);
        solver_destroy(solver);
    }
    *report = verifier.report;
    if (verifier.first_wrong != NO_LEMMA)
        return error_set(err, "%s", verifier.problem.message);
    return verifier.done == certificate->lemmas.count ||
           (options.stop && *options.stop ? error_set(err, "the check was stopped")
                                          : error_out_of_memory(err));
}

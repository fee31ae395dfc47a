/* A whole proof search within one job, on one thread: how a study hands a position to the prover. */
#ifndef TENGEN_BOOK_PROVE_ATTEMPT_H
#define TENGEN_BOOK_PROVE_ATTEMPT_H

#include "selfplay/play/worker.h"

/* Does a quiet ProofJob. A win has passed the checker, and its line is the winning move alone, if the winner
 * is to move. A failure counts as having used all the job's nodes. */
bool prover_attempt(Worker *worker, const LoadedPlan *loaded, const Job *job, Solution *solution, Error *err);

#endif

/* Checks a proof with the slow referee alone: it uses neither the fast board nor any of the solver. */
#ifndef TENGEN_ENGINE_SOLVE_CHECKER_H
#define TENGEN_ENGINE_SOLVE_CHECKER_H

#include "engine/solve/proof.h"

/* Plays the proof against every legal defence, passes included, and returns true if the attacker always makes
 * five. Otherwise the error gives a line on which the proof fails. Adds the number of defences tried to
 * `defences`, which may be NULL. The time grows in step with the size of the proof. */
bool proof_check(const Proof *proof, uint64_t *defences, Error *err);

#endif

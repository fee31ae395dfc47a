/* Plays the winner's side of a proof of any version, in any orientation. */
#ifndef TENGEN_BOOK_PROVE_GUIDE_H
#define TENGEN_BOOK_PROVE_GUIDE_H

#include "book/prove/certificate.h"

typedef struct ProofGuide ProofGuide;

/* Takes the file on trust. NULL on failure. */
ProofGuide *proof_guide_open(const char *path, Error *err);
ProofGuide *proof_guide_of(Certificate certificate, Error *err); /* takes it over, even on failure */
void proof_guide_close(ProofGuide *guide);                       /* accepts NULL */

GameKind proof_guide_game(const ProofGuide *guide);
Colour proof_guide_winner(const ProofGuide *guide);

/* One move, or all the offers where the rule asks for some. */
typedef struct {
    int count; /* 0 if the position is no part of the proof */
    Cell moves[RULE_MAX_N];
} ProofAnswer;

/* `moves` are a legal, unfinished game with the winner to move. Below a lemma it takes as long as that
 * lemma's check. */
ProofAnswer proof_guide_answer(ProofGuide *guide, const MoveList *moves);

#endif

/* A proof: the attacker's answer to every defence, down to the five. Its file is JSON
 * (docs/reference/files.md). */
#ifndef TENGEN_ENGINE_SOLVE_PROOF_H
#define TENGEN_ENGINE_SOLVE_PROOF_H

#include "base/array.h"
#include "base/buffer.h"
#include "engine/rules/cell.h"

enum { PROOF_FORMAT_VERSION = 1, PROOF_MAX_FILE_BYTES = 64 << 20 };

#define PROOF_NO_STEP UINT32_MAX

typedef struct {
    Cell move;
    uint32_t answer; /* a step */
} ProofDefence;

/* One move of the attacker's, and where each reply leads. A five has no replies. */
typedef struct {
    Cell move; /* CELL_NONE in the first step, if the defender is to move */
    uint8_t defence_count;
    uint32_t first_defence;
    uint32_t otherwise; /* the step that answers all replies not listed, or PROOF_NO_STEP */
} ProofStep;

/* Step 0 is the first. Several defences may lead to one step. Start from `{ 0 }`. */
typedef struct {
    GameKind game;
    MoveList position;
    Colour attacker;
    ARRAY(ProofStep) steps;
    ARRAY(ProofDefence) defences;
} Proof;

void proof_free(Proof *proof);

bool proof_save(const Proof *proof, const char *path, Error *err);

/* Both check the form alone: see checker.h for the claim. Free the proof after a failure too. */
bool proof_load(const char *path, Proof *proof, Error *err);
bool proof_parse(const char *text, size_t size, Proof *proof, Error *err);

#endif

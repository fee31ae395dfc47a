/* Checks a certificate. Every move is judged by the slow referee, and positions are compared by their stones.
 * The solver only suggests proofs, which engine/solve/checker.h then plays out.
 *
 * Each lemma is checked by itself, on the word of those that it leads to. Those have more stones, so if all
 * pass, all hold. */
#ifndef TENGEN_BOOK_PROVE_VERIFY_H
#define TENGEN_BOOK_PROVE_VERIFY_H

#include <stdatomic.h>

#include "base/progress.h"
#include "book/prove/certificate.h"
#include "engine/rules/cell_set.h"

typedef struct {
    int threads; /* 0: all */
    const atomic_bool *stop;
    const Progress *progress;
} VerifyOptions;

typedef struct {
    uint64_t defences_tried; /* at any depth */
    int longest_line;        /* in moves from the empty board, to the five */
    double cpu_seconds;
} VerifyReport;

/* The error gives a line on which the proof fails. */
bool certificate_verify(const Certificate *certificate, VerifyOptions options, VerifyReport *report,
                        Error *err);

/* The legal defences of a lemma that it does not list, nor their mirror images. Empty if it is not sound. */
CellSet lemma_unlisted_defences(const Certificate *certificate, uint32_t lemma);

#endif

/* Each target feeds any bytes to one parser, and then uses what that accepted as the product would.
 * `input` is followed by a zero byte, for the parsers of text. */
#ifndef TENGEN_TESTS_FUZZ_TARGETS_H
#define TENGEN_TESTS_FUZZ_TARGETS_H

#include "base/buffer.h"
#include "selfplay/sources/source.h"

void fuzz_source(const Buffer *input, SourceFormat format);

void fuzz_games(const Buffer *input);
void fuzz_run(const Buffer *input);
void fuzz_plan(const Buffer *input);  /* needs the folder `run`, whose plan it replaces */
void fuzz_state(const Buffer *input); /* the same, for its state */
void fuzz_slurm(const Buffer *input); /* the same, for its slurm/ files */
void fuzz_book(const Buffer *input);
void fuzz_weights(const Buffer *input);
void fuzz_fit(const Buffer *input);
void fuzz_proof(const Buffer *input);
void fuzz_certificate(const Buffer *input);

void fuzz_moves(const Buffer *input);
void fuzz_settings(const Buffer *input);
void fuzz_protocol(const Buffer *input);
void fuzz_printout(const Buffer *input);

#endif

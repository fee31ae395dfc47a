/* The games to learn from, kept at a few bytes a move and replayed a block at a time.
 * A game's moves alone decide whether it is held out for validation, so a fit that continues from earlier
 * weights is never validated on a game that they were trained on. */
#ifndef TENGEN_EVAL_TUNING_FIT_SAMPLES_H
#define TENGEN_EVAL_TUNING_FIT_SAMPLES_H

#include "base/array.h"
#include "base/buffer.h"
#include "selfplay/jobs/result.h"
#include "selfplay/sources/source.h"

typedef struct Samples Samples;

typedef enum { SAMPLES_TRAINING, SAMPLES_VALIDATION } SampleUse;

/* `memory_bytes` (0 for 1 GiB) allows for a block's examples too. Games beyond it are streamed from a
 * temporary file. NULL on failure. */
Samples *samples_create(GameKind game, size_t memory_bytes, Error *err);
void samples_destroy(Samples *samples); /* accepts NULL */

/* A game without a result, or without a move of its own, is ignored. */
bool samples_add_game(Samples *samples, const GameRecord *game, Error *err);

/* Refuses games of the other kind. Scores count only in Tengen's own games: other engines' units differ. */
SourceVisitor samples_visitor(Samples *samples);
bool samples_add_source(Samples *samples, const char *path, const SourceOptions *options, Error *err);

GameKind samples_game_kind(const Samples *samples);
uint64_t samples_game_count(const Samples *samples, SampleUse use);
uint64_t samples_digest(const Samples *samples); /* of the games, their order and their blocks */

/* Games are read a block at a time. */
typedef struct {
    Buffer bytes;
    ARRAY(uint32_t) starts; /* of each game */
    size_t moves;
} SampleBlock;

size_t samples_block_count(const Samples *samples, SampleUse use);

/* The result is `scratch` or belongs to `samples`. NULL on failure. */
const SampleBlock *samples_block(const Samples *samples, SampleUse use, size_t index, SampleBlock *scratch,
                                 Error *err);

/* Returns where the game's moves lie in the block's bytes. */
uint32_t sample_block_game(const SampleBlock *block, size_t index, GameRecord *game);
void sample_block_free(SampleBlock *block);

#endif

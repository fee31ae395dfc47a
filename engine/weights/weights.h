/* Everything that tuning learns, for one game: the evaluation and the search parameters. */
#ifndef TENGEN_ENGINE_WEIGHTS_WEIGHTS_H
#define TENGEN_ENGINE_WEIGHTS_WEIGHTS_H

#include <stdint.h>

#include "base/error.h"
#include "engine/eval/evaluator.h"
#include "engine/weights/params.h"

enum { WEIGHTS_ORIGIN_MAX = 4096 };

typedef struct {
    Network *network;
    GameKind game;
    SearchParams params;
    char origin[WEIGHTS_ORIGIN_MAX]; /* how they were made, in lines of text */
} Weights;

/* All five return NULL on failure. A file may be in the text form; `origin` names its bytes in messages. */
Weights *weights_create_zero(GameKind game, Error *err);
Weights *weights_copy(const Weights *weights, Error *err);
Weights *weights_load(const char *path, Error *err);
Weights *weights_decode(const char *origin, const void *data, size_t size, Error *err);

/* What users type: "default" (or NULL) for the built-in weights, "zero", or a path.
 * Refuses weights for the other game. */
Weights *weights_open(const char *name, GameKind game, Error *err);

/* Replaces the network with one of zeros. */
bool weights_resize(Weights *weights, NetworkSize size, Error *err);

void weights_destroy(Weights *weights); /* accepts NULL */

/* Adds a line to the origin. When that is full, its oldest lines but the first make room. */
void weights_add_origin(Weights *weights, const char *format, ...) PRINTF_LIKE(2, 3);

/* Writes through a temporary file. */
bool weights_save(const Weights *weights, const char *path, Error *err);

/* Equal for weights that play alike: covers the game, the evaluation and the parameters. */
uint64_t weights_id(const Weights *weights);

#endif

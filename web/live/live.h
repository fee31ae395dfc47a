/* The live board: a page, and the engine, book and proofs behind it. */
#ifndef TENGEN_WEB_LIVE_LIVE_H
#define TENGEN_WEB_LIVE_LIVE_H

#include <stdatomic.h>

#include "base/error.h"
#include "engine/rules/cell.h"

/* The strings are borrowed. */
typedef struct {
    int port;
    GameKind game;        /* unless the book says another */
    const char *book;     /* to start from; NULL for an empty one */
    const char *own_book; /* where deepening and proving save; NULL to keep their work in memory */
    const char *weights;
    const char *const *proofs;
    size_t proof_count;
    int threads;
    size_t table_bytes;
} LiveSettings;

typedef struct Live Live;

Live *live_open(const LiveSettings *settings, Error *err); /* NULL on failure */
const char *live_address(const Live *live);

/* Serves until the flag is set. Then it stops what is under way, and saves what that has found. */
bool live_serve(Live *live, const atomic_bool *stop, Error *err);
void live_close(Live *live); /* accepts NULL */

#endif

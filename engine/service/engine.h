/* A long-lived engine: configure it, set a position, search. Its hash table is kept between searches.
 * One thread at a time may call it, and each call first waits for a search that engine_go() began.
 * Only engine_stop() may come from any thread, at any time. */
#ifndef TENGEN_ENGINE_SERVICE_ENGINE_H
#define TENGEN_ENGINE_SERVICE_ENGINE_H

#include "engine/service/analysis.h"

typedef struct Engine Engine;

typedef struct {
    const Weights *weights;     /* borrowed; a change of them forgets the table */
    const SearchParams *params; /* NULL for the weights' own; read only while the table is empty */
    size_t table_bytes;         /* a larger table stays for as long as it holds something */
    int threads;                /* 0 means 1 */
    bool proves;                /* where the search sees a forced win, the solver tries to prove it */
} EngineSetup;

/* The callbacks may be NULL. They run on the searching thread, and may call only engine_stop(). */
typedef struct {
    SearchLimits limits; /* without `on_depth` and `context`; a `stop` flag here replaces engine_stop() */
    void (*on_depth)(void *context, const Analysis *so_far);
    void (*on_done)(void *context, const Analysis *result);
    void *context;
} EngineRequest;

Engine *engine_create(void);
void engine_destroy(Engine *engine); /* stops the search */

/* Must have succeeded before a search, and again after either of the next two. */
bool engine_configure(Engine *engine, EngineSetup setup, Error *err);
void engine_forget(Engine *engine);                    /* the next search starts afresh */
void engine_limit_table(Engine *engine, size_t bytes); /* frees a larger table */

/* Copies an unfinished game of the weights' kind. */
void engine_set_position(Engine *engine, const Board *board);

/* The first searches on the caller's thread, and the second on one of its own, returning at once.
 * A result stays valid until the next search. */
const Analysis *engine_search(Engine *engine, EngineRequest request);
bool engine_go(Engine *engine, EngineRequest request, Error *err);
const Analysis *engine_wait(Engine *engine);

/* The line of a legal move: from the last search, of this same position, or else from a search of its own. */
AnalysedLine engine_value_move(Engine *engine, SearchLimits limits, Cell move);

/* Ends the search under way, which still gives its result. */
void engine_stop(Engine *engine);

#endif

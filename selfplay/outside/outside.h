/* Another program's engine, spoken to on the Gomocup protocol, as a stand-in for a Searcher.
 * An OutsideEngine owns its process, and starts a new one after any fault. Use one per thread and
 * player. No call waits for ever, and the engine's processes end with ours, even on kill -9. */
#ifndef TENGEN_SELFPLAY_OUTSIDE_OUTSIDE_H
#define TENGEN_SELFPLAY_OUTSIDE_OUTSIDE_H

#include "base/error.h"
#include "engine/search/search.h"

enum { OUTSIDE_MAX_OPTIONS = 32, OUTSIDE_NAME_MAX = 64, OUTSIDE_VALUE_MAX = 192, OUTSIDE_PATH_MAX = 1024 };

typedef struct {
    char name[OUTSIDE_NAME_MAX];
    char value[OUTSIDE_VALUE_MAX];
} OutsideOption;

/* Plain data. All zeros but `path` is a good setting. */
typedef struct {
    char path[OUTSIDE_PATH_MAX]; /* the program; a bare name is looked up in PATH */
    int timeout_ms;              /* a move that takes longer is a hang; 0 derives it from the limits */
    int scale;                   /* its printed evaluation is this times the log-odds; 0 means 200 */
    int option_count;
    OutsideOption options[OUTSIDE_MAX_OPTIONS]; /* sent as INFO lines before each game */
} OutsideSettings;

/* Files store these numbers. From OUTSIDE_CRASHED on they are the engine's faults. */
typedef enum {
    OUTSIDE_OK,
    OUTSIDE_STOPPED,     /* the stop flag was set: the job has no result */
    OUTSIDE_NO_ANALYSIS, /* it lacks YXNBEST or printed values: search with our own engine */
    OUTSIDE_CRASHED,
    OUTSIDE_HUNG,
    OUTSIDE_DROPPED, /* it sat idle, having lost the request */
    OUTSIDE_ILLEGAL, /* an occupied, forbidden or off-board point */
    OUTSIDE_REFUSED, /* it answered ERROR */
} OutsideStatus;

typedef struct OutsideEngine OutsideEngine;

/* Adds an INFO option, or replaces the one of that name. Refuses what would not be one protocol line. */
bool outside_settings_set_option(OutsideSettings *settings, const char *name, const char *value, Error *err);

/* Starts the engine and waits until it accepts a board, so a wrong path, a program that is no
 * engine or an option that it rejects fails here, with NULL. */
OutsideEngine *outside_create(const OutsideSettings *settings, Error *err);
void outside_destroy(OutsideEngine *engine); /* accepts NULL */

/* Call before every job: the next request starts a new game with an empty hash table. `settings`
 * are copied; their options may differ from job to job. */
void outside_reset(OutsideEngine *engine, const OutsideSettings *settings);

/* One move of a game, in result->lines[0], with SCORE_NONE unless the engine printed a value.
 * Uses the limits' nodes, depth, milliseconds and stop. A nonzero `variety` makes the engine search
 * several lines to draw from, so leave it zero in matches. `board` is an unfinished game.
 * After a fault `err` describes it, and the next call starts a new process. */
OutsideStatus outside_move(OutsideEngine *engine, const Board *board, SearchLimits limits,
                           SearchResult *result, Error *err);

/* A deep search by YXNBEST, every line with a value. Also uses `lines`, `permitted` and `distinct`. */
OutsideStatus outside_analyse(OutsideEngine *engine, const Board *board, SearchLimits limits,
                              SearchResult *result, Error *err);

/* CPU time of all its threads and child processes since outside_create(), to the nanosecond. Counts
 * searching and pondering; leaves out starting up and clearing the table between games. */
int64_t outside_cpu_nanoseconds(const OutsideEngine *engine);

#endif

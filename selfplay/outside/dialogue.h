/* Commands to an outside engine and the wait for its answers, with every way in which that fails.
 *
 * Rapfi discards input until a moment after it has printed its move. So each exchange ends by asking
 * ABOUT until that is answered: the engine is then listening, and its CPU clock has settled. Spare
 * answers to ABOUT come before the next real answer, and are skipped. */
#ifndef TENGEN_SELFPLAY_OUTSIDE_DIALOGUE_H
#define TENGEN_SELFPLAY_OUTSIDE_DIALOGUE_H

#include "base/buffer.h"
#include "selfplay/outside/outside.h"
#include "selfplay/outside/printout.h"
#include "selfplay/outside/process.h"

enum { DIALOGUE_QUOTE_MAX = 256 };

/* In seconds. */
typedef struct {
    double whole;
    double idle; /* without output or CPU use, after which we ask whether it is still working */
    double dead; /* the same, after which it has hung */
    const atomic_bool *stop;
} Timeouts;

/* Start from all zeros. */
typedef struct {
    EngineProcess process;
    Buffer commands; /* lines for the next function below to send */
    int64_t cpu_ns;
    char about[DIALOGUE_QUOTE_MAX];     /* its answer to ABOUT; empty if it has none */
    char complaint[DIALOGUE_QUOTE_MAX]; /* its ERROR or UNKNOWN line in the last exchange, or empty */
    char last_line[DIALOGUE_QUOTE_MAX];
} Dialogue;

/* Starts the program and gives it a board. */
OutsideStatus dialogue_open(Dialogue *dialogue, const char *program, Timeouts timeouts, Error *err);
void dialogue_close(Dialogue *dialogue); /* does nothing if it is not open */

static inline bool dialogue_is_open(const Dialogue *dialogue)
{
    return dialogue->process.keeper != 0;
}

/* These send `commands`. Any status but OUTSIDE_OK closes the dialogue. Errors do not name the engine. */
OutsideStatus dialogue_await_ok(Dialogue *dialogue, Timeouts timeouts, Error *err);
OutsideStatus dialogue_await_ready(Dialogue *dialogue, Timeouts timeouts, Error *err);

/* `move` is CELL_NONE for a point off the board. */
OutsideStatus dialogue_await_move(Dialogue *dialogue, Timeouts timeouts, Printout *printout, Cell *move,
                                  Error *err);

#endif

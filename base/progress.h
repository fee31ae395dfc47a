/* How library code tells the user what is going on without printing. A NULL `Progress *` is silent.
 * Call from one thread at a time, as often as you like: the receiver limits the rate. */
#ifndef TENGEN_BASE_PROGRESS_H
#define TENGEN_BASE_PROGRESS_H

#include <stdint.h>

#include "base/error.h"

typedef struct {
    const char *task; /* "round 3" */
    const char *unit; /* "games" */
    uint64_t done;
    uint64_t total;      /* 0 if unknown */
    double seconds_left; /* 0 to have it estimated from the rate */
    const char *detail;  /* or NULL */
} ProgressUpdate;

typedef struct {
    void (*update)(void *context, const ProgressUpdate *update);
    void (*note)(void *context, const char *line);
    void *context;
} Progress;

void progress_update(const Progress *progress, ProgressUpdate update);

/* A line that stays on the screen: a warning, or the summary of a stage. It ends the current bar. */
void progress_note(const Progress *progress, const char *format, ...) PRINTF_LIKE(2, 3);

#endif

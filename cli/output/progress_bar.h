/* Shows progress: a bar that redraws itself on a terminal, and a plain line now and then in a log. */
#ifndef TENGEN_CLI_OUTPUT_PROGRESS_BAR_H
#define TENGEN_CLI_OUTPUT_PROGRESS_BAR_H

#include <stdio.h>

#include "base/progress.h"

typedef struct {
    FILE *stream;
    int columns; /* 0 for a log */
    bool quiet;  /* notes only */

    bool visible;
    uint64_t task_hash, first_done;
    double task_started, last_shown;
} ProgressBar;

/* The result borrows `bar`. */
Progress progress_bar_start(ProgressBar *bar, FILE *stream, bool quiet);
void progress_bar_erase(ProgressBar *bar);

/* What the Progress does with an update, given the time. */
void progress_bar_show(ProgressBar *bar, const ProgressUpdate *update, double now);

#endif

/* A search for a player to read: where it reports a forced win, the solver tries to prove it. */
#ifndef TENGEN_ENGINE_ANALYSIS_ANALYSIS_H
#define TENGEN_ENGINE_ANALYSIS_ANALYSIS_H

#include "engine/search/search.h"
#include "engine/solve/finish.h"

typedef struct {
    MoveList moves; /* the solver's line if proved, otherwise the search's */
    int score;      /* for the side to move */
    double value;   /* Black's expected score */
    Colour winner;  /* or EMPTY */
    bool proved;
    Finish finish;
} AnalysedLine;

typedef struct {
    int depth, line_count;
    uint64_t nodes; /* of the search alone */
    AnalysedLine lines[SEARCH_MAX_LINES];
} Analysis;

/* `board` is an unfinished game, and is restored. */
bool analysis_run(const Weights *weights, Board *board, SearchLimits limits, Analysis *analysis, Error *err);

#endif

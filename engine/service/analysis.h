/* The result of a search, for a player to read. */
#ifndef TENGEN_ENGINE_SERVICE_ANALYSIS_H
#define TENGEN_ENGINE_SERVICE_ANALYSIS_H

#include "base/json.h"
#include "engine/search/search.h"
#include "engine/solve/finish.h"
#include "engine/solve/solver.h"

typedef struct {
    MoveList moves; /* the solver's line if proved, otherwise the search's */
    int score;      /* for the side to move; SCORE_NONE for a forced move under `stop_early` */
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

/* A line that a limit cut short goes on as it did at `last_depth`. */
void analysis_describe(Analysis *analysis, Colour mover, const SearchResult *found,
                       const SearchResult *last_depth);

/* Tries to prove the line's win, if it has one, and names the finish. `board` is restored. */
void analysed_line_prove(AnalysedLine *line, Solver *solver, Board *board);

/* As `analyse --json` prints them. */
json_t *analysed_line_json(const AnalysedLine *line);
json_t *analysis_json(const Analysis *analysis, Colour mover);

#endif

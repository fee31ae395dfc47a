/* Gathers the values that an outside engine prints while it searches, as our scores.
 * Reads Yixin-Board's INFO blocks, and the MESSAGE lines of Rapfi and AlphaGomoku. */
#ifndef TENGEN_SELFPLAY_OUTSIDE_PRINTOUT_H
#define TENGEN_SELFPLAY_OUTSIDE_PRINTOUT_H

#include "engine/search/search.h"

typedef struct {
    int scale;
    int score; /* the latest for the best line, or SCORE_NONE */
    int depth;
    uint64_t nodes;
    int rank;               /* of the open INFO block, or -1 */
    SearchLine block;       /* the open INFO block */
    SearchResult newest;    /* the blocks of the deepest iteration, which may be cut short */
    SearchResult shallower; /* and of those before it */
} Printout;

/* `scale` is the engine's evaluation for log-odds of 1, used where it prints no win rate. */
void printout_init(Printout *printout, int scale);

/* Takes any line. What it does not understand, it ignores. */
void printout_read(Printout *printout, const char *line);

/* Up to `wanted` lines with values and different first moves, best first. */
SearchResult printout_lines(const Printout *printout, int wanted);

#endif

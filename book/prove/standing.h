/* Where an unfinished proof stands, for people to read. Costs must be up to date. */
#ifndef TENGEN_BOOK_PROVE_STANDING_H
#define TENGEN_BOOK_PROVE_STANDING_H

#include "book/prove/graph.h"

typedef struct {
    MoveList moves;     /* to the defence */
    MoveList main_line; /* from there on: the cheapest attack against the hardest defence */
    double value;       /* Black's expected score */
    double work;        /* a guess at the positions that are still to prove */
} OpenLine;

/* At the loser's first turn, after the winner's cheapest move if it has one to make. */
typedef struct {
    int proved;
    bool has_untried;     /* defences that have no node yet */
    ARRAY(OpenLine) open; /* hardest first; to free */
} ProofStanding;

ProofStanding proof_standing(const ProofGraph *graph, NodeId root);

/* In a few words, for the progress line. */
void proof_standing_describe(const ProofGraph *graph, NodeId root, char *text, size_t size);

#endif

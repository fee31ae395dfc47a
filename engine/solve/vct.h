/* Depth-first proof-number search over threats. A threat is a move after which a pass would lose to a VCF.
 * The defences searched are the legal moves in that VCF's zone; every other move loses to the same VCF. */
#ifndef TENGEN_ENGINE_SOLVE_VCT_H
#define TENGEN_ENGINE_SOLVE_VCT_H

#include "engine/solve/candidates.h"
#include "engine/solve/hints.h"
#include "engine/solve/solver.h"

struct Solver {
    VcfSearch search;
    ThreatGraph graph;
    MoveOrder move_order;
    Hints hints;
    const atomic_bool *stop;

    /* Of the last call. */
    SolveMethod method;
    VcfEffort effort;
    Colour attacker;
    GraphRef root;
};

/* Searches the board given to vcf_search_start(), by `method` for `attacker`. After a win, the graph holds
 * the proof from `root`. */
Verdict vct_search(Solver *solver);

#endif

/* A job is a game, a deep search, a proof attempt, or such an attempt after each of many defences. Its result
 * depends on nothing but the job and its players, unless a player has a time limit or is an outside engine.
 */
#ifndef TENGEN_SELFPLAY_JOBS_JOB_H
#define TENGEN_SELFPLAY_JOBS_JOB_H

#include "engine/search/search.h"
#include "engine/solve/solver.h"
#include "selfplay/jobs/style.h"

/* Files store these numbers. */
typedef enum { JOB_GAME, JOB_SEARCH, JOB_PROOF, JOB_DEFENCES, JOB_KINDS } JobKind;

typedef struct {
    int players[2]; /* by Colour, from plan_add_player(). One index twice shares one hash table. */
    GameStyle style;
} GameJob;

typedef struct {
    int player;
    uint64_t nodes; /* 0: the player's */
    int lines;      /* best moves wanted, at most SEARCH_MAX_LINES; 0 means 1 */
    bool distinct;  /* of moves that symmetry makes equal, search one */
    /* If `restricted`, only `permitted` first moves are searched, however far from the stones.
     * To exclude moves, permit all the others. */
    bool restricted;
    CellSet permitted;
} SearchJob;

typedef struct {
    SolveMethod method;
    bool loss; /* solver_prove_loss(), not solver_prove_win() */
    uint64_t nodes;
    bool quiet; /* quiet moves too, chosen with player 0's weights: a job for the prover */
} ProofJob;

/* As a Refutation of engine/solve/refuter.h. */
typedef struct {
    CellSet defences;
    uint64_t nodes;
} DefencesJob;

typedef struct {
    JobKind kind;
    uint64_t tag;   /* the planner's own; comes back with the result */
    uint64_t seed;  /* mixed with the job's number, so one seed serves a whole run */
    MoveList start; /* legal and unfinished */
    union {
        GameJob game;
        SearchJob search;
        ProofJob proof;
        DefencesJob defences;
    };
} Job;

static inline bool job_records_alternatives(const Job *job)
{
    return job->kind == JOB_GAME && job->game.style.alternatives != 0;
}

#endif

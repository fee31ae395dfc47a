/* What a job leaves behind. A result stands alone: it can be used without its plan. */
#ifndef TENGEN_SELFPLAY_JOBS_RESULT_H
#define TENGEN_SELFPLAY_JOBS_RESULT_H

#include "selfplay/jobs/job.h"
#include "selfplay/outside/outside.h"

/* Files store these numbers. */
typedef enum {
    END_FIVE,
    END_PROOF, /* the solver proved the winner's win from the last position */
    END_FULL_BOARD,
    END_PASSES,
    END_DRAW_RULE,
    END_ENGINE_FAULT, /* the outside engine of the side to move failed: OUTCOME_UNFINISHED */
    GAME_ENDS,
} GameEnd;

/* "five", "proof", "full-board", "passes", "draw-rule" or "engine-fault". */
const char *game_end_name(GameEnd end);

typedef struct {
    MoveList moves;  /* from the empty board, all legal */
    int start_count; /* how many of them the job gave */
    /* scores[i] is the search's for the player of move i, before making it. SCORE_NONE for given and
     * forced moves. With variety, the move played may be a little worse than its score. */
    int16_t scores[MAX_PLIES];
    Outcome outcome;
    GameEnd end;
    bool has_alternatives;
    Alternatives alternatives[MAX_PLIES]; /* by move, like `scores` */
} GameRecord;

/* The side that failed, for END_ENGINE_FAULT. */
static inline Colour game_record_turn(const GameRecord *game)
{
    return (Colour)(game->moves.count & 1);
}

typedef struct {
    MoveList position;
    int lines; /* asked for, at least 1; this and the next three are the job's */
    bool distinct, restricted;
    CellSet permitted;
    SearchResult found;
} SearchRecord;

typedef struct {
    MoveList position;
    SolveMethod method;
    bool loss; /* as in the job */
    Solution solution;
} ProofRecord;

typedef struct {
    MoveList position;
    CellSet unrefuted;
    uint64_t nodes;
} DefencesRecord;

enum {
    RESULT_UNREPEATABLE = 1, /* an outside engine or a time limit had a part in it */
    RESULT_SUBSTITUTE = 2,   /* Tengen searched, as the outside engine could not */
};

/* One side of a game. A search has only sides[0], and a proof only its CPU time. */
typedef struct {
    uint64_t player_id; /* the weights' id, or for an outside engine a hash of its file name */
    bool outside;
    uint64_t node_limit; /* a move, or for the search; 0 if it had none */
    /* Measured, so the one field that differs between runs: never let it decide a plan or enter a book.
     * Leaves out the solver's time in a game. */
    uint64_t cpu_microseconds;
} ResultSide;

typedef struct {
    uint64_t job; /* its number in the run */
    uint32_t round;
    uint64_t tag;
    JobKind kind;
    unsigned flags;
    OutsideStatus fault; /* OUTSIDE_OK, or why the game ended or the search was substituted */
    ResultSide sides[2]; /* by Colour */
    union {
        GameRecord game;
        SearchRecord search;
        ProofRecord proof;
        DefencesRecord defences;
    };
} JobResult;

#endif

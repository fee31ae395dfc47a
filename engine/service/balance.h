/* Finds one or two moves that make a position even, or give it any other score. */
#ifndef TENGEN_ENGINE_SERVICE_BALANCE_H
#define TENGEN_ENGINE_SERVICE_BALANCE_H

#include "engine/service/engine.h"

typedef struct {
    int stones; /* 1, or 2 for one of each colour */
    int score;  /* wanted, for the side that is to move before them */
} BalanceGoal;

/* Gives one line, of just those moves. The request's limits hold for all the searches together, its
 * `permitted` for the first move, and only its own `stop` flag ends them early; `on_done` is not called.
 * `board` is an unfinished game, and is restored. Fails if no such moves leave the game unfinished. */
bool engine_balance(Engine *engine, Board *board, BalanceGoal goal, EngineRequest request, Analysis *result,
                    Error *err);

#endif

/* What a search learns as it runs, beyond single positions: which moves keep proving best, and by how much
 * the network misjudges the positions after certain moves. The same fights recur all over a Renju tree. */
#ifndef TENGEN_ENGINE_SEARCH_HISTORY_H
#define TENGEN_ENGINE_SEARCH_HISTORY_H

#include "engine/rules/board.h"
#include "engine/weights/params.h"

enum { CONTEXT_MOVES = 2 };

/* The side to move, and the latest moves, newest first. */
typedef struct {
    Colour mover;
    Cell recent[CONTEXT_MOVES];
} MoveContext;

typedef struct {
    int16_t merits[2][CELL_SLOTS]; /* added to a point's logit */
    /* These two go by how long ago a move was played, the side to move, and that move. */
    Cell replies[CONTEXT_MOVES][2][CELL_SLOTS];
    int16_t errors[CONTEXT_MOVES][2][CELL_SLOTS];
} History;

static inline MoveContext move_context(const Board *board)
{
    return (MoveContext){ board_turn(board), { board_recent_move(board, 1), board_recent_move(board, 2) } };
}

static inline MoveContext move_context_after(const Board *board, Cell cell)
{
    return (MoveContext){ colour_other(board_turn(board)), { cell, board_recent_move(board, 1) } };
}

void history_clear(History *history);

/* `cell` was good enough to end its node, or failed where some move was expected to. */
void history_reward(History *history, const SearchParams *params, MoveContext context, Cell cell);
void history_penalise(History *history, const SearchParams *params, Colour mover, Cell cell);

/* To add to the policy's logit. */
static inline int history_bonus(const History *history, const SearchParams *params, MoveContext context,
                                Cell cell)
{
    return history->merits[context.mover][cell] +
           (cell == history->replies[0][context.mover][context.recent[0]]) * params->counter_bonus +
           (cell == history->replies[1][context.mover][context.recent[1]]) * params->follow_up_bonus;
}

/* To add to the network's score. */
int history_correction(const History *history, const SearchParams *params, MoveContext context);

/* A search found the position `error` better than its corrected score. Deeper ones have more `weight`, in
 * 256ths. */
void history_note_error(History *history, MoveContext context, int error, int weight);

#endif

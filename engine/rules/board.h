/* A game in progress, with exact rules and incrementally kept threats.
 * A Board is large (it holds its whole undo history) and owns no other memory: reuse one, and play
 * and undo rather than copy. Only `game`, `moves` and `stone_count` are meant to be read directly. */
#ifndef TENGEN_ENGINE_RULES_BOARD_H
#define TENGEN_ENGINE_RULES_BOARD_H

#include "engine/rules/cell_set.h"
#include "engine/rules/shape.h"

typedef enum {
    MOVE_LEGAL,
    MOVE_OFF_BOARD,
    MOVE_OCCUPIED,
    MOVE_OVERLINE,
    MOVE_DOUBLE_FOUR,
    MOVE_DOUBLE_THREE,
    MOVE_EARLY_PASS, /* among the first three moves */
    MOVE_AFTER_END,
} Legality;

/* Files store these numbers. */
typedef enum { OUTCOME_UNFINISHED, OUTCOME_BLACK_WINS, OUTCOME_WHITE_WINS, OUTCOME_DRAW } Outcome;

typedef struct {
    GameKind game;
    MoveList moves;
    int stone_count;
    /* PRIVATE FIELDS FOLLOW IN A FEW MINUTES */
} Board;

/* Empties the board. Takes a few microseconds. */
void board_init(Board *board, GameKind game);

/* Empties the board and plays `count` moves, each of which must satisfy board_play(). */
void board_setup(Board *board, GameKind game, const Cell *cells, int count);

/* Plays for the side to move. `cell` is empty or CELL_PASS, and fewer than MAX_PLIES moves are played.
 * Nothing else is checked: a forbidden stone is placed, and loses (see board_outcome). */
void board_play(Board *board, Cell cell);
void board_undo(Board *board);

/* For the side to move. Accepts any byte. */
Legality board_legality(const Board *board, Cell cell);
const char *legality_text(Legality legality);

/* Whether a Black stone on this empty cell would be a foul, whoever is to move. Never in freestyle. */
bool board_is_forbidden(const Board *board, Cell cell);
CellSet board_forbidden_cells(const Board *board);

/* As the last move left it: a five, a Black foul, a full board or two passes. */
Outcome board_outcome(const Board *board);

Colour board_turn(const Board *board);
Colour board_stone(const Board *board, Cell cell); /* or EMPTY */
CellSet board_empty_cells(const Board *board);

/* Of the stones and the side to move. */
uint64_t board_key(const Board *board);

/* What `colour` would make on an empty cell: on one line, and on all four. */
Shape board_shape(const Board *board, Colour colour, Cell cell, int direction);
Threat board_threat(const Board *board, Colour colour, Cell cell);

/* The empty cells where `colour` has exactly this threat, which is not THREAT_NONE. */
CellSet board_threat_cells(const Board *board, Colour colour, Threat threat);

/* The empty cells where `colour` makes a four of any kind, but no five and no THREAT_FOUL. */
CellSet board_four_cells(const Board *board, Colour colour);

#endif

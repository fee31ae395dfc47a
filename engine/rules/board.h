/* A game in progress, with exact rules and incrementally kept threats.
 * A Board is large (it holds its whole undo history) and owns no other memory: reuse one, and play
 * and undo rather than copy. Only `game`, `moves` and `stone_count` are meant to be read directly. */
#ifndef TENGEN_ENGINE_RULES_BOARD_H
#define TENGEN_ENGINE_RULES_BOARD_H

#include <stddef.h>

#include "engine/rules/cell_set.h"
#include "engine/rules/shape_tables.h"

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

static inline Outcome outcome_won_by(Colour colour)
{
    return colour == BLACK ? OUTCOME_BLACK_WINS : OUTCOME_WHITE_WINS;
}

typedef struct {
    uint16_t slot; /* in Board.patterns */
    Pattern old;
} PatternChange;

typedef struct {
    CellSet threats[2][THREATS]; /* the set for THREAT_NONE is scratch */
    CellSet empty;
    CellSet near; /* cells close to a stone, empty or not */
} BoardSets;

/* The board with a given number of stones, and what its last stone changed. */
typedef struct {
    BoardSets sets;
    int change_count;
    PatternChange changes[DIRECTIONS * 2 * PATTERN_REACH];
} BoardFrame;

typedef struct {
    GameKind game;
    MoveList moves;
    int stone_count;
    uint64_t key;
    uint64_t lines[DIRECTIONS][2 * BOARD_SIZE]; /* see line.h */
    Pattern patterns[CELL_SLOTS * DIRECTIONS];  /* an occupied cell keeps those it last had */
    BoardFrame frames[BOARD_POINTS + 1];
} Board;

/* Empties the board. */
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

Colour board_stone(const Board *board, Cell cell); /* or EMPTY */

/* The cells where `colour` could make five, on the lines through `cell`, after a stone on that empty cell. */
CellSet board_completions(const Board *board, Colour colour, Cell cell);

static inline const BoardFrame *board_frame(const Board *board)
{
    return &board->frames[board->stone_count];
}

static inline Colour board_turn(const Board *board)
{
    return (Colour)(board->moves.count & 1);
}

/* The move `plies` ago, from 1, or CELL_NONE. */
static inline Cell board_recent_move(const Board *board, int plies)
{
    return board->moves.count >= plies ? board->moves.cells[board->moves.count - plies] : (Cell)CELL_NONE;
}

static inline CellSet board_empty_cells(const Board *board)
{
    return board_frame(board)->sets.empty;
}

/* The empty cells within two steps of a stone, or three along a line. */
static inline CellSet board_near_cells(const Board *board)
{
    return cell_set_intersection(board_frame(board)->sets.near, board_empty_cells(board));
}

/* Of the stones and the side to move. */
static inline uint64_t board_key(const Board *board)
{
    return board->key;
}

static inline uint64_t board_key_after(const Board *board, Cell cell)
{
    return board->key ^ MOVE_KEYS[board_turn(board)][cell];
}

/* An empty cell's patterns, by direction. */
static inline const Pattern *board_patterns(const Board *board, Cell cell)
{
    return &board->patterns[(size_t)cell * DIRECTIONS];
}

/* What `colour` would make on an empty cell: on one line, and on all four. */
static inline Shape board_shape(const Board *board, Colour colour, Cell cell, int direction)
{
    return (Shape)PATTERN_SHAPES[board->game][colour][board_patterns(board, cell)[direction]];
}

static inline Threat board_threat(const Board *board, Colour colour, Cell cell)
{
    uint32_t key = threat_key(board->game, board_patterns(board, cell));
    return (Threat)(threat_entry(board->game, colour, key) & THREAT_MASK);
}

/* The empty cells where `colour` has exactly this threat, which is not THREAT_NONE. */
static inline CellSet board_threat_cells(const Board *board, Colour colour, Threat threat)
{
    return board_frame(board)->sets.threats[colour][threat];
}

static inline bool board_has_threat(const Board *board, Colour colour, Threat threat)
{
    return cell_set_any(board_threat_cells(board, colour, threat));
}

/* The empty cells where `colour` makes a four of any kind, but no five and no THREAT_FOUL. */
static inline CellSet board_four_cells(const Board *board, Colour colour)
{
    const CellSet *threats = board_frame(board)->sets.threats[colour];
    return cell_set_union(cell_set_union(threats[THREAT_FOUR], threats[THREAT_FOUR_THREE]),
                          threats[THREAT_OPEN_FOUR]);
}

/* Whether `colour` may put a stone on this empty cell. */
static inline bool board_allows(const Board *board, Colour colour, Cell cell)
{
    return colour == WHITE || !board_is_forbidden(board, cell);
}

#endif

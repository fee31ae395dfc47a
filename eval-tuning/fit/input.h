/* One example, unpacked as the model reads it, and how it differs from the one before. Its patterns are those
 * that a Board would give. */
#ifndef TENGEN_EVAL_TUNING_FIT_INPUT_H
#define TENGEN_EVAL_TUNING_FIT_INPUT_H

#include "eval-tuning/fit/examples.h"

/* The commonest pattern by far. Its row never changes: rounding it would move every sum. */
enum { PATTERN_BARE = 0 };

/* Of the pattern sections together, by direction. */
typedef union {
    uint16_t of[DIRECTIONS];
    uint64_t all;
} PointRows;

typedef struct {
    int candidate;
    float share; /* an example's add up to 1 */
} TaughtMove;

typedef struct {
    Colour turn;
    Cell recent[RECENT_MOVES];
    PointRows rows[CELL_SLOTS];
    CellSet changed;                /* the points whose rows differ from the last example's */
    PointRows old_rows[CELL_SLOTS]; /* of those; bare ones for a first example */
    float value;
    int candidate_count; /* 0 if the policy has nothing to learn */
    Cell candidates[CELL_SLOTS];
    int taught_count;
    TaughtMove taught[TAUGHT_MOVES];

    bool is_first;
    MoveList moves;
    CellSet empty, near;
    uint64_t lines[DIRECTIONS][2 * BOARD_SIZE], empty_lines[DIRECTIONS][2 * BOARD_SIZE];
} ModelInput;

/* Every point of the next example counts as changed. */
void model_input_init(ModelInput *input);

/* `cells` are the moves of the example's game. It is quickest a few moves after the last example. */
void model_input_unpack(ModelInput *input, const Example *example, const Cell *cells);

#endif

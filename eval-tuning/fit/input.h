/* One example, unpacked as the model reads it. Its patterns are those that a Board would give. */
#ifndef TENGEN_EVAL_TUNING_FIT_INPUT_H
#define TENGEN_EVAL_TUNING_FIT_INPUT_H

#include "eval-tuning/fit/examples.h"

/* The commonest pattern by far. Its row never changes: rounding it would move every sum. */
enum { PATTERN_BARE = 0 };

typedef struct {
    uint16_t row, cell;
} RowUse;

typedef struct {
    Colour turn;
    Cell recent[RECENT_MOVES];
    CellSet empty;
    uint16_t rows[CELL_SLOTS][DIRECTIONS]; /* of the pattern sections together */
    int use_count;
    RowUse uses[CELL_SLOTS * DIRECTIONS]; /* all but the bare ones */
    float value;
    int candidate_count; /* 0 if the policy has nothing to learn */
    Cell candidates[CELL_SLOTS];
    float shares[CELL_SLOTS]; /* by cell; they add up to 1 */
    uint64_t empty_lines[DIRECTIONS][2 * BOARD_SIZE];
} ModelInput;

void model_input_init(ModelInput *input);

/* `cells` are the moves of the example's game. Without `with_stones`, only empty points have uses. */
void model_input_unpack(ModelInput *input, const Example *example, const Cell *cells, bool with_stones);

#endif

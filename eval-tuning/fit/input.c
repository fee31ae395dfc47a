#include "eval-tuning/fit/input.h"

#include <string.h>

#include "engine/rules/line.h"

void model_input_init(ModelInput *input)
{
    input->is_first = true;
    memset(input->rows, 0, sizeof input->rows);
    memset(input->empty_lines, 0xFF, sizeof input->empty_lines);
    CELL_SET_FOR_EACH (cell, cell_set_whole_board())
        for (int direction = 0; direction < DIRECTIONS; direction++)
            input->empty_lines[direction][line_number(cell, direction)] ^=
                line_stone(BLACK, cell, direction) | line_stone(WHITE, cell, direction);
}

/* Returns whether they changed. */
static inline bool find_rows(ModelInput *input, Cell cell)
{
    size_t x = (size_t)cell_x(cell);
    size_t y = (size_t)cell_y(cell);
    const uint64_t windows[DIRECTIONS] = { input->lines[0][y] >> 2 * x, input->lines[1][x] >> 2 * y,
                                           input->lines[2][x + BOARD_SIZE - 1 - y] >> 2 * x,
                                           input->lines[3][x + y] >> 2 * x };
    PointRows rows;
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTIONS; direction++)
        rows.of[direction] =
            (uint16_t)(window_centre(windows[0]) * PATTERN_COUNT + window_pattern(windows[direction]));
    input->old_rows[cell] = input->rows[cell];
    input->rows[cell] = rows;
    return rows.all != input->old_rows[cell].all;
}

/* Returns the points whose patterns may have changed. */
static CellSet follow_game(ModelInput *input, const Cell *cells, int count)
{
    MoveList *moves = &input->moves;
    CellSet reached = { 0 };
    if (input->is_first || moves->count > count || memcmp(moves->cells, cells, (size_t)moves->count) != 0) {
        memcpy(input->lines, input->empty_lines, sizeof input->lines);
        moves->count = 0;
        input->near = (CellSet){ 0 };
        input->empty = reached = cell_set_whole_board();
    }
    for (int ply = moves->count; ply < count; ply++) {
        Cell cell = moves->cells[ply] = cells[ply];
        if (cell == CELL_PASS)
            continue;
        cell_set_remove(&input->empty, cell);
        input->near = cell_set_union(input->near, NEAR_CELLS[cell]);
        reached = cell_set_union(reached, PATTERN_CELLS[cell]);
#pragma GCC unroll 4
        for (int direction = 0; direction < DIRECTIONS; direction++)
            input->lines[direction][line_number(cell, direction)] |=
                line_stone((Colour)(ply & 1), cell, direction);
    }
    moves->count = count;
    return reached;
}

static void unpack_policy(ModelInput *input, const Example *example)
{
    int total = 0;
    for (int i = 0; i < TAUGHT_MOVES; i++)
        total += example->shares[i];
    input->candidate_count = total ? example->candidate_count : 0;
    if (total == 0)
        return;
    memcpy(input->candidates, example->candidates, sizeof example->candidates);
    if (example->candidate_count == 0)
        input->candidate_count =
            cell_set_list(cell_set_intersection(input->near, input->empty), input->candidates);
    input->taught_count = 0;
    for (int i = 0; i < TAUGHT_MOVES; i++) {
        const Cell *found = memchr(input->candidates, example->moves[i], (size_t)input->candidate_count);
        if (example->shares[i] && found)
            input->taught[input->taught_count++] =
                (TaughtMove){ (int)(found - input->candidates), (float)example->shares[i] / (float)total };
    }
}

void model_input_unpack(ModelInput *input, const Example *example, const Cell *cells)
{
    CellSet reached = follow_game(input, cells, example->ply);
    for (size_t word = 0; word < COUNT_OF(reached.words); word++) {
        uint64_t changed = input->is_first ? reached.words[word] : 0;
        for (uint64_t rest = reached.words[word]; rest; rest &= rest - 1)
            changed |=
                rest & -rest & -(uint64_t)find_rows(input, (Cell)(64 * word + (size_t)__builtin_ctzll(rest)));
        input->changed.words[word] = changed;
    }
    input->is_first = false;
    input->turn = (Colour)(example->ply & 1);
    for (int ago = 0; ago < RECENT_MOVES; ago++)
        input->recent[ago] = example->ply > ago ? cells[example->ply - 1 - ago] : (Cell)CELL_NONE;
    input->value = (float)example->value / UINT16_MAX;
    unpack_policy(input, example);
}

#include "eval-tuning/fit/input.h"

#include <string.h>

#include "engine/rules/line.h"

void model_input_init(ModelInput *input)
{
    memset(input->empty_lines, 0xFF, sizeof input->empty_lines);
    CELL_SET_FOR_EACH (cell, cell_set_whole_board())
        for (int direction = 0; direction < DIRECTIONS; direction++)
            input->empty_lines[direction][line_number(cell, direction)] ^=
                line_stone(BLACK, cell, direction) | line_stone(WHITE, cell, direction);
}

static void find_rows(ModelInput *input, uint64_t lines[DIRECTIONS][2 * BOARD_SIZE], bool with_stones)
{
    int count = 0;
    for (int y = 0; y < BOARD_SIZE; y++) {
#pragma GCC unroll 15
        for (int x = 0; x < BOARD_SIZE; x++) {
            Cell cell = cell_at(x, y);
            unsigned first_row = window_centre(lines[0][y] >> 2 * x) * PATTERN_COUNT;
            const uint64_t windows[DIRECTIONS] = { lines[0][y] >> 2 * x, lines[1][x] >> 2 * y,
                                                   lines[2][x - y + BOARD_SIZE - 1] >> 2 * x,
                                                   lines[3][x + y] >> 2 * x };
            unsigned used_below = with_stones ? UINT16_MAX : PATTERN_COUNT - 1;
#pragma GCC unroll 4
            for (int direction = 0; direction < DIRECTIONS; direction++) {
                uint16_t row = (uint16_t)(first_row + window_pattern(windows[direction]));
                input->rows[cell][direction] = row;
                input->uses[count] = (RowUse){ row, cell };
                count += row - 1U < used_below;
            }
        }
    }
    input->use_count = count;
}

static void unpack_policy(ModelInput *input, const Example *example, CellSet near)
{
    int total = 0;
    for (int i = 0; i < TAUGHT_MOVES; i++)
        total += example->shares[i];
    input->candidate_count = total ? example->candidate_count : 0;
    if (total == 0)
        return;
    memcpy(input->candidates, example->candidates, sizeof example->candidates);
    if (example->candidate_count == 0)
        input->candidate_count = cell_set_list(cell_set_intersection(near, input->empty), input->candidates);
    memset(input->shares, 0, sizeof input->shares);
    for (int i = 0; i < TAUGHT_MOVES; i++)
        input->shares[example->moves[i]] += (float)example->shares[i] / (float)total;
}

void model_input_unpack(ModelInput *input, const Example *example, const Cell *cells, bool with_stones)
{
    uint64_t lines[DIRECTIONS][2 * BOARD_SIZE];
    memcpy(lines, input->empty_lines, sizeof lines);
    CellSet near = { 0 };
    input->empty = cell_set_whole_board();
    for (int ply = 0; ply < example->ply; ply++) {
        Cell cell = cells[ply];
        if (cell == CELL_PASS)
            continue;
        cell_set_remove(&input->empty, cell);
        near = cell_set_union(near, NEAR_CELLS[cell]);
#pragma GCC unroll 4
        for (int direction = 0; direction < DIRECTIONS; direction++)
            lines[direction][line_number(cell, direction)] |= line_stone((Colour)(ply & 1), cell, direction);
    }
    input->turn = (Colour)(example->ply & 1);
    for (int ago = 0; ago < RECENT_MOVES; ago++)
        input->recent[ago] = example->ply > ago ? cells[example->ply - 1 - ago] : (Cell)CELL_NONE;
    input->value = (float)example->value / UINT16_MAX;
    find_rows(input, lines, with_stones);
    unpack_policy(input, example, near);
}

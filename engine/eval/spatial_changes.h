/* Finds the points that some moves have changed, for spatial_kernels.h. */
#ifndef TENGEN_ENGINE_EVAL_SPATIAL_CHANGES_H
#define TENGEN_ENGINE_EVAL_SPATIAL_CHANGES_H

#include <string.h>

#include "engine/eval/spatial.h"
#include "engine/rules/line.h"

#define REGION_ROW(first)                                                                                    \
    first, first, first, first, first, (first) + 1, (first) + 1, (first) + 1, (first) + 1, (first) + 1,      \
        (first) + 2, (first) + 2, (first) + 2, (first) + 2, (first) + 2, 0
#define REGION_BAND(first)                                                                                   \
    REGION_ROW(first), REGION_ROW(first), REGION_ROW(first), REGION_ROW(first), REGION_ROW(first)
static const uint8_t REGION_OF[CELL_SLOTS] = { REGION_BAND(0), REGION_BAND(3), REGION_BAND(6) };

/* A point's rows are four times 16 bits. */
typedef struct {
    int count;
    CellSet set;
    Cell cells[CELL_SLOTS];
    uint64_t rows[CELL_SLOTS];
} ChangedPoints;

static inline uint64_t rows_of_empty_point(const Board *board, Cell cell)
{
    uint64_t rows;
    memcpy(&rows, board_patterns(board, cell), sizeof rows);
    return rows;
}

/* The board keeps no patterns for stones. */
static inline uint64_t rows_of_stone(const Board *board, Cell cell)
{
    uint64_t rows = 0;
    uint64_t window = 0;
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        window = board->lines[direction][line_number(cell, direction)] >> line_shift(cell, direction);
        rows |= (uint64_t)window_pattern(window) << 16 * direction;
    }
    return rows + (uint64_t)window_centre(window) * PATTERN_COUNT * 0x0001000100010001U;
}

/* Lists those of `cells` whose rows differ, without a branch: it could not be predicted. */
static inline __attribute__((always_inline)) void note_points(const Board *board, CellSet cells, bool stones,
                                                              const SpatialRecords *records,
                                                              const SpatialState *before,
                                                              ChangedPoints *changed)
{
    size_t count = (size_t)changed->count;
#pragma GCC unroll 4
    for (size_t word = 0; word < 4; word++) {
        uint64_t found = 0;
        for (uint64_t rest = cells.words[word]; rest; rest &= rest - 1) {
            Cell cell = (Cell)(64 * word + (size_t)__builtin_ctzll(rest));
            uint64_t rows = stones ? rows_of_stone(board, cell) : rows_of_empty_point(board, cell);
            uint64_t differs = ~rows != records->rows[before->point_of[cell]];
            changed->cells[count] = cell;
            changed->rows[count] = rows;
            count += differs;
            found |= rest & -rest & -differs;
        }
        changed->set.words[word] |= found;
    }
    changed->count = (int)count;
}

static inline __attribute__((always_inline)) void find_changed_points(const Board *board, int plies,
                                                                      const SpatialRecords *records,
                                                                      const SpatialState *before,
                                                                      ChangedPoints *changed)
{
    CellSet reached = plies == 0 ? cell_set_whole_board() : (CellSet){ 0 };
    for (int ago = 1; ago <= plies; ago++)
        reached = cell_set_union(reached, PATTERN_CELLS[board_recent_move(board, ago)]);
    changed->count = 0;
    changed->set = (CellSet){ 0 };
    note_points(board, cell_set_intersection(reached, board_empty_cells(board)), false, records, before,
                changed);
    note_points(board, cell_set_without(reached, board_empty_cells(board)), true, records, before, changed);
}

static inline CellSet with_neighbours(CellSet cells)
{
    uint64_t rows[6] = { 0 };
    for (int i = 0; i < 4; i++)
        rows[i + 1] = cells.words[i] | cells.words[i] << 1 | cells.words[i] >> 1;
    for (int i = 0; i < 4; i++)
        cells.words[i] = rows[i + 1] | rows[i + 1] << CELL_STRIDE | rows[i + 1] >> CELL_STRIDE |
                         rows[i] >> (64 - CELL_STRIDE) | rows[i + 2] << (64 - CELL_STRIDE);
    return cell_set_intersection(cells, cell_set_whole_board());
}

#endif

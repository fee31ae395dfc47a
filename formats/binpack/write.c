#include "formats/binpack/binpack.h"
#include "formats/binpack/layout.h"
#include "formats/common/points.h"

static uint16_t binpack_point(Cell cell)
{
    return (uint16_t)(BINPACK_COLUMN_STRIDE * cell_x(cell) + cell_row_from_top(cell));
}

void binpack_write(Buffer *out, const SourceLine *line)
{
    uint32_t plies = (uint32_t)line->moves->count;
    uint32_t opening = (uint32_t)line->opening_plies;
    uint32_t rule = line->game == GAME_RENJU ? BINPACK_RENJU : BINPACK_FREESTYLE;
    bool first_player_won = (line->outcome == OUTCOME_BLACK_WINS) == (opening % 2 == 0);
    uint32_t result = line->outcome == OUTCOME_DRAW ? BINPACK_DRAW
                      : first_player_won            ? BINPACK_WIN
                                                    : BINPACK_LOSS;
    buffer_append_u32(out, BOARD_SIZE | rule << BINPACK_RULE_SHIFT | result << BINPACK_RESULT_SHIFT |
                               plies << BINPACK_PLIES_SHIFT | opening << BINPACK_OPENING_SHIFT);
    buffer_append_u32(out, (plies - opening) << BINPACK_RECORDS_SHIFT);

    for (uint32_t i = 0; i < opening; i++)
        buffer_append_u16(out, binpack_point(line->moves->cells[i]));
    for (uint32_t i = opening; i < plies; i++) {
        bool scored = line->scores && line->scores[i] != SCORE_NONE;
        int flags = BINPACK_FIRST | BINPACK_LAST | (scored ? 0 : BINPACK_NO_SCORE);
        buffer_append_u16(out,
                          (uint16_t)(binpack_point(line->moves->cells[i]) << BINPACK_POINT_SHIFT | flags));
        buffer_append_u16(
            out, (uint16_t)(scored ? score_rescale(line->scores[i], SCORE_SCALE, RAPFI_SCORE_SCALE) : 0));
    }
}

#include <string.h>

#include "engine/notation/moves.h"
#include "engine/notation/typed.h"
#include "formats/common/points.h"
#include "formats/psq/psq.h"

/* A name stands alone on its line, where one that starts like a number or a header would be misread. */
static void write_name(Buffer *out, const char *name, Colour colour)
{
    if (!name || !*name)
        name = colour_name(colour);
    const char *start = name;
    bool plain =
        !typed_is_among(typed_peek(name), "0123456789+-#,;|\"()[] ") && !typed_take(&start, "piskvorky");
    buffer_printf(out, "%s%.*s\r\n", plain ? "" : "_", (int)strcspn(name, "\r\n"), name);
}

void psq_write(Buffer *out, const SourceLine *line)
{
    buffer_append_text(out, "Piskvorky 15x15, 11:11, 0\r\n");
    for (int i = 0; i < line->moves->count; i++) {
        Cell cell = line->moves->cells[i];
        buffer_printf(out, "%d,%d,0\r\n", cell_x(cell) + 1, cell_row_from_top(cell) + 1);
    }
    write_name(out, line->black, BLACK);
    write_name(out, line->white, WHITE);
    buffer_append_text(out, "-1\r\n");
    if (line->outcome != OUTCOME_UNFINISHED)
        buffer_printf(out, "%d,Tengen%s\r\n",
                      line->outcome == OUTCOME_DRAW         ? 0
                      : line->outcome == OUTCOME_BLACK_WINS ? 1
                                                            : 2,
                      line->game == GAME_FREESTYLE ? " freestyle" : "");
}

#include "formats/yixin/sav.h"

#include <glib.h>

#include "engine/notation/typed.h"
#include "formats/common/points.h"
#include "formats/common/text_lines.h"

enum { HEIGHT, WIDTH, COUNT, HEADER_LINES };

typedef struct {
    int header[HEADER_LINES];
    int header_count;
    MoveList moves;
} SavReader;

bool looks_like_yixin_sav(const char *head)
{
    return g_regex_match_simple("^\\s*(\\d+\\h*\\v\\s*){2}\\d+\\h*(\\v|$)", head, G_REGEX_RAW, 0);
}

static bool read_line(void *context, char *text, Error *err)
{
    SavReader *reader = context;
    int numbers[2];
    int count = line_numbers(text, numbers, 2);
    if (count == 0)
        return true;
    if (count != (reader->header_count < HEADER_LINES ? 1 : 2))
        return error_set(err, "'%s' is not %s", typed_excerpt_of(text).text,
                         reader->header_count < HEADER_LINES ? "one number" : "a row and a column");
    if (count == 1) {
        reader->header[reader->header_count++] = numbers[0];
        return reader->header_count != COUNT ||
               board_size_check(reader->header[WIDTH], reader->header[HEIGHT], err);
    }
    if (reader->moves.count >= MIN(reader->header[COUNT], MAX_PLIES))
        return error_set(err, "it has more moves than the %d that it announces", reader->header[COUNT]);
    reader->moves.cells[reader->moves.count++] = cell_from_top(numbers[1], numbers[0]);
    return true;
}

bool yixin_sav_read(Input *input, Sink *sink, Error *err)
{
    SavReader reader = { 0 };
    if (!text_lines_read(input, sink, read_line, &reader, err))
        return false;
    sink->place.line = 0;
    if (reader.header_count < HEADER_LINES || reader.moves.count != reader.header[COUNT])
        return error_set(err, "it ends after %d of its %d moves", reader.moves.count, reader.header[COUNT]);
    return sink_game(sink, &(SourceLine){ .game = sink->options->game, .moves = &reader.moves }, true, err);
}

void yixin_sav_write(Buffer *out, const MoveList *moves)
{
    buffer_printf(out, "%d\n%d\n%d\n", BOARD_SIZE, BOARD_SIZE, moves->count);
    for (int i = 0; i < moves->count; i++)
        buffer_printf(out, "%d %d\n", cell_row_from_top(moves->cells[i]), cell_x(moves->cells[i]));
}

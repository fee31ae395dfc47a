#include <string.h>
#include <strings.h>

#include "engine/notation/typed.h"
#include "formats/common/charset.h"
#include "formats/common/points.h"
#include "formats/common/rule_name.h"
#include "formats/common/text_lines.h"
#include "formats/psq/psq.h"

typedef struct {
    Sink *sink;
    size_t header_line; /* 0 before the first game */
    bool second_is_black, past_moves;
    GameKind game;
    MoveList moves;
    Outcome outcome;
    int name_count;
    Excerpt names[2];
    Error cause; /* empty unless the game is bad */
} PsqReader;

bool looks_like_psq(const char *head)
{
    for (const char *at = strcasestr(head, "Piskvorky "); at; at = strcasestr(at + 1, "Piskvorky "))
        if ((at == head || strchr("\n\t \"", at[-1])) && typed_is_digit((uint8_t)at[strlen("Piskvorky ")]))
            return true;
    return false;
}

static bool finish_game(PsqReader *reader, Error *err)
{
    Sink *sink = reader->sink;
    if (!reader->header_line)
        return true;
    if (reader->cause.message[0])
        return sink_bad(sink, reader->cause.message, err);

    SourceLine line = { .game = reader->game, .moves = &reader->moves, .outcome = reader->outcome };
    if (reader->name_count == 2) {
        line.black = reader->names[reader->second_is_black].text;
        line.white = reader->names[!reader->second_is_black].text;
    }
    return sink_game(sink, &line, true, err);
}

static bool finish_game_at_header(PsqReader *reader, Error *err)
{
    size_t line = reader->sink->place.line;
    reader->sink->place.line = reader->header_line;
    bool ok = finish_game(reader, err);
    *reader = (PsqReader){ .sink = reader->sink, .header_line = line, .game = reader->sink->options->game };
    return ok;
}

static void read_header(PsqReader *reader, char *text)
{
    enum { WIDTH, HEIGHT, FIRST_PLAYER = 4, FIELDS };
    for (char *at = strpbrk(text, "xX:"); at; at = strpbrk(at, "xX:"))
        *at = ',';
    int fields[FIELDS] = { 0 };
    if (line_numbers(text, fields, FIELDS) <= HEIGHT)
        error_write(&reader->cause, "its header is not like 'Piskvorky 15x15, 11:11, 0'");
    else
        board_size_check(fields[WIDTH], fields[HEIGHT], &reader->cause);
    reader->second_is_black = fields[FIRST_PLAYER] == 1;
}

/* "1,NAME" is a win for the side that moved first after the opening, whose length is not recorded.
 * Only our own files promise that this is Black. NAME is the league, which often names the rule. */
static void read_result(PsqReader *reader, const char *text)
{
    rule_name_find(text + 2, reader->sink->options, &reader->game, &reader->cause);
    if (text[0] == '0')
        reader->outcome = OUTCOME_DRAW;
    else if (strcasecmp(text + 2, "Tengen") == 0 || strcasecmp(text + 2, "Tengen freestyle") == 0)
        reader->outcome = text[0] == '1' ? OUTCOME_BLACK_WINS : OUTCOME_WHITE_WINS;
}

static void read_body(PsqReader *reader, const char *text)
{
    int numbers[3];
    int count = line_numbers(text, numbers, 3);
    size_t line = reader->sink->place.line;
    if (count >= 2 && reader->past_moves) {
        error_write(&reader->cause, "line %zu is a move, but a line above it is not", line);
    } else if (count >= 2 && reader->moves.count == MAX_PLIES) {
        error_write(&reader->cause, "more than %d moves, which no game has", MAX_PLIES);
    } else if (count >= 2) {
        reader->moves.cells[reader->moves.count++] = cell_from_top(numbers[0] - 1, numbers[1] - 1);
    } else if (count != 0) {
        reader->past_moves = true;
        if (count < 0 && text[0] >= '0' && text[0] <= '2' && text[1] == ',' &&
            !typed_is_digit((uint8_t)text[2]))
            read_result(reader, text);
        else if (count < 0 && reader->name_count < 2)
            reader->names[reader->name_count++] = charset_name(text);
    }
}

static bool read_line(void *context, char *text, Error *err)
{
    PsqReader *reader = context;
    const char *rest = text;
    if (typed_take(&rest, "piskvorky ")) {
        if (!finish_game_at_header(reader, err))
            return false;
        read_header(reader, text + (rest - text));
    } else if (reader->header_line && !reader->cause.message[0] && text[0] != '#') {
        read_body(reader, text);
    }
    return true;
}

bool psq_read(Input *input, Sink *sink, Error *err)
{
    PsqReader reader = { .sink = sink };
    return text_lines_read(input, sink, read_line, &reader, err) && finish_game_at_header(&reader, err);
}

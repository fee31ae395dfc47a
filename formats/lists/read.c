#include <string.h>

#include "base/array.h"
#include "base/text.h"
#include "engine/notation/moves.h"
#include "engine/notation/openings.h"
#include "engine/notation/replay.h"
#include "engine/notation/stones.h"
#include "engine/notation/typed.h"
#include "formats/common/points.h"
#include "formats/common/text_lines.h"
#include "formats/lists/columns.h"
#include "formats/lists/lists.h"
#include "formats/lists/tidy.h"

enum { MAX_TITLE_LINES = 10, MAX_ROW_BYTES = 1 << 20, TRIAL_BYTES = 8 << 10, TRIAL_MIN_UNREAD = 3 };

typedef struct {
    size_t line;
    Excerpt text;
    Error cause;
} Title;

typedef struct {
    Sink *sink;
    bool pos;
    bool past_titles, told_of_columns, told_of_codes;
    /* Held back: if no moves follow, they were bad lines after all. */
    int title_count;
    Title titles[MAX_TITLE_LINES];
    size_t lines_read, lines_unread; /* as moves, legal or not */

    Columns columns;
    GString *row; /* of a table, while a quoted field goes on */

    /* Lines of one point each, from h8 on, are held back as one game. */
    MoveList downward;
    size_t downward_line;
    bool downward_in_capitals, last_was_lone, told_of_lone;
} ListReader;

/* Tabs may separate single or numbered moves. After a list of moves, they start other columns. */
static void cut_other_columns(ListReader *reader, char *line)
{
    char *tab = strchr(line + strspn(line, " \t"), '\t');
    if (!tab)
        return;
    *tab = '\0';
    Tokens first = count_tokens(line);
    if (first.points < 2 || (first.numbers > 0 && count_tokens(tab + 1).numbers > 0)) {
        *tab = '\t';
    } else if (!reader->told_of_columns) {
        sink_note(reader->sink, "only the first column is read as moves");
        reader->told_of_columns = true;
    }
}

/* Words rather than a mistyped move list or opening. */
static bool could_be_title(const char *line, Tokens tokens, int moves_read)
{
    bool mostly_words = 2 * tokens.words >= tokens.points && 4 * tokens.words >= tokens.numbers;
    return tokens.long_words > 0 && mostly_words && moves_read < 2 && !opening_suggest(line);
}

static bool parse_offsets(const char *line, MoveList *moves, Error *err)
{
    int numbers[2 * BOARD_POINTS];
    int count = line_numbers(line, numbers, (int)COUNT_OF(numbers));
    if (count < 0 || count % 2)
        return error_set(err, "'%s' is not pairs of offsets from the centre, such as 0,0, 1,-1",
                         typed_excerpt_of(line).text);
    for (int i = 0; i < count; i += 2) {
        Cell cell = cell_from_top(numbers[i] + BOARD_SIZE / 2, numbers[i + 1] + BOARD_SIZE / 2);
        if (cell == CELL_NONE)
            return error_set(err, "move %d: offset %d,%d is off the 15x15 board; is the list for 20x20?",
                             i / 2 + 1, numbers[i], numbers[i + 1]);
        moves->cells[moves->count++] = cell;
    }
    return true;
}

static bool parse_pos(const char *line, MoveList *moves, Error *err)
{
    if (!moves_parse(line, moves, err))
        return false;
    for (int i = 0; i < moves->count; i++)
        if (moves->cells[i] != CELL_PASS)
            moves->cells[i] = cell_from_top(cell_x(moves->cells[i]), cell_y(moves->cells[i]));
    return true;
}

/* "7. g8 8. f9" goes on from the line above, while "7. h8i9j10" is the seventh of a list. */
static bool check_whole_game(const char *line, Tokens tokens, const MoveList *moves, Error *err)
{
    line += strspn(line, " \"");
    bool from_one = typed_take(&line, "1") && !typed_is_digit(typed_peek(line));
    if (from_one || !typed_is_digit(typed_peek(line)) || tokens.numbers == 0 || moves->count == 0 ||
        (tokens.numbers == 1 && (moves->count > 2 || moves->cells[0] == CELL_CENTRE)))
        return true;
    return error_set(
        err,
        "its move numbers do not start at 1; write each game on one line, and an opening without a number");
}

/* "D4,I7" is two openings after --openings, but two moves here. */
static void tell_of_codes(ListReader *reader, const char *line)
{
    int codes = 0;
    for (Excerpt word; !reader->told_of_codes && typed_take_word(&line, " ,;\"", &word); codes++)
        if (!strchr("DI", word.text[0]) || !opening_find(word.text))
            return;
    if (codes < 2)
        return;
    sink_note(reader->sink, "line %zu was read as moves; for openings, write one code a line",
              reader->sink->place.line);
    reader->told_of_codes = true;
}

static bool parse_line(ListReader *reader, const char *line, Tokens tokens, MoveList *moves, Error *err)
{
    Sink *sink = reader->sink;
    moves->count = 0;
    bool only_numbers = tokens.numbers > 0 && tokens.points + tokens.words == 0;
    if (only_numbers || sink->options->format == SOURCE_OFFSETS) {
        sink->format = SOURCE_OFFSETS;
        return parse_offsets(line, moves, err);
    }
    sink->format = reader->pos ? SOURCE_POS : SOURCE_MOVES;
    if (reader->pos)
        return parse_pos(line, moves, err);
    if (tokens.points > 1)
        tell_of_codes(reader, line);
    return position_spell(line, moves, err) && check_whole_game(line, tokens, moves, err);
}

static bool hold_title(ListReader *reader, const char *line, const Error *cause, Error *err)
{
    if (reader->title_count == MAX_TITLE_LINES) {
        reader->sink->place.line = 0;
        return error_set(err, "it is text, but starts with no moves, openings, SGF, PSQ or RIF");
    }
    reader->titles[reader->title_count++] =
        (Title){ reader->sink->place.line, typed_excerpt_of(line), *cause };
    return true;
}

static void accept_titles(ListReader *reader)
{
    for (int i = 0; i < reader->title_count; i++)
        sink_note(reader->sink, "line %zu, '%s', was taken for a title", reader->titles[i].line,
                  reader->titles[i].text.text);
    reader->title_count = 0;
    reader->past_titles = true;
}

static bool deliver(ListReader *reader, SourceLine *line, bool judge, const Error *cause, Error *err)
{
    accept_titles(reader);
    reader->lines_read += !cause;
    reader->lines_unread += cause != NULL;
    return cause ? sink_bad(reader->sink, cause->message, err) : sink_game(reader->sink, line, judge, err);
}

static void tell_of_lone_points(ListReader *reader, const char *reading)
{
    if (!reader->told_of_lone)
        sink_note(reader->sink, "lines of one move each were read as %s", reading);
    reader->told_of_lone = true;
}

/* `result` is NULL if none follows. */
static bool end_downward_game(ListReader *reader, const Outcome *result, Error *err)
{
    Sink *sink = reader->sink;
    MoveList moves = reader->downward;
    if (moves.count == 0)
        return true;
    if (moves.count > 1)
        tell_of_lone_points(reader, "one game, since they start at h8; a blank line keeps them apart");
    size_t line = sink->place.line;
    sink->place.line = reader->downward_line;
    sink->format = SOURCE_MOVES;
    reader->downward.count = 0;
    SourceLine game = { .game = sink->options->game,
                        .moves = &moves,
                        .outcome = result ? *result : OUTCOME_UNFINISHED };
    bool ok = deliver(reader, &game, !result, NULL, err);
    sink->place.line = line;
    return ok;
}

/* Whether the line is the next move of a game that is written downwards. */
static bool goes_downward(ListReader *reader, const char *text, Cell cell)
{
    MoveList *moves = &reader->downward;
    bool taken = memchr(moves->cells, cell, (size_t)moves->count) != NULL;
    bool is_code = opening_find(text) && g_ascii_isupper(*text) && !reader->downward_in_capitals;
    if (moves->count == 0 ? cell != CELL_CENTRE : taken || is_code) {
        if (reader->last_was_lone && !opening_find(text))
            tell_of_lone_points(reader, "separate games; write a game on one line");
        return false;
    }
    if (moves->count == 0) {
        reader->downward_line = reader->sink->place.line;
        reader->downward_in_capitals = g_ascii_isupper(*text);
    }
    moves->cells[moves->count++] = cell;
    return true;
}

static bool read_plain_line(ListReader *reader, char *text, Error *err)
{
    MoveList moves;
    SourceLine line = { .game = reader->sink->options->game, .moves = &moves };
    Error cause;
    cut_comments(text);
    if (stones_are_listed(text))
        return end_downward_game(reader, NULL, err) &&
               deliver(reader, &line, true, stones_parse(text, &moves, &cause) ? NULL : &cause, err);
    bool empty_board = strcmp(text, "\"\"") == 0;
    bool has_result = cut_result(text, &line.outcome);
    cut_trailing_gaps(text);
    mark_row_number(text);
    cut_other_columns(reader, text);
    Tokens tokens = count_tokens(text);
    bool is_blank = tokens.points + tokens.words + tokens.numbers == 0 && !empty_board &&
                    text[strspn(text, " \t,;\"|-=_")] == '\0';
    if (is_blank && (!has_result || reader->downward.count > 0))
        return end_downward_game(reader, has_result ? &line.outcome : NULL, err);

    Cell lone = CELL_NONE;
    bool is_lone = !has_result && !reader->pos && cell_parse(text, &lone) && lone != CELL_PASS;
    bool is_held = is_lone && goes_downward(reader, text, lone);
    reader->last_was_lone = is_lone && !opening_find(text);
    if (is_held || !end_downward_game(reader, NULL, err))
        return is_held;
    bool parsed = parse_line(reader, text, tokens, &moves, &cause);
    if (!parsed && text[0] == ';' && moves.count == 0)
        return true; /* a comment */
    if (!parsed && !reader->past_titles && could_be_title(text, tokens, moves.count))
        return hold_title(reader, text, &cause, err);
    return deliver(reader, &line, !has_result, parsed ? NULL : &cause, err);
}

static bool read_row(ListReader *reader, char *text, Error *err)
{
    GString *row = reader->row;
    g_string_append_printf(row, "%s%s", row->len ? " " : "", text);
    bool unquoted = row->len > strlen(text) && !strchr(text, '"');
    if (unquoted || columns_row_is_open(&reader->columns, row->str))
        return row->len < MAX_ROW_BYTES || error_set(err, "a quoted field goes on for over 1 MiB");
    g_auto(GStrv) fields = columns_split(&reader->columns, row->str);
    bool is_decoration = row->str[0] == '#' || row->str[strspn(row->str, "|-:=+ \t")] == '\0';
    bool is_header = columns_from_header(&reader->columns, row->str); /* of a second table */
    g_string_truncate(row, 0);
    if (is_decoration || is_header || (fields && !*fields[COLUMN_MOVES] && !*fields[COLUMN_RESULT]))
        return true;
    if (!fields)
        return read_plain_line(reader, text_trim(text), err);

    MoveList moves;
    SourceLine line = { .game = reader->sink->options->game, .moves = &moves };
    Error cause;
    const char *spelt = fields[COLUMN_MOVES];
    bool parsed = (*spelt || error_set(&cause, "it has a result and no moves")) &&
                  parse_line(reader, spelt, count_tokens(spelt), &moves, &cause) &&
                  columns_describe(fields, reader->sink->options, &line, &cause);
    return deliver(reader, &line, !*fields[COLUMN_RESULT], parsed ? NULL : &cause, err);
}

static bool read_line(void *context, char *text, Error *err)
{
    ListReader *reader = context;
    if (reader->columns.count > 0)
        return read_row(reader, text, err);
    char *whole = text;
    text = text_trim(text);
    if (text_starts_with(text, "```") || text_starts_with(text, "sep="))
        return true;
    if (!reader->past_titles && reader->downward.count == 0 && !text_starts_with(text, "# ") &&
        columns_from_header(&reader->columns, whole))
        return true;
    return read_plain_line(reader, text, err);
}

static bool accept_line(void *context, const SourceLine *line, Error *err)
{
    (void)context, (void)line, (void)err;
    return true;
}

/* Any text is taken for a list when nothing else fits, so first see whether most of its start reads as one.
 */
static bool check_is_list(Input *input, const Sink *sink, Error *err)
{
    Bytes head;
    if (!input_peek(input, TRIAL_BYTES, &head, err))
        return false;
    SourceOptions options = { .game = sink->options->game, .game_given = sink->options->game_given };
    g_autofree Sink *silent = g_new0(Sink, 1);
    silent->path = sink->path;
    silent->options = &options;
    silent->visitor.line = accept_line;
    g_autoptr(GString) row = g_string_new(NULL);
    ListReader trial = { .sink = silent, .row = row };
    Buffer text = { 0 };
    text_append_valid(&text, head.data, MIN(head.size, (size_t)TRIAL_BYTES));
    Lines lines = lines_of(&text);
    Error ignored;
    for (char *line; (line = lines_next(&lines)) && read_line(&trial, line, &ignored);)
        continue;
    buffer_free(&text);
    return trial.columns.count > 0 || trial.lines_read == 0 ||
           trial.lines_unread < MAX(trial.lines_read + 1, (size_t)TRIAL_MIN_UNREAD) ||
           error_set(err,
                     "it is in no format that Tengen knows: only %zu of its first %zu lines read as moves; "
                     "--input-format moves reads those",
                     trial.lines_read, trial.lines_read + trial.lines_unread);
}

bool list_read(Input *input, Sink *sink, Error *err)
{
    g_autoptr(GString) row = g_string_new(NULL);
    ListReader reader = { .sink = sink, .pos = sink->format == SOURCE_POS, .row = row };
    sink->keeps_tabs = true;
    bool guessed = sink->options->format == SOURCE_AUTO && !sink->visitor.bad &&
                   !source_is_strict(sink->options, SOURCE_MOVES);
    if ((guessed && !check_is_list(input, sink, err)) ||
        !text_lines_read(input, sink, read_line, &reader, err) || !end_downward_game(&reader, NULL, err))
        return false;
    if (row->len > 0)
        return error_set(err, "it ends inside a quoted field");
    for (int i = 0; i < reader.title_count; i++) {
        sink->place.line = reader.titles[i].line;
        if (!sink_bad(sink, reader.titles[i].cause.message, err))
            return false;
    }
    return true;
}

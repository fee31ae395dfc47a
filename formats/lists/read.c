#include <string.h>

#include "base/array.h"
#include "base/text.h"
#include "engine/notation/moves.h"
#include "engine/notation/openings.h"
#include "engine/notation/replay.h"
#include "engine/notation/typed.h"
#include "formats/common/outcome.h"
#include "formats/common/points.h"
#include "formats/common/text_lines.h"
#include "formats/lists/lists.h"

enum { MAX_TITLE_LINES = 10 };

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
} ListReader;

/* Leaves only the moves, which follow a result that comes first. Columns after a later one are not ours. */
static bool cut_result(char *line, Outcome *outcome)
{
    const char *at = line + (line[0] == '"');
    if (outcome_take_score(&at, outcome)) {
        memset(line, ' ', (size_t)(at - line));
        return true;
    }
    for (bool after_gap = false; *at; after_gap = typed_is_among(typed_next(&at), SCORE_GAPS)) {
        char *start = line + (at - line);
        if (after_gap && outcome_take_score(&at, outcome)) {
            *start = '\0';
            return true;
        }
    }
    return false;
}

static void cut_comments(char *line)
{
    for (const char *at = line; *at;) {
        char *start = line + (at - line);
        uint32_t character = typed_next(&at);
        const char *close = character == '{' ? strchr(at, '}') : NULL;
        if (close) {
            memset(start, ' ', (size_t)(close + 1 - start));
            at = close + 1;
        } else if (character == '#' || (character == '%' && start == line) ||
                   (character == '/' && typed_peek(at) == '/')) {
            *start = '\0';
            return;
        } else if (character == '{') {
            return;
        }
    }
}

/* What a spreadsheet adds for empty columns. */
static void cut_trailing_gaps(char *line)
{
    for (size_t length = strlen(line); length > 0 && strchr(" \t,;\"", line[length - 1]);)
        line[--length] = '\0';
}

/* A spreadsheet's "7,h8i9j10" becomes "7.h8i9j10". */
static void mark_row_number(char *line)
{
    char *number = line + (line[0] == '"');
    char *gap = number + strspn(number, "0123456789");
    size_t width = strspn(gap, " \t,;\"");
    if (gap > number && strcspn(gap, "\t,;") < width && typed_is_letter(typed_peek(gap + width)))
        *gap = '.';
}

typedef struct {
    int points, words, numbers; /* such as "h8", "openings" and "12" */
    int long_words;
} Tokens;

static Tokens count_tokens(const char *line)
{
    Tokens tokens = { 0 };
    int letters = 0;
    bool in_number = false;
    for (bool more = true; more;) {
        uint32_t c = typed_next(&line);
        bool letter = typed_is_letter(c) || c >= 0x80;
        if (typed_is_digit(c) && !in_number) {
            tokens.points += letters == 1;
            tokens.numbers += letters != 1;
        } else if (!letter) {
            tokens.words += letters > 0;
            tokens.long_words += letters > 1;
        }
        in_number = typed_is_digit(c);
        letters = letter ? letters + 1 : 0;
        more = c != 0;
    }
    return tokens;
}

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

static bool read_line(void *context, char *text, Error *err)
{
    ListReader *reader = context;
    MoveList moves;
    SourceLine line = { .game = reader->sink->options->game, .moves = &moves };
    bool empty_board = strcmp(text, "\"\"") == 0;
    if (text_starts_with(text, "```"))
        return true;
    cut_comments(text);
    bool has_result = cut_result(text, &line.outcome);
    cut_trailing_gaps(text);
    mark_row_number(text);
    cut_other_columns(reader, text);
    Tokens tokens = count_tokens(text);
    if (tokens.points + tokens.words + tokens.numbers == 0 && !empty_board && !has_result &&
        text[strspn(text, " \t,;\"|-=_")] == '\0')
        return true;

    Error cause;
    bool parsed = parse_line(reader, text, tokens, &moves, &cause);
    if (!parsed && text[0] == ';' && moves.count == 0)
        return true; /* a comment */
    if (!parsed && !reader->past_titles && could_be_title(text, tokens, moves.count))
        return hold_title(reader, text, &cause, err);
    accept_titles(reader);
    return parsed ? sink_game(reader->sink, &line, !has_result, err)
                  : sink_bad(reader->sink, cause.message, err);
}

bool list_read(Input *input, Sink *sink, Error *err)
{
    ListReader reader = { .sink = sink, .pos = sink->format == SOURCE_POS };
    if (!text_lines_read(input, sink, read_line, &reader, err))
        return false;
    for (int i = 0; i < reader.title_count; i++) {
        sink->place.line = reader.titles[i].line;
        if (!sink_bad(sink, reader.titles[i].cause.message, err))
            return false;
    }
    return true;
}

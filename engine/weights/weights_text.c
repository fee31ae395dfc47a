#include "engine/weights/weights_text.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/parse.h"
#include "base/text.h"
#include "engine/eval/sections.h"

#define HEADING "tengen-weights"
#define SEPARATORS " \t,;\""

enum { TEXT_VERSION = 1 };

typedef struct {
    Weights *weights;
    char *rest; /* of the line */
    bool has_heading, has_game;
    bool has_param[sizeof(SearchParams) / sizeof(int)];
    int last_pattern;
    bool has_row[SECTION_COUNT][PATTERN_COUNT];
    char pictures[PATTERN_COUNT][PATTERN_TEXT_SIZE];
} TextReader;

static void write_row(const Weights *weights, const Section *section, int row, Buffer *out)
{
    const int16_t *numbers = section_view(section, weights->network) + row * section->columns;
    for (int column = 0; column < section->columns; column++)
        buffer_printf(out, " %d", numbers[column]);
}

static void write_patterns(const Weights *weights, Buffer *out)
{
    buffer_append_text(
        out, "\n// A pattern is the line around an empty cell (*): X is Black, O White, # a wall.\n"
             "// Numbers 1 and 2 add to the score of Black and of White when to move (1024 is one unit\n"
             "// of log-odds), 3 and 4 to their policy for the cell (64 doubles it). The rest feed the "
             "network.\n");
    for (int row = 0; row < PATTERN_COUNT; row++) {
        Pattern pattern = (Pattern)row;
        char picture[PATTERN_TEXT_SIZE];
        pattern_text(pattern, picture);
        buffer_printf(out, "pattern %-11s", picture);
        write_row(weights, &SECTIONS[SECTION_PATTERNS], row, out);
        buffer_printf(out, " // Black %s, White %s\n",
                      shape_name(pattern_shape(pattern, weights->game, BLACK)),
                      shape_name(pattern_shape(pattern, weights->game, WHITE)));
    }
}

void weights_text_write(const Weights *weights, Buffer *out)
{
    buffer_printf(out, HEADING " %d\ngame %s\n", TEXT_VERSION, game_kind_name(weights->game));
    for (const char *line = weights->origin; *line; line += strspn(line, "\r\n")) {
        int length = (int)strcspn(line, "\r\n");
        buffer_printf(out, "origin %.*s\n", length, line);
        line += length;
    }
    buffer_append_char(out, '\n');
    for (const ParamSpec *spec = SEARCH_PARAM_SPECS; spec < SEARCH_PARAM_SPECS + SEARCH_PARAM_COUNT; spec++)
        buffer_printf(out, "param %s %d // %s\n", spec->name, search_params_get(&weights->params, spec),
                      spec->help);
    write_patterns(weights, out);
    buffer_append_char(out, '\n');
    for (const Section *section = SECTIONS + 1; section < SECTIONS + SECTION_COUNT; section++) {
        for (int row = 0; row < section->rows; row++) {
            buffer_printf(out, "%s %d", section->name, row);
            write_row(weights, section, row, out);
            buffer_append_char(out, '\n');
        }
    }
}

/* "" at the end of the line. */
static const char *next_word(TextReader *reader)
{
    char *word = reader->rest + strspn(reader->rest, SEPARATORS);
    if (text_starts_with(word, "//"))
        *word = '\0';
    reader->rest = word + strcspn(word, SEPARATORS);
    if (*reader->rest)
        *reader->rest++ = '\0';
    return word;
}

static bool read_row(TextReader *reader, int section_index, int row, Error *err)
{
    const Section *section = &SECTIONS[section_index];
    if (reader->has_row[section_index][row])
        return error_set(err, "this row was given before");
    reader->has_row[section_index][row] = true;
    int16_t *numbers = section_numbers(section, reader->weights->network) + row * section->columns;
    for (int column = 0; column < section->columns; column++) {
        const char *word = next_word(reader);
        int number = 0;
        if (!*word)
            return error_set(err, "the row has %d numbers, not %d", column, section->columns);
        if (!parse_int(word, -section->max, section->max, &number, err))
            return error_context(err, "number %d", column + 1);
        numbers[column] = (int16_t)number;
    }
    return true;
}

static bool read_pattern(TextReader *reader, Error *err)
{
    const char *picture = next_word(reader);
    for (int ahead = 1; ahead <= PATTERN_COUNT; ahead++) {
        int pattern = (reader->last_pattern + ahead) % PATTERN_COUNT;
        if (strcasecmp(picture, reader->pictures[pattern]) == 0) {
            reader->last_pattern = pattern;
            return read_row(reader, SECTION_PATTERNS, pattern, err);
        }
    }
    return error_set(err, "'%s' is not a pattern as 'tengen tune show --text' draws them", picture);
}

static bool read_param(TextReader *reader, Error *err)
{
    const char *name = next_word(reader);
    const ParamSpec *spec = search_param_find(name);
    int value = 0;
    if (!spec)
        return error_set(err, "there is no search parameter '%s'", name);
    bool *given = &reader->has_param[spec - SEARCH_PARAM_SPECS];
    if (*given)
        return error_set(err, "%s was given before", name);
    *given = true;
    if (!parse_int(next_word(reader), spec->min, spec->max, &value, err))
        return error_context(err, "%s", name);
    search_params_set(&reader->weights->params, spec, value);
    return true;
}

static bool read_game(TextReader *reader, Error *err)
{
    const char *name = next_word(reader);
    for (GameKind game = GAME_RENJU; game < GAME_KINDS; game++) {
        if (strcasecmp(name, game_kind_name(game)) == 0) {
            reader->weights->game = game;
            reader->has_game = true;
            return true;
        }
    }
    return error_set(err, "the game is '%s', not renju or freestyle", name);
}

static bool read_heading(TextReader *reader, Error *err)
{
    int version = 0;
    reader->has_heading = true;
    if (!parse_int(next_word(reader), 1, INT16_MAX, &version, err))
        return error_context(err, "the format version");
    return version <= TEXT_VERSION ||
           error_set(err, "format version %d needs a newer Tengen; this one reads up to %d", version,
                     TEXT_VERSION);
}

static bool read_entry(TextReader *reader, const char *keyword, Error *err)
{
    if (strcasecmp(keyword, "pattern") == 0)
        return read_pattern(reader, err);
    if (strcasecmp(keyword, "param") == 0)
        return read_param(reader, err);
    if (strcasecmp(keyword, "game") == 0)
        return read_game(reader, err);
    for (int i = SECTION_PATTERNS + 1; i < SECTION_COUNT; i++) {
        int row = 0;
        if (strcasecmp(keyword, SECTIONS[i].name) == 0)
            return parse_int(next_word(reader), 0, SECTIONS[i].rows - 1, &row, err)
                       ? read_row(reader, i, row, err)
                       : error_context(err, "the row number");
    }
    return error_set(err, "'%s' is not game, origin, param, pattern or a section of the network", keyword);
}

/* Anything before the heading is a title. */
static bool read_line(TextReader *reader, char *line, Error *err)
{
    reader->rest = line;
    const char *keyword = next_word(reader);
    if (!reader->has_heading)
        return strcasecmp(keyword, HEADING) != 0 || read_heading(reader, err);
    if (!*keyword)
        return true;
    if (strcasecmp(keyword, "origin") == 0) {
        weights_add_origin(reader->weights, "%s", text_trim(reader->rest));
        return true;
    }
    if (!read_entry(reader, keyword, err))
        return false;
    const char *extra = next_word(reader);
    return !*extra || error_set(err, "'%s' is more than the line should hold", extra);
}

static bool check_complete(const TextReader *reader, Error *err)
{
    if (!reader->has_heading)
        return error_set(err, "not a weights file, and not weights as text, which start with '" HEADING "'");
    if (!reader->has_game)
        return error_set(err, "no line names the game");
    for (int i = 0; i < SECTION_COUNT; i++)
        for (int row = 0; row < SECTIONS[i].rows; row++)
            if (!reader->has_row[i][row])
                return i == SECTION_PATTERNS
                           ? error_set(err, "pattern %s is missing", reader->pictures[row])
                           : error_set(err, "row %d of %s is missing", row, SECTIONS[i].name);
    return true;
}

static bool read_text(const char *origin, Buffer *text, TextReader *reader, Error *err)
{
    for (int pattern = 0; pattern < PATTERN_COUNT; pattern++)
        pattern_text((Pattern)pattern, reader->pictures[pattern]);
    Lines lines = lines_of(text);
    for (char *line; (line = lines_next(&lines));)
        if (!read_line(reader, line, err))
            return error_context(err, "%s:%d", origin, lines.number);
    return check_complete(reader, err) || error_context(err, "%s", origin);
}

bool weights_text_read(const char *origin, const void *data, size_t size, Weights *weights, Error *err)
{
    TextReader *reader = calloc(1, sizeof *reader);
    if (!reader)
        return error_out_of_memory(err);
    reader->weights = weights;
    Buffer text = { 0 };
    bool ok = text_decode(data, size, &text, NULL) ? read_text(origin, &text, reader, err)
                                                   : error_set(err, "%s: not a weights file", origin);
    buffer_free(&text);
    free(reader);
    return ok;
}

#include "engine/weights/weights_text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/parse.h"
#include "base/text.h"

#define HEADING "tengen-weights"
#define SEPARATORS " \t,;\""

enum { TEXT_VERSION = 2 };

static const char *const PATTERN_KEYWORDS[PATTERN_SECTIONS] = { "pattern", "black_stone", "white_stone" };

typedef struct {
    Weights *weights;
    char *rest; /* of the line */
    bool has_heading, has_game, has_numbers;
    bool has_param[sizeof(SearchParams) / sizeof(int)];
    int last_pattern;
    bool has_row[SECTION_COUNT][PATTERN_COUNT];
    char pictures[PATTERN_COUNT][PATTERN_TEXT_SIZE];
} TextReader;

/* A section as the text holds it: a line of a matrix has a pair of its rows. */
typedef struct {
    char name[32];
    int rows, columns, max;
    int16_t *numbers;
} TextSection;

static TextSection text_section(const Weights *weights, int index)
{
    const Section *section = &weights->network->layout.sections[index];
    int together = section->paired ? 2 : 1;
    TextSection text = { "", section->rows / together, section->columns * together, section->max,
                         weights->network->sections[index] };
    const char *side = index < SECTION_HEADS                   ? ""
                       : index < SECTION_HEADS + HEAD_SECTIONS ? "black_"
                                                               : "white_";
    if (text.rows > 0)
        (void)snprintf(text.name, sizeof text.name, "%s%s", side, section->name);
    return text;
}

static void write_row(const TextSection *section, int row, Buffer *out)
{
    for (int column = 0; column < section->columns; column++)
        buffer_printf(out, " %d", section->numbers[row * section->columns + column]);
}

static void write_patterns(const Weights *weights, int index, Buffer *out)
{
    TextSection section = text_section(weights, index);
    for (int row = 0; row < section.rows; row++) {
        Pattern pattern = (Pattern)row;
        char picture[PATTERN_TEXT_SIZE];
        pattern_text(pattern, picture);
        buffer_printf(out, "%s %-11s", PATTERN_KEYWORDS[index], picture);
        write_row(&section, row, out);
        buffer_printf(out, " // Black %s, White %s\n",
                      shape_name(pattern_shape(pattern, weights->game, BLACK)),
                      shape_name(pattern_shape(pattern, weights->game, WHITE)));
    }
}

static void write_network(const Weights *weights, Buffer *out)
{
    buffer_append_text(out,
                       "\n// A pattern is the line around a point (*): X is Black, O White, # a wall.\n");
    if (weights->network->layout.size == NETWORK_SMALL)
        buffer_append_text(
            out, "// Numbers 1 and 2 add to the score of Black and of White when to move (1024 is one unit\n"
                 "// of log-odds), 3 and 4 to their policy for the cell (64 doubles it). The rest feed the "
                 "network.\n");
    for (int i = 0; i < PATTERN_SECTIONS; i++)
        write_patterns(weights, i, out);
    buffer_append_char(out, '\n');
    for (int i = PATTERN_SECTIONS; i < SECTION_COUNT; i++) {
        TextSection section = text_section(weights, i);
        for (int row = 0; row < section.rows; row++) {
            buffer_printf(out, "%s %d", section.name, row);
            write_row(&section, row, out);
            buffer_append_char(out, '\n');
        }
    }
}

void weights_text_write(const Weights *weights, Buffer *out)
{
    buffer_printf(out, HEADING " %d\ngame %s\nsize %s\n", TEXT_VERSION, game_kind_name(weights->game),
                  NETWORK_SIZE_NAMES[weights->network->layout.size]);
    for (const char *line = weights->origin; *line; line += strspn(line, "\r\n")) {
        int length = (int)strcspn(line, "\r\n");
        buffer_printf(out, "origin %.*s\n", length, line);
        line += length;
    }
    buffer_append_char(out, '\n');
    for (const ParamSpec *spec = SEARCH_PARAM_SPECS; spec < SEARCH_PARAM_SPECS + SEARCH_PARAM_COUNT; spec++)
        buffer_printf(out, "param %s %d // %s\n", spec->name, search_params_get(&weights->params, spec),
                      spec->help);
    write_network(weights, out);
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
    TextSection text = text_section(reader->weights, section_index);
    const TextSection *section = &text;
    reader->has_numbers = true;
    if (reader->has_row[section_index][row])
        return error_set(err, "this row was given before");
    reader->has_row[section_index][row] = true;
    int16_t *numbers = section->numbers + row * section->columns;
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

static bool read_pattern(TextReader *reader, int section, Error *err)
{
    const char *picture = next_word(reader);
    for (int ahead = 1; ahead <= PATTERN_COUNT; ahead++) {
        int pattern = (reader->last_pattern + ahead) % PATTERN_COUNT;
        if (strcasecmp(picture, reader->pictures[pattern]) == 0) {
            reader->last_pattern = pattern;
            return read_row(reader, section, pattern, err);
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

static bool read_size(TextReader *reader, Error *err)
{
    const char *name = next_word(reader);
    if (reader->has_numbers)
        return error_set(err, "the size must come before the network's numbers");
    for (NetworkSize size = NETWORK_SMALL; size < NETWORK_SIZES; size++)
        if (strcasecmp(name, NETWORK_SIZE_NAMES[size]) == 0)
            return weights_resize(reader->weights, size, err);
    return error_set(err, "the size is '%s', not small, medium or large", name);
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
    if (strcasecmp(keyword, "size") == 0)
        return read_size(reader, err);
    if (strcasecmp(keyword, "param") == 0)
        return read_param(reader, err);
    if (strcasecmp(keyword, "game") == 0)
        return read_game(reader, err);
    for (int i = 0; i < SECTION_COUNT; i++) {
        TextSection section = text_section(reader->weights, i);
        int row = 0;
        if (i < PATTERN_SECTIONS && section.rows > 0 && strcasecmp(keyword, PATTERN_KEYWORDS[i]) == 0)
            return read_pattern(reader, i, err);
        if (i >= PATTERN_SECTIONS && strcasecmp(keyword, section.name) == 0)
            return parse_int(next_word(reader), 0, section.rows - 1, &row, err)
                       ? read_row(reader, i, row, err)
                       : error_context(err, "the row number");
    }
    return error_set(
        err, "'%s' is not game, size, origin, param, pattern or a section of this size of network", keyword);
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
    for (int i = 0; i < SECTION_COUNT; i++) {
        TextSection section = text_section(reader->weights, i);
        for (int row = 0; row < section.rows; row++)
            if (!reader->has_row[i][row])
                return i < PATTERN_SECTIONS
                           ? error_set(err, "%s %s is missing", PATTERN_KEYWORDS[i], reader->pictures[row])
                           : error_set(err, "row %d of %s is missing", row, section.name);
    }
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

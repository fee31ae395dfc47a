#include <expat.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "engine/notation/moves.h"
#include "engine/notation/typed.h"
#include "formats/common/charset.h"
#include "formats/rif/rif.h"

enum { CHUNK_BYTES = 1 << 16, MAX_NESTING = 32, MAX_TEXT_BYTES = 1 << 16, MAX_TAG_BYTES = 1 << 20 };

typedef struct {
    gint64 id;    /* first, as the key of its table */
    bool renju;   /* of a rule */
    Excerpt name; /* of a player */
} Row;

typedef struct {
    Sink *sink;
    XML_Parser parser;
    Error *err;
    bool failed;
    int nesting;
    size_t quiet_bytes; /* parsed since the last element or text */
    Excerpt encoding;   /* as the file declares it, or empty */
    GHashTable *rules, *players;
    size_t gomoku_games;

    bool in_game;
    gint64 rule, sides[2];
    Excerpt result;
    Buffer moves, info;
    Buffer *text; /* one of the two, or NULL */
} RifReader;

bool looks_like_rif(const char *head)
{
    while (typed_peek(head) == ' ')
        typed_next(&head);
    return head[0] == '<';
}

static const char *attribute(const XML_Char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], name) == 0)
            return attributes[1];
    return "";
}

static long number_attribute(const XML_Char **attributes, const char *name)
{
    return strtol(attribute(attributes, name), NULL, 10);
}

/* A table of rules without categories has only their names to go by. */
static bool is_renju_rule(const XML_Char **attributes)
{
    if (*attribute(attributes, "category"))
        return number_attribute(attributes, "category") == 1;
    return !strcasestr(attribute(attributes, "name"), "gomoku");
}

static void add_row(GHashTable *table, const XML_Char **attributes)
{
    g_autofree char *name =
        g_strjoin(" ", attribute(attributes, "name"), attribute(attributes, "surname"), NULL);
    Row row = { number_attribute(attributes, "id"), is_renju_rule(attributes),
                charset_name(text_trim(name)) };
    g_hash_table_add(table, g_memdup2(&row, sizeof row));
}

static void begin_game(RifReader *rif, const XML_Char **attributes)
{
    const char *result = attribute(attributes, "bresult");
    rif->sink->place = (Place){ XML_GetCurrentLineNumber(rif->parser), "game",
                                (uint64_t)number_attribute(attributes, "id") };
    rif->in_game = true;
    rif->rule = number_attribute(attributes, "rule");
    rif->sides[BLACK] = number_attribute(attributes, "black");
    rif->sides[WHITE] = number_attribute(attributes, "white");
    rif->result = typed_excerpt_of(result);
    buffer_clear(&rif->moves);
    buffer_clear(&rif->info);
}

static bool parse_result(const char *text, Outcome *outcome, Error *err)
{
    char *end = NULL;
    double score = strtod(text, &end);
    *outcome = !*text       ? OUTCOME_UNFINISHED
               : score == 1 ? OUTCOME_BLACK_WINS
               : score == 0 ? OUTCOME_WHITE_WINS
                            : OUTCOME_DRAW;
    if (*end || (*outcome == OUTCOME_DRAW && score != 0.5))
        return error_set(err, "its bresult is '%s', not 1, 0.5 or 0", text);
    return true;
}

static bool parse_game(const RifReader *rif, MoveList *moves, Outcome *outcome, Error *err)
{
    if (!parse_result(rif->result.text, outcome, err) || !moves_parse(buffer_text(&rif->moves), moves, err))
        return false;
    return moves->count > 0 || error_set(err, "it has no moves");
}

static bool end_game(RifReader *rif, Error *err)
{
    rif->in_game = false;
    const Row *rule = g_hash_table_lookup(rif->rules, &rif->rule);
    if (!rule && g_hash_table_size(rif->rules) > 0)
        return sink_bad(rif->sink, "its rule is not in the table of rules, so it may not be Renju", err);
    if (rule && !rule->renju) {
        rif->gomoku_games++;
        return true;
    }
    MoveList moves;
    const char *comments[MAX_PLIES + 1] = { 0 };
    SourceLine line = { .game = GAME_RENJU, .moves = &moves, .comments = comments };
    Error cause;
    if (!buffer_check(&rif->moves, err) || !buffer_check(&rif->info, err))
        return false;
    if (!parse_game(rif, &moves, &line.outcome, &cause))
        return sink_bad(rif->sink, cause.message, err);

    const char *info = rif->info.size ? text_trim((char *)rif->info.data) : "";
    comments[moves.count] = *info && !strstr(info, TEXT_STRAY) ? info : NULL;
    const Row *black = g_hash_table_lookup(rif->players, &rif->sides[BLACK]);
    const Row *white = g_hash_table_lookup(rif->players, &rif->sides[WHITE]);
    line.black = black ? black->name.text : NULL;
    line.white = white ? white->name.text : NULL;
    return sink_game(rif->sink, &line, true, err);
}

static bool open_element(RifReader *rif, const char *name, const XML_Char **attributes, Error *err)
{
    if (++rif->nesting > MAX_NESTING)
        return error_set(err, "elements are nested more than %d deep", MAX_NESTING);
    if (rif->nesting == 1 && strcmp(name, "database") != 0)
        return error_set(err, "it is XML, but its root is <%s>, where RenjuNet's is <database>",
                         typed_excerpt_of(name).text);
    if (rif->in_game)
        rif->text = strcmp(name, "move") == 0   ? &rif->moves
                    : strcmp(name, "info") == 0 ? &rif->info
                                                : rif->text;
    else if (strcmp(name, "game") == 0)
        begin_game(rif, attributes);
    else if (strcmp(name, "rule") == 0 || strcmp(name, "player") == 0)
        add_row(name[0] == 'r' ? rif->rules : rif->players, attributes);
    return true;
}

/* Expat may call a few more handlers after it is told to stop. */
static void after_event(RifReader *rif, bool ok)
{
    rif->quiet_bytes = 0;
    if (!ok && !rif->failed)
        XML_StopParser(rif->parser, XML_FALSE);
    rif->failed |= !ok;
}

static void XMLCALL on_open(void *context, const XML_Char *name, const XML_Char **attributes)
{
    RifReader *rif = context;
    after_event(rif, !rif->failed && open_element(rif, name, attributes, rif->err));
}

static void XMLCALL on_close(void *context, const XML_Char *name)
{
    RifReader *rif = context;
    rif->nesting--;
    if (rif->text)
        buffer_append_char(rif->text, ' ');
    if (strcmp(name, "move") == 0 || strcmp(name, "info") == 0)
        rif->text = NULL;
    after_event(rif, !rif->failed && (!rif->in_game || strcmp(name, "game") != 0 || end_game(rif, rif->err)));
}

static void XMLCALL on_text(void *context, const XML_Char *text, int length)
{
    RifReader *rif = context;
    if (rif->failed)
        return;
    if (rif->text)
        buffer_append(rif->text, text, (size_t)length);
    after_event(rif, !rif->text || rif->text->size <= MAX_TEXT_BYTES ||
                         error_set(rif->err, "its moves or its info are over 64 KiB long"));
}

/* The database declares none, and they can multiply without end. */
static void XMLCALL on_doctype(void *context, const XML_Char *name, const XML_Char *system_id,
                               const XML_Char *public_id, int has_declarations)
{
    (void)name, (void)system_id, (void)public_id;
    RifReader *rif = context;
    after_event(rif, !has_declarations || error_set(rif->err, "declarations in a DOCTYPE are not read"));
}

static Excerpt declared_encoding(Bytes start)
{
    enum { DECLARATION_BYTES = 100 };
    const char *at = g_strstr_len((const char *)start.data, DECLARATION_BYTES, "encoding=");
    Excerpt name = { "" };
    if (at)
        typed_take_word(&(const char *){ at + strlen("encoding=") }, "\"'", &name);
    return name;
}

/* Ends before a tag where it can, and so between characters. */
static bool next_chunk(RifReader *rif, Input *input, bool first, Buffer *out, Error *err)
{
    Bytes chunk;
    if (!input_peek(input, CHUNK_BYTES, &chunk, err))
        return false;
    if (first)
        rif->encoding = declared_encoding(chunk);
    const uint8_t *tag = chunk.size == CHUNK_BYTES ? memrchr(chunk.data + 1, '<', chunk.size - 1) : NULL;
    chunk.size = tag ? (size_t)(tag - chunk.data) : chunk.size;
    input_skip(input, chunk.size);
    charset_declare(rif->sink, rif->encoding.text, chunk);
    bool ok = charset_decode_pieces(rif->sink, chunk, "<", out, err);
    /* XML forbids control characters, but one in a name must not cost the whole database. */
    for (size_t i = 0; i < out->size; i++)
        if (out->data[i] < ' ' && out->data[i] != '\n')
            out->data[i] = ' ';
    return ok;
}

static bool parse_chunk(RifReader *rif, const Buffer *chunk, bool first, Error *err)
{
    const char *text = buffer_text(chunk);
    const char *start = first && strchr(text, '<') ? strchr(text, '<') : text;
    rif->quiet_bytes += chunk->size;
    bool parsed = XML_Parse(rif->parser, start, (int)(chunk->size - (size_t)(start - text)),
                            chunk->size == 0) == XML_STATUS_OK;
    if (parsed && rif->quiet_bytes <= MAX_TAG_BYTES)
        return true;
    if (rif->failed)
        return false;
    rif->sink->place = (Place){ .line = XML_GetCurrentLineNumber(rif->parser) };
    if (parsed)
        return error_set(err, "a tag or comment is over 1 MiB long");
    return error_set(err, "%s: %s", chunk->size ? "bad XML" : "the XML is cut short",
                     XML_ErrorString(XML_GetErrorCode(rif->parser)));
}

bool rif_read(Input *input, Sink *sink, Error *err)
{
    g_autoptr(GHashTable) rules = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GHashTable) players = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    RifReader rif = {
        .sink = sink, .err = err, .rules = rules, .players = players, .parser = XML_ParserCreate("UTF-8")
    };
    if (!rif.parser)
        return error_out_of_memory(err);
    XML_SetUserData(rif.parser, &rif);
    XML_SetElementHandler(rif.parser, on_open, on_close);
    XML_SetCharacterDataHandler(rif.parser, on_text);
    XML_SetStartDoctypeDeclHandler(rif.parser, on_doctype);

    Buffer chunk = { 0 };
    bool ok = true;
    for (bool first = true; ok && (first || chunk.size > 0); first = false)
        ok = next_chunk(&rif, input, first, &chunk, err) && parse_chunk(&rif, &chunk, first, err);
    if (rif.gomoku_games > 0)
        sink_note(sink, "gomoku games left out: %zu", rif.gomoku_games);

    XML_ParserFree(rif.parser);
    buffer_free(&chunk);
    buffer_free(&rif.moves);
    buffer_free(&rif.info);
    return ok;
}

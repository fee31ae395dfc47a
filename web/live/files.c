/* Files pass through the browser, as bytes: no request names a path. */
#include "base/format.h"
#include "book/export/export.h"
#include "engine/notation/moves.h"
#include "selfplay/sources/source.h"
#include "web/live/state.h"
#include "web/live/variations.h"

typedef struct {
    GameKind game;
    json_t *lines, *warnings;
    size_t moves;
} Opened;

static void warn(void *context, const char *message)
{
    enum { MOST_WARNINGS = 5 };
    Opened *opened = context;
    g_autofree char *text = g_utf8_make_valid(message, -1);
    if (json_array_size(opened->warnings) < MOST_WARNINGS)
        opened->warnings = json_array_with(opened->warnings, json_string(text));
}

static json_t *texts_json(const char *const *texts, int count)
{
    json_t *by_ply = json_object();
    for (int ply = 0; texts && ply <= count; ply++)
        if (texts[ply])
            by_ply = json_object_with(by_ply, format_count((uint64_t)ply).text, json_string(texts[ply]));
    return by_ply;
}

static bool take_line(void *context, const SourceLine *line, Error *err)
{
    Opened *opened = context;
    const MoveList *moves = line->moves;
    if (line->game != opened->game)
        return error_set(err, "%s: this is %s, and the board is for %s", line->place,
                         game_kind_name(line->game), game_kind_name(opened->game));
    opened->moves += (size_t)MAX(moves->count - line->shared_plies, 1);
    if (opened->moves > VARIATIONS_MAX_MOVES)
        return error_set(
            err, "%s has more than %s moves; make a book of it with 'tengen book build', and serve that",
            line->path, format_count(VARIATIONS_MAX_MOVES).text);
    opened->lines = json_array_with(
        opened->lines,
        json_pack("{ss so so si ss? ss?}", "moves", moves_text(moves->cells, moves->count).text, "comments",
                  texts_json(line->comments, moves->count), "labels", texts_json(line->labels, moves->count),
                  "result", (int)line->outcome, "black", line->black, "white", line->white));
    return opened->lines || error_out_of_memory(err);
}

json_t *handle_open(Live *live, const Call *call, Error *err)
{
    const Buffer *bytes = http_body(call->http);
    const char *name = http_query(call->http, "name");
    const char *code_page = http_query(call->http, "code_page");
    Opened opened = { live->settings.game, json_array(), json_array(), 0 };
    SourceOptions options = { opened.game, .code_page = code_page && *code_page ? code_page : NULL,
                              .warn = warn, .warn_context = &opened };
    bool ok = source_read_bytes(name ? name : "the file", bytes->data, bytes->size, &options,
                                &(SourceVisitor){ .context = &opened, .line = take_line }, NULL, err);
    json_t *json = json_pack("{so so}", "lines", opened.lines, "warnings", opened.warnings);
    if (!ok)
        g_clear_pointer(&json, json_decref);
    return json;
}

static int index_among(const char *const *names, const char *name, Error *err)
{
    for (int i = 0; names[i]; i++)
        if (strcmp(names[i], name) == 0)
            return i;
    error_write(err, "there is no format '%s'", name);
    return -1;
}

json_t *handle_save(Live *live, const Call *call, Error *err)
{
    int format = index_among(SOURCE_FORMAT_NAMES, call_text(call, "format"), err);
    return format >= 0 && variations_write(call->file, json_object_get(call->json, "nodes"),
                                           (SourceFormat)format, live->settings.game, err)
               ? json_null()
               : NULL;
}

json_t *handle_download(Live *live, const Call *call, Error *err)
{
    const Buffer *file = strcmp(call_text(call, "what"), "proof") == 0 ? &live->last_proof : &live->book_file;
    if (file->size == 0) {
        error_write(err, "there is none yet");
        return NULL;
    }
    buffer_append(call->file, file->data, file->size);
    return json_null();
}

json_t *handle_repertoire(Live *live, const Call *call, Error *err)
{
    enum { MOST_NODES = 20000 };
    LivePosition position;
    int format = index_among(EXPORT_FORMAT_NAMES, call_text(call, "format"), err);
    if (format < 0 || !call_position(live, call, &position, err))
        return NULL;
    ExportSettings settings = { (ExportFormat)format,
                                { MAX_PLIES, 0 },
                                format == EXPORT_SHEET ? EXPORT_SHEET_NODES : MOST_NODES,
                                .scale = EXPORT_DEFAULT_SCALE,
                                .from = position.moves,
                                .rule = &position.sequence.rule,
                                .is_repertoire = true,
                                .colour = strcmp(call_text(call, "colour"), "white") == 0 ? WHITE : BLACK };
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&bytes, &size);
    ExportReport report;
    bool ok = (stream || error_out_of_memory(err)) &&
              book_export_to(live->book, &settings, stream, "the repertoire", &report, err);
    if (stream && fclose(stream) != 0)
        ok = error_out_of_memory(err);
    buffer_append(call->file, bytes, ok ? size : 0);
    free(bytes);
    return ok ? json_null() : NULL;
}

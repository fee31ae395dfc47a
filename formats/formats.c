#include "formats/formats.h"

#include <string.h>

#include "base/array.h"
#include "base/text.h"
#include "formats/binpack/binpack.h"
#include "formats/common/charset.h"
#include "formats/lists/lists.h"
#include "formats/psq/psq.h"
#include "formats/renlib/renlib.h"
#include "formats/rif/rif.h"
#include "formats/sgf/sgf.h"
#include "formats/yixin/db.h"
#include "formats/yixin/sav.h"

enum { HEAD_BYTES = 1 << 17 };

/* What people give by mistake. */
static const struct {
    const char *magic, *advice;
} STRANGERS[] = {
    { "Rar!\x1A", "a RAR archive; unpack it first" },
    { "7z\xBC\xAF", "a 7-Zip archive; unpack it first" },
    { "!<arch>\n", "a linker's library, not RenLib's" },
};

static SourceFormat binary_format(Bytes head)
{
    if (looks_like_yixin_db(head))
        return SOURCE_YIXIN_DB;
    if (looks_like_renlib(head))
        return SOURCE_RENLIB;
    return looks_like_binpack(head) ? SOURCE_BINPACK : SOURCE_AUTO;
}

static SourceFormat text_format(const char *head)
{
    if (looks_like_rif(head))
        return SOURCE_RIF;
    if (looks_like_sgf(head))
        return SOURCE_SGF;
    if (looks_like_yixin_sav(head))
        return SOURCE_YIXIN_SAV;
    return looks_like_psq(head) ? SOURCE_PSQ : SOURCE_MOVES;
}

static bool begin_text(Input *input, Sink *sink, Bytes head, Error *err)
{
    for (size_t i = 0; i < COUNT_OF(STRANGERS); i++) {
        size_t length = strlen(STRANGERS[i].magic);
        if (head.size >= length && memcmp(head.data, STRANGERS[i].magic, length) == 0)
            return error_set(err, "it is %s", STRANGERS[i].advice);
    }
    if (text_starts_with((const char *)head.data, "TENGEN") && memchr(head.data, 0, head.size))
        return error_set(err, "it is a file of Tengen's, such as a book or weights, but not one of games");
    if (!charset_begin_text(sink, input, err) || !input_peek(input, HEAD_BYTES, &head, err))
        return false;
    Buffer text = { 0 };
    text_append_valid(&text, head.data, head.size);
    text_tidy(&text);
    if (sink->format == SOURCE_AUTO)
        sink->format = text_format(buffer_text(&text));
    buffer_free(&text);
    return true;
}

static bool (*const READERS[SOURCE_FORMATS])(Input *, Sink *, Error *) = {
    [SOURCE_MOVES] = list_read,        [SOURCE_OFFSETS] = list_read,
    [SOURCE_POS] = list_read,          [SOURCE_SGF] = sgf_read,
    [SOURCE_PSQ] = psq_read,           [SOURCE_RIF] = rif_read,
    [SOURCE_BINPACK] = binpack_read,   [SOURCE_RENLIB] = renlib_read,
    [SOURCE_YIXIN_DB] = yixin_db_read, [SOURCE_YIXIN_SAV] = yixin_sav_read,
};

bool format_read(Input *input, Sink *sink, Error *err)
{
    Bytes head;
    if (!input_peek(input, HEAD_BYTES, &head, err))
        return false;
    if (sink->format == SOURCE_AUTO)
        sink->format = binary_format(head);
    sink->charset = sink->options->code_page ? sink->options->code_page : "UTF-8";
    bool binary =
        sink->format == SOURCE_BINPACK || sink->format == SOURCE_RENLIB || sink->format == SOURCE_YIXIN_DB;
    return (binary || begin_text(input, sink, head, err)) && READERS[sink->format](input, sink, err);
}

bool line_write(Buffer *out, SourceFormat format, const SourceLine *line, Error *err)
{
    const MoveList *moves = line->moves;
    if (format != SOURCE_SGF && format != SOURCE_MOVES &&
        memchr(moves->cells, CELL_PASS, (size_t)moves->count))
        return error_set(err, "it has a pass, which %s cannot hold", source_format_name(format));
    if (format == SOURCE_BINPACK && line->outcome == OUTCOME_UNFINISHED)
        return error_set(err, "it has no result, which binpack needs");

    if (format == SOURCE_MOVES || format == SOURCE_OFFSETS || format == SOURCE_POS)
        list_write(out, format, moves);
    else if (format == SOURCE_SGF)
        sgf_write(out, line);
    else if (format == SOURCE_PSQ)
        psq_write(out, line);
    else if (format == SOURCE_BINPACK)
        binpack_write(out, line);
    else if (format == SOURCE_YIXIN_SAV)
        yixin_sav_write(out, moves);
    else if (format == SOURCE_RIF && line->game == GAME_RENJU)
        rif_write(out, line);
    else
        return error_set(err, "games are not written as %s", source_format_name(format));
    return true;
}

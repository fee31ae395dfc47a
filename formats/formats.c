#include "formats/formats.h"

#include <string.h>

#include "base/array.h"
#include "base/text.h"
#include "formats/binpack/binpack.h"
#include "formats/lists/lists.h"
#include "formats/psq/psq.h"
#include "formats/renlib/renlib.h"
#include "formats/rif/rif.h"
#include "formats/sgf/sgf.h"
#include "formats/yixin/db.h"

enum { HEAD_BYTES = 1 << 17, MAGIC_BYTES = 8 };

/* What people give by mistake. */
static const struct {
    const char *magic, *advice;
} STRANGERS[] = {
    { "PK\x03\x04", "a zip archive or a spreadsheet; unpack it, or save it as text" },
    { "Rar!\x1A", "a RAR archive; unpack it first" },
    { "7z\xBC\xAF", "a 7-Zip archive; unpack it first" },
    { "\xFD\x37zXZ", "packed with xz; unpack it first" },
    { "BZh91AY", "packed with bzip2; unpack it first" },
    { "\x28\xB5\x2F\xFD", "packed with zstd; unpack it first" },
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
    return looks_like_psq(head) ? SOURCE_PSQ : SOURCE_MOVES;
}

static bool detect(Input *input, SourceFormat *format, Error *err)
{
    Bytes head;
    if (!input_peek(input, HEAD_BYTES, &head, err))
        return false;
    *format = binary_format(head);
    if (*format != SOURCE_AUTO)
        return true;
    for (size_t i = 0; i < COUNT_OF(STRANGERS); i++) {
        size_t length = strlen(STRANGERS[i].magic);
        if (head.size >= length && memcmp(head.data, STRANGERS[i].magic, length) == 0)
            return error_set(err, "it is %s", STRANGERS[i].advice);
    }

    Buffer text = { 0 };
    if (text_decode(head.data, head.size, NULL, &text, NULL))
        *format = text_format(buffer_text(&text));
    buffer_free(&text);
    if (*format == SOURCE_AUTO && head.size >= MAGIC_BYTES && memcmp(head.data, "TENGEN", 6) == 0)
        return error_set(err, "it is a file of Tengen's, such as a book or weights, but not one of games");
    return *format != SOURCE_AUTO ||
           error_set(err,
                     "it is neither text nor Tengen games, a RenLib library, a Yixin database or binpack");
}

static bool (*const READERS[SOURCE_FORMATS])(Input *, Sink *, Error *) = {
    [SOURCE_MOVES] = list_read,      [SOURCE_OFFSETS] = list_read,  [SOURCE_POS] = list_read,
    [SOURCE_SGF] = sgf_read,         [SOURCE_PSQ] = psq_read,       [SOURCE_RIF] = rif_read,
    [SOURCE_BINPACK] = binpack_read, [SOURCE_RENLIB] = renlib_read, [SOURCE_YIXIN_DB] = yixin_db_read,
};

bool format_read(Input *input, Sink *sink, Error *err)
{
    return (sink->format != SOURCE_AUTO || detect(input, &sink->format, err)) &&
           READERS[sink->format](input, sink, err);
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
    else
        return error_set(err, "games are not written as %s", source_format_name(format));
    return true;
}

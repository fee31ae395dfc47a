#include <string.h>

#include "base/reader.h"
#include "formats/common/charset.h"
#include "formats/common/tree.h"
#include "formats/renlib/layout.h"
#include "formats/renlib/renlib.h"

typedef struct {
    uint8_t point, flags;
    Bytes comment, label;
} Record;

typedef struct {
    Sink *sink;
    Tree *tree;
    Buffer text;
    size_t waiting_count;
    size_t waiting[TREE_MAX_NESTING]; /* the depths at which a sibling will follow */
} LibReader;

static bool has_header(Bytes file)
{
    return file.size >= RENLIB_MAGIC_BYTES && memcmp(file.data, RENLIB_MAGIC, RENLIB_MAGIC_BYTES) == 0;
}

bool looks_like_renlib(Bytes head)
{
    /* The oldest files have no header, and start with the centre point, which is the letter x. */
    return has_header(head) || (head.size >= RENLIB_HEADER_BYTES &&
                                head.data[0] == renlib_point(CELL_CENTRE) && memchr(head.data, 0, head.size));
}

static Bytes read_text(Reader *reader, bool old)
{
    const uint8_t *start = reader->data + reader->offset;
    size_t left = reader_left(reader);
    size_t length = 0;
    while (length < left && (old ? start[length] < 0x80 : start[length] != 0))
        length++;
    reader_bytes(reader, (length + 2) / 2 * 2);
    return (Bytes){ start, reader->failed ? 0 : length + old };
}

/* False at the end of the file, where a stray byte may be left. `failed` tells if a record was cut. */
static bool read_record(Reader *reader, Record *record)
{
    if (reader_left(reader) < 2)
        return false;
    Bytes none = { reader->data, 0 };
    record->point = reader_u8(reader);
    record->flags = reader_u8(reader);
    bool labelled = (record->flags & RENLIB_EXTENDED) && (reader_u16(reader) >> 8 & RENLIB_HAS_LABEL);
    bool commented = record->flags & (RENLIB_COMMENT | RENLIB_OLD_COMMENT);
    record->comment = commented ? read_text(reader, record->flags & RENLIB_OLD_COMMENT) : none;
    record->label = labelled ? read_text(reader, false) : none;
    return !reader->failed;
}

/* Seven-bit Swedish. */
static const char *decode_old_comment(Bytes comment, Buffer *out)
{
    static const char PLAIN[] = "}{|][\\";
    static const char *const SWEDISH[] = { "å", "ä", "ö", "Å", "Ä", "Ö" };
    buffer_clear(out);
    for (size_t i = 0; i < comment.size; i++) {
        char character = (char)(comment.data[i] & 0x7F);
        const char *special = character ? strchr(PLAIN, character) : NULL;
        if (special)
            buffer_append_text(out, SWEDISH[special - PLAIN]);
        else
            buffer_append_char(out, character);
    }
    return buffer_text(out);
}

static void add_texts(LibReader *lib, const Record *record)
{
    const char *label = charset_decode(lib->sink, record->label, &lib->text);
    if (record->flags & RENLIB_NOT_A_MOVE)
        tree_mark(lib->tree, renlib_cell(record->point), label);
    else
        tree_label(lib->tree, label);
    tree_comment(lib->tree, (record->flags & RENLIB_OLD_COMMENT)
                                ? decode_old_comment(record->comment, &lib->text)
                                : charset_decode(lib->sink, record->comment, &lib->text));
}

static bool walk_record(LibReader *lib, const Record *record, bool first, Error *err)
{
    if (record->flags & RENLIB_SIBLING_FOLLOWS) {
        if (lib->waiting_count == TREE_MAX_NESTING)
            return error_set(err, "branches are nested more than %d deep", TREE_MAX_NESTING);
        lib->waiting[lib->waiting_count++] = tree_depth(lib->tree);
    }
    bool is_move = !(first && record->point == 0) && !(record->flags & RENLIB_NOT_A_MOVE);
    if (is_move && !tree_play(lib->tree, renlib_cell(record->point), err))
        return false;
    add_texts(lib, record);
    return buffer_check(&lib->text, err);
}

static bool walk_records(LibReader *lib, Reader *records, Error *err)
{
    Place *place = &lib->sink->place;
    *place = (Place){ .unit = "record" };
    tree_begin(lib->tree, &(SourceLine){ .game = lib->sink->options->game }, false);
    for (Record record; read_record(records, &record);) {
        if (!walk_record(lib, &record, ++place->number == 1, err))
            return false;
        if (!(record.flags & RENLIB_LEAF))
            continue;
        if (lib->waiting_count == 0)
            break;
        if (!tree_back_to(lib->tree, lib->waiting[--lib->waiting_count], err))
            return false;
    }
    if (!tree_end(lib->tree, false, err))
        return false;
    place->number++;
    if (records->failed)
        return sink_bad(lib->sink, "the file ends inside it", err);
    return reader_left(records) <= 2 || sink_bad(lib->sink, "it lies after the end of the tree", err);
}

bool renlib_read(Input *input, Sink *sink, Error *err)
{
    Bytes file;
    if (!input_peek_all(input, &file, err))
        return false;
    Reader records = reader_of(file.data, file.size);
    if (has_header(file)) {
        if (!reader_bytes(&records, RENLIB_HEADER_BYTES))
            return error_set(err, "the file ends inside its RenLib header");
        int major = file.data[RENLIB_MAGIC_BYTES];
        int minor = file.data[RENLIB_MAGIC_BYTES + 1];
        if (major > RENLIB_MAJOR || (major == RENLIB_MAJOR && minor > RENLIB_MINOR))
            return error_set(err, "it is RenLib version %d.%d, and Tengen reads up to 3.4", major, minor);
    }
    LibReader lib = { .sink = sink, .tree = tree_create(sink) };
    bool ok = walk_records(&lib, &records, err);
    tree_destroy(lib.tree);
    buffer_free(&lib.text);
    return ok;
}

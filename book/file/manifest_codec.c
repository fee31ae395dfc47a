#include "book/file/manifest_codec.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"

void tally_write(Buffer *out, Tally tally)
{
    buffer_append_varint(out, tally.black_wins);
    buffer_append_varint(out, tally.draws);
    buffer_append_varint(out, tally.white_wins);
}

Tally tally_read(Reader *in)
{
    Tally tally;
    tally.black_wins = (uint32_t)reader_varint_max(in, BOOK_MAX_GAMES);
    tally.draws = (uint32_t)reader_varint_max(in, BOOK_MAX_GAMES - tally.black_wins);
    tally.white_wins = (uint32_t)reader_varint_max(in, BOOK_MAX_GAMES - tally.black_wins - tally.draws);
    return tally;
}

static void source_write(Buffer *out, const BookSource *source)
{
    buffer_append_u64(out, source->id);
    buffer_append_varint(out, source->imported);
    buffer_append_string(out, source->kind);
    const uint64_t numbers[] = { (uint64_t)source->engine_revision,
                                 source->games,
                                 source->searches,
                                 source->proofs,
                                 source->lines,
                                 source->range_count };
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++)
        buffer_append_varint(out, numbers[i]);
    for (size_t i = 0; i < source->range_count; i++) {
        buffer_append_varint(out, source->ranges[i].first - (i ? source->ranges[i - 1].end : 0));
        buffer_append_varint(out, source->ranges[i].end - source->ranges[i].first);
    }
}

void manifest_write(Buffer *out, const BookManifest *manifest)
{
    buffer_append_varint(out, manifest->game);
    buffer_append_varint(out, (uint64_t)manifest->depth);
    buffer_append_varint(out, manifest->pruned);
    buffer_append_varint(out, manifest->source_count);
    for (size_t i = 0; i < manifest->source_count; i++)
        source_write(out, &manifest->sources[i]);
    buffer_append_varint(out, manifest->weights_count);
    for (size_t i = 0; i < manifest->weights_count; i++)
        buffer_append_u64(out, manifest->weights[i]);
    for (int ending = 0; ending < BOOK_ENDINGS; ending++)
        tally_write(out, manifest->endings[ending]);
    buffer_append_varint(out, manifest->faults);
    for (int length = 0; length <= MAX_PLIES; length++)
        buffer_append_varint(out, manifest->lengths[length]);
    buffer_append_varint(out, manifest->note_count);
    for (size_t i = 0; i < manifest->note_count; i++) {
        buffer_append_string(out, manifest->notes[i].name);
        buffer_append_string(out, manifest->notes[i].text);
    }
}

/* Reads a count, and returns that many zeroed items. */
static void *items_read(Reader *in, size_t min_bytes, size_t item_size, size_t *count)
{
    size_t wanted = reader_count(in, min_bytes);
    void *items = wanted ? calloc(wanted, item_size) : NULL;
    in->failed |= wanted && !items;
    *count = items ? wanted : 0;
    return items;
}

static char *utf8_read(Reader *in, size_t max_length)
{
    char *text = reader_string(in);
    in->failed |= !text || strlen(text) > max_length || !text_is_utf8(text, strlen(text));
    return text;
}

static void source_read_one(Reader *in, BookSource *source)
{
    source->id = reader_u64(in);
    source->imported = reader_varint_max(in, 1);
    char *kind = utf8_read(in, sizeof source->kind - 1);
    snprintf(source->kind, sizeof source->kind, "%s", kind ? kind : "");
    free(kind);
    source->engine_revision = (int)reader_varint_max(in, INT32_MAX);
    source->games = reader_varint(in);
    source->searches = reader_varint(in);
    source->proofs = reader_varint(in);
    source->lines = reader_varint(in);
    source->ranges = items_read(in, 2, sizeof *source->ranges, &source->range_count);
    uint64_t end = 0;
    for (size_t i = 0; i < source->range_count; i++) {
        uint64_t first = end + reader_varint_max(in, INT64_MAX - end);
        end = first + reader_varint_max(in, INT64_MAX - first);
        source->ranges[i] = (JobRange){ first, end };
        in->failed |= first == end;
    }
}

static void notes_read(Reader *in, BookManifest *manifest)
{
    manifest->notes = items_read(in, 2, sizeof *manifest->notes, &manifest->note_count);
    for (size_t i = 0; i < manifest->note_count && !in->failed; i++) {
        BookNote *note = &manifest->notes[i];
        note->name = utf8_read(in, BOOK_MAX_NOTE_BYTES);
        note->text = utf8_read(in, BOOK_MAX_NOTE_BYTES);
        if (!in->failed && i > 0)
            in->failed = strcmp(note[-1].name, note->name) >= 0;
    }
}

void manifest_read(Reader *in, BookManifest *manifest)
{
    enum { MIN_SOURCE_BYTES = 16 };
    manifest->game = (GameKind)reader_varint_max(in, GAME_KINDS - 1);
    manifest->depth = (int)reader_varint_max(in, BOOK_MAX_DEPTH);
    manifest->pruned = reader_varint_max(in, 1);
    manifest->sources = items_read(in, MIN_SOURCE_BYTES, sizeof *manifest->sources, &manifest->source_count);
    for (size_t i = 0; i < manifest->source_count && !in->failed; i++) {
        source_read_one(in, &manifest->sources[i]);
        in->failed |= i > 0 && manifest->sources[i].id <= manifest->sources[i - 1].id;
    }
    manifest->weights = items_read(in, sizeof(uint64_t), sizeof(uint64_t), &manifest->weights_count);
    for (size_t i = 0; i < manifest->weights_count; i++) {
        manifest->weights[i] = reader_u64(in);
        in->failed |= i > 0 && manifest->weights[i] <= manifest->weights[i - 1];
    }
    for (int ending = 0; ending < BOOK_ENDINGS; ending++)
        manifest->endings[ending] = tally_read(in);
    manifest->faults = reader_varint(in);
    for (int length = 0; length <= MAX_PLIES; length++)
        manifest->lengths[length] = reader_varint(in);
    notes_read(in, manifest);
}

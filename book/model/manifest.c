#include "book/model/manifest.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void book_manifest_free(BookManifest *manifest)
{
    for (size_t i = 0; i < manifest->source_count; i++)
        free(manifest->sources[i].ranges);
    for (size_t i = 0; i < manifest->note_count; i++) {
        free(manifest->notes[i].name);
        free(manifest->notes[i].text);
    }
    free(manifest->sources);
    free(manifest->weights);
    free(manifest->notes);
    *manifest = (BookManifest){ 0 };
}

/* The array with a gap at `index`, or NULL with the array unchanged. */
static void *with_gap(void *items, size_t count, size_t index, size_t item_size)
{
    char *grown = realloc(items, (count + 1) * item_size);
    if (grown)
        memmove(grown + (index + 1) * item_size, grown + index * item_size, (count - index) * item_size);
    return grown;
}

/* The first item whose leading 64-bit number is at least `wanted`. */
static size_t lower_bound(const void *items, size_t count, size_t item_size, uint64_t wanted)
{
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        uint64_t number;
        memcpy(&number, (const char *)items + middle * item_size, sizeof number);
        if (number < wanted)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

static size_t note_index(const BookManifest *manifest, const char *name)
{
    size_t index = 0;
    while (index < manifest->note_count && strcmp(manifest->notes[index].name, name) < 0)
        index++;
    return index;
}

const char *book_manifest_note(const BookManifest *manifest, const char *name)
{
    size_t index = note_index(manifest, name);
    bool found = index < manifest->note_count && strcmp(manifest->notes[index].name, name) == 0;
    return found ? manifest->notes[index].text : NULL;
}

static void remove_note(BookManifest *manifest, size_t index)
{
    BookNote *note = &manifest->notes[index];
    free(note->name);
    free(note->text);
    memmove(note, note + 1, (--manifest->note_count - index) * sizeof *note);
}

bool book_manifest_set_note(BookManifest *manifest, const char *name, const char *text, Error *err)
{
    size_t index = note_index(manifest, name);
    bool replaces = book_manifest_note(manifest, name) != NULL;
    if (text) {
        if (strlen(text) > BOOK_MAX_NOTE_BYTES)
            return error_set(err, "the book's note '%s' is longer than %d bytes", name, BOOK_MAX_NOTE_BYTES);
        BookNote note = { strdup(name), strdup(text) };
        BookNote *notes = note.name && note.text
                              ? with_gap(manifest->notes, manifest->note_count, index, sizeof note)
                              : NULL;
        if (!notes) {
            free(note.name);
            free(note.text);
            return error_out_of_memory(err);
        }
        manifest->notes = notes;
        manifest->note_count++;
        notes[index++] = note;
    }
    if (replaces)
        remove_note(manifest, index);
    return true;
}

bool book_manifest_add_weights(BookManifest *manifest, uint64_t id, Error *err)
{
    size_t index = lower_bound(manifest->weights, manifest->weights_count, sizeof id, id);
    if (index < manifest->weights_count && manifest->weights[index] == id)
        return true;
    uint64_t *weights = with_gap(manifest->weights, manifest->weights_count, index, sizeof id);
    if (!weights)
        return error_out_of_memory(err);
    weights[index] = id;
    manifest->weights = weights;
    manifest->weights_count++;
    return true;
}

BookSource *book_manifest_source(const BookManifest *manifest, uint64_t id)
{
    size_t index = lower_bound(manifest->sources, manifest->source_count, sizeof(BookSource), id);
    return index < manifest->source_count && manifest->sources[index].id == id ? &manifest->sources[index]
                                                                               : NULL;
}

static size_t ranges_before(const BookSource *source, uint64_t job)
{
    return lower_bound(source->ranges, source->range_count, sizeof(JobRange), job);
}

static bool has_any_job(const BookSource *source, JobRange jobs)
{
    size_t index = ranges_before(source, jobs.end);
    return index > 0 && source->ranges[index - 1].end > jobs.first;
}

bool book_source_has_job(const BookSource *source, uint64_t job)
{
    return has_any_job(source, (JobRange){ job, job + 1 });
}

static bool add_jobs(BookSource *source, JobRange jobs, Error *err)
{
    if (has_any_job(source, jobs))
        return error_set(err, "both hold jobs of run %016" PRIx64 ", whose games would count twice",
                         source->id);
    size_t index = ranges_before(source, jobs.first);
    JobRange *ranges = source->ranges;
    bool joins_last = index > 0 && ranges[index - 1].end == jobs.first;
    bool joins_next = index < source->range_count && ranges[index].first == jobs.end;
    if (joins_last && joins_next) {
        ranges[index - 1].end = ranges[index].end;
        memmove(ranges + index, ranges + index + 1, (--source->range_count - index) * sizeof *ranges);
    } else if (joins_last) {
        ranges[index - 1].end = jobs.end;
    } else if (joins_next) {
        ranges[index].first = jobs.first;
    } else {
        ranges = with_gap(ranges, source->range_count, index, sizeof jobs);
        if (!ranges)
            return error_out_of_memory(err);
        ranges[index] = jobs;
        source->ranges = ranges;
        source->range_count++;
    }
    return true;
}

static BookSource *add_empty_source(BookManifest *manifest, const BookSource *like)
{
    size_t index = lower_bound(manifest->sources, manifest->source_count, sizeof *like, like->id);
    BookSource *sources = with_gap(manifest->sources, manifest->source_count, index, sizeof *like);
    if (!sources)
        return NULL;
    manifest->sources = sources;
    manifest->source_count++;
    sources[index] =
        (BookSource){ .id = like->id, .imported = like->imported, .engine_revision = like->engine_revision };
    memcpy(sources[index].kind, like->kind, sizeof like->kind);
    return &sources[index];
}

bool book_manifest_add_source(BookManifest *manifest, const BookSource *source, Error *err)
{
    BookSource *total = book_manifest_source(manifest, source->id);
    if (total && source->imported)
        return error_set(err, "both hold the imported file %016" PRIx64 ", whose games would count twice",
                         source->id);
    if (!total)
        total = add_empty_source(manifest, source);
    if (!total)
        return error_out_of_memory(err);
    for (size_t i = 0; i < source->range_count; i++)
        if (!add_jobs(total, source->ranges[i], err))
            return false;
    total->games += source->games;
    total->searches += source->searches;
    total->proofs += source->proofs;
    total->lines += source->lines;
    return true;
}

bool book_manifest_add_selfplay(BookManifest *manifest, const BookManifest *other, Error *err)
{
    for (size_t i = 0; i < other->weights_count; i++)
        if (!book_manifest_add_weights(manifest, other->weights[i], err))
            return false;
    for (int ending = 0; ending < BOOK_ENDINGS; ending++)
        manifest->endings[ending] = tally_sum(manifest->endings[ending], other->endings[ending]);
    for (int length = 0; length <= MAX_PLIES; length++)
        manifest->lengths[length] += other->lengths[length];
    manifest->faults += other->faults;
    return true;
}

bool book_manifest_copy_notes(BookManifest *manifest, const BookManifest *other, Error *err)
{
    for (size_t i = 0; i < other->note_count; i++)
        if (!book_manifest_set_note(manifest, other->notes[i].name, other->notes[i].text, err))
            return false;
    return true;
}

size_t book_manifest_run_count(const BookManifest *manifest)
{
    size_t count = 0;
    for (size_t i = 0; i < manifest->source_count; i++)
        count += !manifest->sources[i].imported;
    return count;
}

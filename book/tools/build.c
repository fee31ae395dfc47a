#include "book/tools/build.h"

#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/hash.h"
#include "base/key_set.h"
#include "book/file/reader.h"
#include "book/graph/graph.h"
#include "book/graph/results.h"
#include "book/tools/merge.h"
#include "book/tools/proofs.h"

typedef struct {
    const BuildOptions *options;
    Book *book;          /* made by the first record, which tells the game */
    BookSource imported; /* the path being read */
    uint64_t records;

    /* A path may hold many files, and none may be a copy of another. */
    Path file;
    uint64_t file_hash, file_lines;
    KeySet files_seen;
} Builder;

static bool begin_record(Builder *builder, GameKind game, Error *err)
{
    enum { RECORDS_PER_UPDATE = 1024 };
    if (++builder->records % RECORDS_PER_UPDATE == 0)
        progress_update(builder->options->progress,
                        (ProgressUpdate){ .task = "building", .unit = "records", .done = builder->records });
    if (!builder->book)
        builder->book = book_create(game, builder->options->depth, err);
    if (!builder->book)
        return false;
    GameKind book_game = builder->book->manifest.game;
    return game == book_game || error_set(err, "this is %s, but the sources before it are %s",
                                          game_kind_name(game), game_kind_name(book_game));
}

static bool take_result(void *context, const RunInfo *run, const JobResult *result, Error *err)
{
    Builder *builder = context;
    if (!book_filter_keeps(builder->options->filter, false))
        return true;
    if (!begin_record(builder, run->game, err))
        return false;
    const BookManifest *manifest = &builder->book->manifest;
    size_t known = manifest->source_count + manifest->weights_count;
    if (!book_fold_result(builder->book, run, result, err))
        return false;
    return builder->options->mix_weights || known == manifest->source_count + manifest->weights_count ||
           book_check_one_strength(manifest, err);
}

/* Tournaments keep a file a game, and engines may well repeat a game. So there only the same bytes make a
 * copy. */
static bool end_file(Builder *builder, Error *err)
{
    enum { ONE_GAME_BYTES_MAX = 1 << 20 };
    uint64_t hash = builder->file_hash;
    bool comparable = builder->file_lines > 1;
    struct stat status;
    if (builder->file_lines == 1 && stat(builder->file.text, &status) == 0 && S_ISREG(status.st_mode)) {
        Buffer bytes = { 0 };
        comparable = file_read(builder->file.text, ONE_GAME_BYTES_MAX, &bytes, NULL);
        hash = hash_bytes(buffer_text(&bytes), bytes.size, hash);
        buffer_free(&bytes);
    }
    builder->file_hash = builder->file_lines = 0;
    return !comparable || key_set_add(&builder->files_seen, hash) ||
           error_set(err, "%s has the very same games as an earlier file: keep only one of them",
                     builder->file.text);
}

static bool fold_line(Builder *builder, const SourceLine *line, Error *err)
{
    const MoveList *moves = line->moves;
    bool is_game = line->outcome != OUTCOME_UNFINISHED;
    if (!begin_record(builder, line->game, err) ||
        !book_fold_import(builder->book, moves->cells, moves->count, line->outcome, err))
        return false;
    uint64_t hash = hash_bytes(moves->cells, (size_t)moves->count, line->outcome);
    for (int ply = 0; line->comments && ply <= moves->count; ply++) {
        if (!line->comments[ply])
            continue;
        hash = hash_text(line->comments[ply], hash);
        if (!book_fold_comment(builder->book, moves->cells, ply, line->comments[ply], err))
            return false;
    }

    BookSource *source = &builder->imported;
    const char *format = source_format_name(line->format);
    bool is_mixed = source->kind[0] && strcmp(source->kind, format) != 0;
    snprintf(source->kind, sizeof source->kind, "%s", is_mixed ? "mixed" : format);
    source->id += hash;
    builder->file_hash += hash;
    builder->file_lines++;
    source->games += is_game;
    source->lines += !is_game;
    return true;
}

static bool take_line(void *context, const SourceLine *line, Error *err)
{
    Builder *builder = context;
    if (strcmp(line->path, builder->file.text) != 0 &&
        !(end_file(builder, err) && path_format(&builder->file, err, "%s", line->path)))
        return false;
    return !book_filter_keeps(builder->options->filter, true) || fold_line(builder, line, err) ||
           error_context(err, "%s", line->place);
}

static bool explain_unreadable(const char *path, Error *err)
{
    BookReader *book = book_reader_open(path, NULL);
    if (book)
        error_write(err, "%s is a book already; 'tengen book merge' joins books", path);
    else if (err && !strstr(err->message, path))
        error_write_context(err, "%s", path);
    book_reader_close(book);
    return false;
}

static bool add_proof(Builder *builder, const char *path, Error *err)
{
    Certificate certificate;
    bool ok = certificate_load(path, &certificate, err) &&
              ((begin_record(builder, certificate.game, err) &&
                book_add_proof(builder->book, &certificate,
                               (VerifyOptions){ .progress = builder->options->progress }, err)) ||
               error_context(err, "%s", path));
    certificate_free(&certificate);
    return ok;
}

static bool add_path(Builder *builder, const char *path, Error *err)
{
    if (certificate_is_file(path))
        return add_proof(builder, path, err);
    ResultVisitor results = { .context = builder, .result = take_result };
    SourceVisitor visitor = { .context = builder, .line = take_line, .results = &results };
    SourceCounts counts = { 0 };
    builder->imported = (BookSource){ .imported = true };
    if (!source_read(path, &builder->options->reading, &visitor, &counts, err))
        return explain_unreadable(path, err);
    if (counts.skipped)
        progress_note(builder->options->progress, "%s: skipped %zu bad game%s", path, counts.skipped,
                      counts.skipped == 1 ? "" : "s");
    if (!builder->imported.kind[0])
        return true;
    if (book_manifest_source(&builder->book->manifest, builder->imported.id))
        return error_set(err, "%s has the very same games as an earlier source: name only one of them", path);
    return end_file(builder, err) &&
           book_manifest_add_source(&builder->book->manifest, &builder->imported, err);
}

static bool lists_same_jobs(const BookManifest *manifest, const BookManifest *other)
{
    for (size_t i = 0; i < other->source_count; i++) {
        const BookSource *theirs = &other->sources[i];
        const BookSource *ours = book_manifest_source(manifest, theirs->id);
        if (!ours || ours->range_count != theirs->range_count ||
            (ours->range_count &&
             memcmp(ours->ranges, theirs->ranges, ours->range_count * sizeof(JobRange)) != 0))
            return false;
    }
    return book_manifest_run_count(manifest) == book_manifest_run_count(other);
}

/* The study's account of itself is the one part of its book that its results do not give. */
static bool copy_study_notes(Book *book, const char *folder, Error *err)
{
    Path path;
    BookReader *reader =
        path_join(&path, folder, RUN_BOOK_NAME, NULL) ? book_reader_open(path.text, NULL) : NULL;
    bool ok = !reader || !lists_same_jobs(&book->manifest, book_reader_manifest(reader)) ||
              book_manifest_copy_notes(&book->manifest, book_reader_manifest(reader), err);
    book_reader_close(reader);
    return ok;
}

Book *book_build(const char *const *paths, size_t path_count, const BuildOptions *options, Error *err)
{
    Builder builder = { .options = options };
    bool ok = true;
    for (size_t i = 0; ok && i < path_count; i++)
        ok = add_path(&builder, paths[i], err);
    key_set_free(&builder.files_seen);
    if (ok && !builder.book)
        ok = error_set(err, "%s%s: no games or lines%s to make a book from", paths[0],
                       path_count > 1 ? " and the other sources" : "",
                       options->filter == BOOK_KEEP_ALL ? "" : " of the kind asked for");
    for (size_t i = 0; ok && i < path_count; i++)
        ok = copy_study_notes(builder.book, paths[i], err);
    if (!ok) {
        book_destroy(builder.book);
        return NULL;
    }
    size_t weights_count = builder.book->manifest.weights_count;
    if (weights_count > 1)
        progress_note(options->progress, "the book pools %zu different weights or engines", weights_count);
    return builder.book;
}

/* What lies behind a book: its settings, its sources, and the study's account of itself. Plain data. */
#ifndef TENGEN_BOOK_MODEL_MANIFEST_H
#define TENGEN_BOOK_MODEL_MANIFEST_H

#include <stddef.h>

#include "base/error.h"
#include "book/model/position.h"

enum {
    BOOK_DEFAULT_DEPTH = 16,
    BOOK_MAX_DEPTH = BOARD_POINTS + 1,
    BOOK_KIND_MAX = 32,
    BOOK_MAX_NOTE_BYTES = 1 << 20,
};

/* Files store these numbers. */
typedef enum {
    BOOK_END_FIVE,
    BOOK_END_PROOF,     /* stopped at a proved win */
    BOOK_END_DRAW,      /* a full board or two passes */
    BOOK_END_DRAW_RULE, /* stopped by the run's draw rule */
    BOOK_ENDINGS,
} BookEnding;

typedef enum { BOOK_KEEP_ALL, BOOK_KEEP_SELFPLAY, BOOK_KEEP_IMPORTED } BookFilter;

static inline bool book_filter_keeps(BookFilter filter, bool imported)
{
    return filter != (imported ? BOOK_KEEP_SELFPLAY : BOOK_KEEP_IMPORTED);
}

/* Jobs from `first` up to, but not, `end`. */
typedef struct {
    uint64_t first, end;
} JobRange;

/* One run, or one imported file. It is known by its content, never by its path. */
typedef struct {
    uint64_t id;
    bool imported;
    char kind[BOOK_KIND_MAX];                /* the command that made the run, or the file's format */
    int engine_revision;                     /* of a run */
    uint64_t games, searches, proofs, lines; /* `lines` have no result */
    size_t range_count;
    JobRange *ranges; /* of a run: the jobs folded, in order */
} BookSource;

typedef struct {
    char *name, *text;
} BookNote;

typedef struct {
    GameKind game;
    int depth;   /* a game is kept to this ply, or half as many past its start if that is later */
    bool pruned; /* some positions or games of the sources were dropped */

    size_t source_count;
    BookSource *sources; /* by id */
    size_t weights_count;
    uint64_t *weights; /* the ids of the weights and outside engines that played, in rising order */

    /* Of self-play games, kept by the fold. */
    Tally endings[BOOK_ENDINGS];
    uint64_t faults; /* games cut short by an outside engine's failure, which are in no tally */
    uint64_t lengths[MAX_PLIES + 1];

    size_t note_count;
    BookNote *notes; /* by name */
} BookManifest;

/* A note named "proof MOVES RULE" holds the winner, "Black" or "White". */
#define PROOF_NOTE_PREFIX "proof "

/* Notes are named texts that the store keeps and does not read. They are part of the book's bytes, so
 * they hold no path, time or thread count. Copies both strings; a NULL `text` removes the note. */
bool book_manifest_set_note(BookManifest *manifest, const char *name, const char *text, Error *err);
const char *book_manifest_note(const BookManifest *manifest, const char *name); /* or NULL */

void book_manifest_free(BookManifest *manifest);

/* NULL if there is none. */
BookSource *book_manifest_source(const BookManifest *manifest, uint64_t id);

/* Adds a source's counts and jobs to those of the source with its id, which is created if need be. Refuses
 * jobs, or an imported file, that the manifest already has. */
bool book_manifest_add_source(BookManifest *manifest, const BookSource *source, Error *err);
bool book_manifest_add_weights(BookManifest *manifest, uint64_t id, Error *err);

/* Adds the other's weights, endings and lengths. */
bool book_manifest_add_selfplay(BookManifest *manifest, const BookManifest *other, Error *err);
bool book_manifest_copy_notes(BookManifest *manifest, const BookManifest *other, Error *err);

size_t book_manifest_run_count(const BookManifest *manifest);

static inline uint64_t book_source_size(const BookSource *source)
{
    return source->games + source->searches + source->proofs + source->lines;
}

bool book_source_has_job(const BookSource *source, uint64_t job);

#endif

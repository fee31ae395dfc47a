/* What `tengen games` writes: lines one after another, in one format. */
#ifndef TENGEN_FORMATS_LISTING_H
#define TENGEN_FORMATS_LISTING_H

#include "base/file.h"
#include "formats/common/line.h"

typedef struct {
    SourceFormat format;   /* as line_write() takes; SOURCE_AUTO for a table of moves and results */
    bool scores, comments; /* more columns of the table */
    /* A file, or NULL for `stream`. For PSQ, which holds one game, a folder unless it ends in .psq. */
    const char *out;
    FILE *stream;
    const SourceOptions *options; /* for a game that the format cannot hold */
} ListingSettings;

typedef struct {
    ListingSettings settings;
    bool file_per_game;
    OutputFile file;
    Buffer text;
    size_t written, left_out;
    Error first_left_out;
} Listing;

/* After success, call listing_close(). */
bool listing_open(Listing *listing, const ListingSettings *settings, Error *err);

/* A LineVisitor's `line`, with the Listing as its context. */
bool listing_add(void *context, const SourceLine *line, Error *err);

/* Puts the file in place only if `complete`, and otherwise fails with `err` untouched. */
bool listing_close(Listing *listing, bool complete, Error *err);

#endif

/* A book in other programs' formats. */
#ifndef TENGEN_BOOK_EXPORT_EXPORT_H
#define TENGEN_BOOK_EXPORT_EXPORT_H

#include <stdio.h>

#include "book/graph/book.h"
#include "engine/opening_rules/rule.h"

typedef enum {
    EXPORT_RENLIB,
    EXPORT_SGF,
    EXPORT_YIXIN_DB,
    EXPORT_CSV,
    EXPORT_SHEET,
    EXPORT_FORMATS
} ExportFormat;

enum { EXPORT_SHEET_NODES = 1000 /* more would be too many pages */, EXPORT_DEFAULT_SCALE = 200 };

/* What a move's label shows, for the player who makes it, where no proof makes it W or L. */
typedef enum {
    LABELS_PERCENT, /* 57% */
    LABELS_SCORE,   /* v56, which Rapfi imports as an evaluation */
} ExportLabels;

typedef struct {
    int depth;          /* in moves */
    uint64_t min_games; /* through a position */
} ExportLimits;

typedef struct {
    ExportFormat format;
    ExportLimits limits;
    /* A tree repeats all that follows a transposition. The limits are tightened until it has no more nodes
     * than this; a `min_games` raised so spares the lines that were searched. */
    uint64_t max_nodes;
    ExportLabels labels;
    int scale;               /* scores for Rapfi are this many times the log-odds */
    const char *code_page;   /* of RenLib's comments; NULL for UTF-8 */
    MoveList from;           /* only what follows these moves, as they lie */
    const OpeningRule *rule; /* that values follow; NULL for none */
    bool is_repertoire;      /* only the best moves of `colour`, and the other side's plausible ones */
    Colour colour;
} ExportSettings;

extern const char
    *const EXPORT_FORMAT_NAMES[EXPORT_FORMATS + 1]; /* also their files' extensions; ends with NULL */

typedef struct {
    ExportLimits limits; /* as applied */
    uint64_t nodes;      /* of a tree, or else positions; the empty board included */
} ExportReport;

/* The book must be backed up. Writes through a temporary file. */
bool book_export(const Book *book, const ExportSettings *settings, const char *path, ExportReport *report,
                 Error *err);

/* The same to an open stream; `name` is for messages. */
bool book_export_to(const Book *book, const ExportSettings *settings, FILE *stream, const char *name,
                    ExportReport *report, Error *err);

#endif

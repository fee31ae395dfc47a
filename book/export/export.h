/* A book in other programs' formats. */
#ifndef TENGEN_BOOK_EXPORT_EXPORT_H
#define TENGEN_BOOK_EXPORT_EXPORT_H

#include "book/graph/book.h"

typedef enum { EXPORT_RENLIB, EXPORT_SGF, EXPORT_YIXIN_DB, EXPORT_CSV, EXPORT_FORMATS } ExportFormat;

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
    int scale;             /* scores for Rapfi are this many times the log-odds */
    const char *code_page; /* of RenLib's comments; NULL for UTF-8 */
} ExportSettings;

typedef struct {
    ExportLimits limits; /* as applied */
    uint64_t nodes;      /* of a tree, or else positions; the empty board included */
} ExportReport;

/* The book must be backed up. Writes through a temporary file. */
bool book_export(const Book *book, const ExportSettings *settings, const char *path, ExportReport *report,
                 Error *err);

#endif

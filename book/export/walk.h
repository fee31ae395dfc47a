/* The walk through a book that every export makes: depth first, best moves first, one of each set of
 * symmetric moves, and in the orientation in which players write the openings. */
#ifndef TENGEN_BOOK_EXPORT_WALK_H
#define TENGEN_BOOK_EXPORT_WALK_H

#include "base/buffer.h"
#include "book/export/export.h"
#include "book/file/answer.h"

typedef struct {
    const ExportSettings *settings;
    GameKind game;
    const MoveList *moves;
    const BookAnswer *answer; /* the position, and those of its moves that the walk takes */
    bool has_siblings, sibling_follows;
} ExportNode;

/* A format. Each function appends to `out`, and all but `enter` may be NULL. */
typedef struct {
    bool is_tree; /* a position comes again under each line to it */
    bool has_passes;
    void (*begin)(Buffer *out, uint64_t node_count);
    bool (*enter)(Buffer *out, const ExportNode *node, Error *err);
    void (*leave)(Buffer *out, const ExportNode *node); /* whose `answer` is gone */
} ExportWriter;

extern const ExportWriter RENLIB_WRITER, SGF_WRITER, YIXIN_DB_WRITER, CSV_WRITER;

#endif

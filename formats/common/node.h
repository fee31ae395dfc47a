/* What the writer of a tree or a database is given: each position in turn, depth first. */
#ifndef TENGEN_FORMATS_COMMON_NODE_H
#define TENGEN_FORMATS_COMMON_NODE_H

#include "base/buffer.h"
#include "base/format.h"
#include "engine/rules/board.h"

typedef struct {
    Cell cell;
    ShortText label;
} NodeMove;

/* Text is UTF-8 with plain newlines, and empty where there is none. */
typedef struct {
    GameKind game;
    const MoveList *moves;
    bool has_siblings, sibling_follows;
    const NodeMove *next;
    int next_count;
    ShortText label;           /* of the last move */
    const char *title, *notes; /* one line, and any number more */
    Outcome proof;
    int score;             /* for the side to move, on Rapfi's scale; or SCORE_NONE */
    const char *code_page; /* for a format that records no charset; NULL for UTF-8 */
} TreeNode;

/* Each function appends to `out`, and may be NULL. */
typedef struct {
    bool is_tree; /* a position comes again under each line to it */
    bool has_passes;
    void (*begin)(Buffer *out, uint64_t node_count);
    bool (*enter)(Buffer *out, const TreeNode *node, Error *err);
    void (*leave)(Buffer *out, const TreeNode *node); /* which has only its moves and its siblings */
} TreeWriter;

/* The title and the notes as one text, to g_free(). */
char *node_comment(const TreeNode *node, const char *after_title, const char *line_break);

#endif

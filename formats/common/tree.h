/* Turns a depth-first walk of someone's tree into its lines. The branch under an illegal move is counted
 * once as bad, and the walk may go through it like any other. The functions fail only when reading must
 * stop. */
#ifndef TENGEN_FORMATS_COMMON_TREE_H
#define TENGEN_FORMATS_COMMON_TREE_H

#include "base/buffer.h"
#include "formats/common/sink.h"

enum {
    TREE_MAX_NESTING = 2000, /* of branches that wait to be walked */
    TREE_LABEL_SIZE = 32,
};

typedef struct Tree Tree;

Tree *tree_create(Sink *sink);
void tree_destroy(Tree *tree);

/* Starts at the empty board. The first line is a copy of `first`; the others have no result.
 * A `lone_game` has no branches: an illegal move loses all of it. */
void tree_begin(Tree *tree, const SourceLine *first, bool lone_game);

/* With `judge`, the last line takes the result on its board. */
bool tree_end(Tree *tree, bool judge, Error *err);

/* Moves from the root, those in a bad branch included. */
size_t tree_depth(const Tree *tree);
bool tree_in_bad_branch(const Tree *tree);

bool tree_play(Tree *tree, Cell cell, Error *err);

/* Takes a step into a branch that is bad for a reason of the reader's. */
bool tree_refuse(Tree *tree, const char *cause, Error *err);

bool tree_back_to(Tree *tree, size_t depth, Error *err);

/* Text is UTF-8, and is copied. A comment is on the position. A label is on the last move, and a mark is
 * the label that a move from here will have. */
void tree_comment(Tree *tree, const char *text);
void tree_label(Tree *tree, const char *text);
void tree_mark(Tree *tree, Cell cell, const char *text);

/* Plays a position that is known only by its stones, in some legal order, from the root. */
bool tree_set_up(Tree *tree, const CellSet stones[2], Error *err);

#endif

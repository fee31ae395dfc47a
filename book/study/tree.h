/* The part of a book that an opening rule plays over: a start, and all that follows it up to the fifth
 * move. A copy, so that it can be played many times over at little cost. */
#ifndef TENGEN_BOOK_STUDY_TREE_H
#define TENGEN_BOOK_STUDY_TREE_H

#include "base/array.h"
#include "book/graph/book.h"

enum { NO_BRANCH = -1 };

typedef struct {
    Cell move;
    int parent;
    int first_child, child_count;
    int same_offer; /* for a fifth move, the first sibling that is the same offer; may be itself */
    uint64_t key;
    bool usable;           /* it has evidence enough to be played */
    bool outside;          /* its parent's best move outside the book, which also stands for all worse ones */
    BookPosition position; /* `estimate` always holds something; `comment` must not be read */
} Branch;

/* Branch 0 is the start, and a branch comes after its parent. */
typedef struct {
    MoveList start;
    ARRAY(Branch) branches;
} RuleTree;

/* `book` is backed up. The caller frees the branches. */
void rule_tree_build(RuleTree *tree, const Book *book, const MoveList *start);

static inline const Branch *rule_tree_at(const RuleTree *tree, int branch)
{
    return &tree->branches.items[branch];
}

/* The moves from the empty board. */
void rule_tree_line(const RuleTree *tree, int branch, MoveList *line);

/* The best examined or well-played move. CELL_NONE where a move that the book does not list looks better. */
Cell book_best_listed_move(const Book *book, const BookCursor *at);

/* Extends a line by those moves, as far as they go. */
void book_follow_best(const Book *book, MoveList *line);

#endif

#include "book/study/tree.h"

#include <string.h>

#include "book/file/answer.h"
#include "book/model/estimate.h"
#include "book/study/merit.h"
#include "engine/notation/openings.h"
#include "engine/opening_rules/offers.h"
#include "engine/opening_rules/rule.h"

static const Estimate UNKNOWN_ESTIMATE = { 0.5, 0.3, 0 };

void rule_tree_line(const RuleTree *tree, int branch, MoveList *line)
{
    memcpy(line->cells, tree->start.cells, (size_t)tree->start.count);
    line->count = rule_tree_at(tree, branch)->position.ply;
    for (const Branch *at = rule_tree_at(tree, branch); at->parent != NO_BRANCH;
         at = rule_tree_at(tree, at->parent))
        line->cells[at->position.ply - 1] = at->move;
}

static Branch branch_of(const Book *book, const BookCursor *at, int parent, Cell move)
{
    Branch branch = { .move = move, .parent = parent, .position = book_position(book, at) };
    branch.key = symmetric_key_canonical(&at->key, NULL);
    branch.position.ply = at->ply;
    if (branch.position.basis == BASIS_NONE)
        branch.position.estimate = UNKNOWN_ESTIMATE;
    return branch;
}

static void mark_same_offers(RuleTree *tree, const Branch *parent, const MoveList *line)
{
    Branch *children = tree->branches.items + parent->first_child;
    for (int i = 0; i < parent->child_count; i++) {
        CellSet twins = offer_twins(line->cells, children[i].move);
        int first = 0;
        while (!cell_set_has(&twins, children[first].move))
            first++;
        children[i].same_offer = parent->first_child + first;
    }
}

typedef struct {
    uint64_t key;
    BookMove move;
} KeyedMove;

static int compare_keys(const void *a, const void *b)
{
    uint64_t a_key = ((const KeyedMove *)a)->key, b_key = ((const KeyedMove *)b)->key;
    return (a_key > b_key) - (a_key < b_key);
}

/* The first of equal moves is chosen, so their order must not depend on how the board is turned. */
static int moves_in_fixed_order(const Book *book, const BookCursor *at, BookMove *moves)
{
    KeyedMove keyed[BOOK_MAX_MOVES];
    int count = book_moves(book, at, BOOK_MOVES_DISTINCT, moves);
    for (int i = 0; i < count; i++)
        keyed[i] = (KeyedMove){ book_node_key(book, moves[i].node), moves[i] };
    array_sort(keyed, (size_t)count, sizeof *keyed, compare_keys);
    for (int i = 0; i < count; i++)
        moves[i] = keyed[i].move;
    return count;
}

static void add_children(RuleTree *tree, const Book *book, int index)
{
    MoveList line;
    rule_tree_line(tree, index, &line);
    BookCursor at = book_find(book, line.cells, line.count);
    BookMove moves[BOOK_MAX_MOVES];
    int count = moves_in_fixed_order(book, &at, moves);
    if (!ARRAY_RESERVE(&tree->branches, tree->branches.count + (size_t)count + 1))
        array_abort();

    Branch *parent = &tree->branches.items[index];
    parent->first_child = (int)tree->branches.count;
    Cell outside = CELL_NONE;
    if (position_has_outside(&parent->position))
        outside = move_usual_form(&at.key, at.ply, parent->position.outside_move);
    for (int i = 0; i < count; i++) {
        Cell move = move_usual_form(&at.key, at.ply, moves[i].cell);
        BookCursor next = book_step(book, &at, move);
        Branch child = branch_of(book, &next, index, move);
        child.usable = position_is_candidate(&parent->position, &child.position);
        if (child.move == outside && child.usable)
            outside = CELL_NONE; /* it has since been searched by another way in */
        if (child.position.basis != BASIS_NONE && child.move != outside && child.move != CELL_PASS)
            tree->branches.items[tree->branches.count++] = child;
    }
    if (outside != CELL_NONE) {
        BookCursor next = book_step(book, &at, outside);
        Branch child = branch_of(book, &next, index, outside);
        child.usable = child.outside = true;
        if (!child.position.valued_by_parent)
            child.position.estimate = estimate_search(parent->position.outside);
        tree->branches.items[tree->branches.count++] = child;
    }
    parent->child_count = (int)tree->branches.count - parent->first_child;
    if (line.count == FIFTH_PLY)
        mark_same_offers(tree, parent, &line);
}

void rule_tree_build(RuleTree *tree, const Book *book, const MoveList *start)
{
    *tree = (RuleTree){ .start = *start };
    BookCursor at = book_find(book, start->cells, start->count);
    Branch root = branch_of(book, &at, NO_BRANCH, CELL_NONE);
    root.usable = position_has_evidence(&root.position);
    ARRAY_ADD(&tree->branches, root);
    for (int i = 0; i < (int)tree->branches.count; i++)
        if (rule_tree_at(tree, i)->position.ply <= FIFTH_PLY && !rule_tree_at(tree, i)->outside)
            add_children(tree, book, i);
}

static Cell best_candidate(const Book *book, const BookCursor *at)
{
    BookPosition position = book_position(book, at);
    BookMove moves[BOOK_MAX_MOVES];
    int count = moves_in_fixed_order(book, at, moves);
    double sign = at->ply % 2 ? -1 : 1;
    double best = -2;
    uint64_t best_nodes = 0;
    Cell move = CELL_NONE;
    for (int i = 0; i < count; i++) {
        BookPosition child = book_node_position(book, moves[i].node);
        double score = sign > 0 ? child.estimate.value : 1 - child.estimate.value;
        bool wins_tie =
            sign * child.estimate.value == best && proof_is_preferred(score, child.proof_nodes, best_nodes);
        if (position_is_candidate(&position, &child) && (sign * child.estimate.value > best || wins_tie)) {
            best_nodes = child.proof_nodes;
            best = sign * child.estimate.value;
            move = move_usual_form(&at->key, at->ply, moves[i].cell);
        }
    }
    /* A proved loss, say, may be the only move that was examined here. */
    return best < sign * position.estimate.value - 2 * position.estimate.error ? CELL_NONE : move;
}

Cell book_best_listed_move(const Book *book, const BookCursor *at)
{
    if (at->ply <= FIFTH_PLY || book_position(book, at).basis != BASIS_ENGINE)
        return best_candidate(book, at);
    BookAnswer answer;
    book_answer(book, at, &answer);
    Cell best = book_answer_best_move(&answer);
    for (int i = 0; i < answer.move_count; i++)
        if (answer.moves[i].cell == best)
            return move_usual_form(&at->key, at->ply, best);
    return CELL_NONE;
}

void book_follow_best(const Book *book, MoveList *line)
{
    BookCursor at = book_find(book, line->cells, line->count);
    for (Cell move; line->count < MAX_PLIES && (move = book_best_listed_move(book, &at)) != CELL_NONE;) {
        line->cells[line->count++] = move;
        at = book_step(book, &at, move);
    }
}

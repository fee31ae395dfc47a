#include "book/tools/balanced.h"

#include <math.h>
#include <string.h>

#include "book/file/answer.h"

static int compare_positions(const void *a_item, const void *b_item)
{
    const BalancedPosition *a = a_item;
    const BalancedPosition *b = b_item;
    if (a->imbalance != b->imbalance)
        return a->imbalance < b->imbalance ? -1 : 1;
    return (a->key > b->key) - (a->key < b->key);
}

static bool has_pass(const Book *book, BookNode node)
{
    MoveList line;
    book_node_line(book, node, &line);
    return memchr(line.cells, CELL_PASS, (size_t)line.count) != NULL;
}

bool book_find_balanced(const Book *book, BalancedLimits limits, BalancedPositions *found, Error *err)
{
    for (BookNode node = 0; node < book_size(book); node++) {
        BookPosition position = book_node_position(book, node);
        double lead = position.estimate.value - 0.5;
        if (position.ply < limits.min_plies || position.ply > limits.max_plies ||
            fabs(lead) > limits.margin || position.proof != OUTCOME_UNFINISHED ||
            !book_position_is_solid(&position) || has_pass(book, node))
            continue;
        double error = position.estimate.error;
        BalancedPosition balanced = { node, book_node_key(book, node), sqrt(lead * lead + error * error) };
        if (!ARRAY_PUSH(found, balanced))
            return error_out_of_memory(err);
    }
    ARRAY_SORT(found, compare_positions);
    return true;
}

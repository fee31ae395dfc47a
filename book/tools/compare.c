#include "book/tools/compare.h"

#include <math.h>

#include "book/file/answer.h"
#include "book/graph/graph.h"
#include "book/model/estimate.h"

static int compare_differences(const void *a_item, const void *b_item)
{
    const BookDifference *a = a_item;
    const BookDifference *b = b_item;
    if (fabs(a->difference) != fabs(b->difference))
        return fabs(a->difference) > fabs(b->difference) ? -1 : 1;
    return (a->key > b->key) - (a->key < b->key);
}

static bool is_comparable(const BookPosition *position)
{
    return book_position_is_solid(position) ||
           (position->basis == BASIS_IMPORTED && tally_games(position->imported) >= BOOK_SOLID_GAMES);
}

static double add_pair(BookComparison *comparison, const BookPosition *first, const BookPosition *second)
{
    double difference = second->estimate.value - first->estimate.value;
    comparison->compared++;
    comparison->disagreeing +=
        fabs(difference) > ESTIMATE_Z95 * hypot(first->estimate.error, second->estimate.error);
    comparison->opposite_proofs += first->proof != OUTCOME_UNFINISHED &&
                                   second->proof != OUTCOME_UNFINISHED && first->proof != second->proof;
    comparison->mean_difference += (difference - comparison->mean_difference) / (double)comparison->compared;
    comparison->mean_distance +=
        (fabs(difference) - comparison->mean_distance) / (double)comparison->compared;
    return difference;
}

static uint64_t positions_to_depth(const Book *book, int depth)
{
    uint64_t count = 0;
    for (BookNode node = 0; node < book_size(book); node++)
        count += book->nodes.items[node].ply <= depth;
    return count;
}

bool book_compare(const Book *first, const Book *second, int depth, BookComparison *comparison, Error *err)
{
    *comparison = (BookComparison){ 0 };
    if (first->manifest.game != second->manifest.game)
        return error_set(err, "a book of %s cannot be compared with one of %s",
                         game_kind_name(first->manifest.game), game_kind_name(second->manifest.game));
    for (BookNode node = 0; node < book_size(first); node++) {
        uint64_t key = book_node_key(first, node);
        BookNode twin =
            first->nodes.items[node].ply <= depth ? graph_find(second, key, UINT64_MAX) : BOOK_NO_NODE;
        if (twin == BOOK_NO_NODE)
            continue;
        comparison->shared++;
        BookPosition positions[2] = { book_node_position(first, node), book_node_position(second, twin) };
        if (!is_comparable(&positions[0]) || !is_comparable(&positions[1]))
            continue;
        BookDifference found = { { node, twin }, key, add_pair(comparison, &positions[0], &positions[1]) };
        if (found.difference != 0 && !ARRAY_PUSH(&comparison->differences, found))
            return error_out_of_memory(err);
    }
    comparison->only_first = positions_to_depth(first, depth) - comparison->shared;
    comparison->only_second = positions_to_depth(second, depth) - comparison->shared;
    ARRAY_SORT(&comparison->differences, compare_differences);
    return true;
}

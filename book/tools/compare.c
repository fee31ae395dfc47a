#include "book/tools/compare.h"

#include <glib.h>
#include <math.h>

#include "book/file/answer.h"
#include "book/graph/graph.h"
#include "book/model/estimate.h"
#include "book/model/orientation.h"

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
        count += graph_node(book, node)->ply <= depth;
    return count;
}

typedef struct {
    const Book *first, *second;
    int depth;
    bool *seen; /* by node of the first */
    BookComparison *comparison;
} Comparer;

static bool compare_position(const Comparer *comparer, BookNode node, BookNode twin)
{
    BookComparison *comparison = comparer->comparison;
    comparison->shared++;
    BookPosition first = book_node_position(comparer->first, node);
    BookPosition second = book_node_position(comparer->second, twin);
    if (!is_comparable(&first) || !is_comparable(&second))
        return true;
    BookDifference found = { { node, twin },
                             book_node_key(comparer->first, node),
                             add_pair(comparison, &first, &second) };
    return found.difference == 0 || ARRAY_PUSH(&comparison->differences, found);
}

/* `twin` is the node's position in the second book. False when out of memory. */
static bool compare_from(const Comparer *comparer, BookNode node, const BookCursor *twin)
{
    comparer->seen[node] = true;
    if (twin->node != BOOK_NO_NODE && !compare_position(comparer, node, twin->node))
        return false;
    GRAPH_FOR_MOVES (edge, comparer->first, node) {
        if (twin->ply >= comparer->depth || comparer->seen[edge->child])
            continue;
        BookCursor next = book_step(comparer->second, twin, cell_from_canonical(&twin->key, edge->cell));
        if (!compare_from(comparer, edge->child, &next))
            return false;
    }
    return true;
}

bool book_compare(const Book *first, const Book *second, int depth, BookComparison *comparison, Error *err)
{
    *comparison = (BookComparison){ 0 };
    if (first->manifest.game != second->manifest.game)
        return error_set(err, "a book of %s cannot be compared with one of %s",
                         game_kind_name(first->manifest.game), game_kind_name(second->manifest.game));
    g_autofree bool *seen = g_new0(bool, book_size(first));
    if (!compare_from(&(Comparer){ first, second, depth, seen, comparison }, GRAPH_ROOT,
                      &(BookCursor){ .node = GRAPH_ROOT }))
        return error_out_of_memory(err);
    comparison->only_first = positions_to_depth(first, depth) - comparison->shared;
    comparison->only_second = positions_to_depth(second, depth) - comparison->shared;
    ARRAY_SORT(&comparison->differences, compare_differences);
    return true;
}

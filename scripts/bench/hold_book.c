/* Holds a book's estimates against a better book: against its proofs, and against those of its values that
 * have 30 times the nodes. Each row is a band of effort, either of leaves or of values that are backed up.
 *
 *     hold_book BOOK BETTER_BOOK */
#include <glib.h>
#include <math.h>
#include <stdio.h>

#include "book/file/file.h"
#include "book/model/estimate.h"

enum { DEEPER = 30, DECADES = 12 };

static const double EVEN = 0.1; /* as a distance from one half */

typedef struct {
    int count, covered, called, even;
    double squared_error, stated_variance;
} Band;

/* By whether the truth is a proof, whether the value is backed up, and the digits of its nodes. */
typedef Band Bands[2][2][DECADES];

static void hold(Bands bands, const BookPosition *position, const BookPosition *better)
{
    Estimate estimate = position->estimate;
    bool proved = better->proof != OUTCOME_UNFINISHED;
    if (!position_is_examined(position) || !estimate_is_of_search(estimate) ||
        (!proved && better->estimate.nodes < DEEPER * estimate.nodes))
        return;
    double truth = better->estimate.value;
    ValueRange range = estimate_range(estimate);
    Band *band = &bands[proved][position->expanded][MIN((int)log10((double)estimate.nodes), DECADES - 1)];
    band->count++;
    band->covered += range.low <= truth && truth <= range.high;
    band->called += fabs(estimate.value - round(truth)) <= DECIDED_MARGIN;
    band->even += fabs(estimate.value - 0.5) <= EVEN;
    band->squared_error += pow(truth - estimate.value, 2);
    band->stated_variance += pow(estimate.error, 2);
}

static void print_band(const Band *band, bool proved, bool backed_up, int decade)
{
    double count = band->count;
    printf("%s\t%s\t%.0f\t%d\t%.3f\t%.3f\t%.3f\t%.3f\t%.3f\n", proved ? "proof" : "deeper",
           backed_up ? "backed up" : "leaf", pow(10, decade), band->count, band->covered / count,
           band->called / count, band->even / count, sqrt(band->squared_error / count),
           sqrt(band->stated_variance / count));
}

static void hold_all(const Book *book, const Book *better)
{
    Bands bands = { 0 };
    for (BookNode node = 0; node < book_size(book); node++) {
        MoveList line;
        book_node_line(book, node, &line);
        BookCursor there = book_find(better, line.cells, line.count);
        BookPosition position = book_node_position(book, node);
        BookPosition truth = book_position(better, &there);
        hold(bands, &position, &truth);
    }
    puts("truth\tvalue\tleast_nodes\tpositions\tcovered\tcalled_decided\tcalled_even\terror\tstated_error");
    for (int proved = 0; proved <= 1; proved++)
        for (int backed_up = 0; backed_up <= 1; backed_up++)
            for (int decade = 0; decade < DECADES; decade++)
                if (bands[proved][backed_up][decade].count)
                    print_band(&bands[proved][backed_up][decade], proved, backed_up, decade);
}

int main(int count, char **arguments)
{
    if (count != 3) {
        (void)fputs("usage: hold_book BOOK BETTER_BOOK\n", stderr);
        return 2;
    }
    Error err;
    Book *book = book_load(arguments[1], &err);
    Book *better = book ? book_load(arguments[2], &err) : NULL;
    if (better)
        hold_all(book, better);
    else
        (void)fprintf(stderr, "hold_book: %s\n", err.message);
    book_destroy(book);
    book_destroy(better);
    return !better;
}

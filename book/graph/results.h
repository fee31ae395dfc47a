/* Folds a run's results into a book, and keeps the manifest's account of them. */
#ifndef TENGEN_BOOK_GRAPH_RESULTS_H
#define TENGEN_BOOK_GRAPH_RESULTS_H

#include "book/graph/fold.h"
#include "selfplay/store/reader.h"

/* Takes a run's results in job order, and passes over a job that the book already has. Refuses a run of
 * the other game, and illegal moves. The run's `settings` are not read. */
bool book_fold_result(Book *book, const RunInfo *run, const JobResult *result, Error *err);

#endif

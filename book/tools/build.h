/* Compiles a book from runs, games and trees. */
#ifndef TENGEN_BOOK_TOOLS_BUILD_H
#define TENGEN_BOOK_TOOLS_BUILD_H

#include "base/progress.h"
#include "book/graph/book.h"
#include "selfplay/sources/source.h"

/* What a run calls its book, in its folder. */
#define RUN_BOOK_NAME "tengen.book"

typedef struct {
    SourceOptions reading;
    int depth;
    BookFilter filter;
    bool mix_weights;
    const Progress *progress;
} BuildOptions;

/* A job counts once, however many of the sources hold it. From one study's folder this gives the study's own
 * book. Returns NULL on failure, as when the sources hold nothing. */
Book *book_build(const char *const *paths, size_t path_count, const BuildOptions *options, Error *err);

#endif

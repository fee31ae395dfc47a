/* A search whose lines people will read. */
#ifndef TENGEN_ENGINE_SEARCH_WHOLE_LINES_H
#define TENGEN_ENGINE_SEARCH_WHOLE_LINES_H

#include "engine/search/search.h"

/* As searcher_run(), but a line that a limit cut after its first moves goes on as at the last whole depth. */
SearchResult searcher_run_whole_lines(Searcher *searcher, Board *board, SearchLimits limits);

#endif

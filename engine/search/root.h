/* One thread's whole search. */
#ifndef TENGEN_ENGINE_SEARCH_ROOT_H
#define TENGEN_ENGINE_SEARCH_ROOT_H

#include "engine/search/searcher.h"

/* As searcher_run(), once the table has begun a search. */
SearchResult root_search(Searcher *searcher, Board *board, SearchLimits limits);

#endif

/* The search's quiescence: a quick, incomplete look for a win by continuous fours. */
#ifndef TENGEN_ENGINE_SEARCH_HORIZON_H
#define TENGEN_ENGINE_SEARCH_HORIZON_H

#include "engine/search/searcher.h"
#include "engine/search/tactics.h"

/* A win for the side to move, or 0 plies. tactics_at_once() must have named no move and no result. */
Tactic horizon_find_vcf(Searcher *searcher);

#endif

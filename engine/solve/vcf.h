/* Victory by continuous fours: finding one, and finding what could break it. */
#ifndef TENGEN_ENGINE_SOLVE_VCF_H
#define TENGEN_ENGINE_SOLVE_VCF_H

#include <stdatomic.h>

#include "engine/rules/board.h"

enum { NODES_BETWEEN_STOP_CHECKS = 4096 };

/* The attacker's fours; the blocks follow from them. The last cannot be blocked. With none, the attacker
 * already has a five to play. */
typedef struct {
    int count;
    Cell fours[BOARD_POINTS / 2 + 1];
} Vcf;

typedef enum {
    VCF_QUICK,    /* only fours that build on the one before: finds most wins at little cost */
    VCF_COMPLETE, /* all fours, to any depth */
} VcfEffort;

/* The board that a solver works on, its node count, and what it knows of positions with no VCF. */
typedef struct {
    Board *board;
    uint64_t nodes, max_nodes;
    const atomic_bool *stop; /* or NULL */
    uint64_t *failures;      /* keys, each mixed with the salt of the call that stored it */
    size_t failure_capacity, failure_mask;
    uint64_t salt;
    CellSet stars[CELL_SLOTS]; /* the cells that can share a five with each cell */
} VcfSearch;

bool vcf_search_init(VcfSearch *search, size_t table_bytes);
void vcf_search_free(VcfSearch *search);

/* Forgets everything, in constant time. */
void vcf_search_start(VcfSearch *search, Board *board, uint64_t max_nodes);

static inline bool vcf_search_exhausted(const VcfSearch *search)
{
    return search->nodes >= search->max_nodes;
}

static inline void vcf_search_play(VcfSearch *search, Cell cell)
{
    if (++search->nodes % NODES_BETWEEN_STOP_CHECKS == 0 && search->stop && atomic_load(search->stop))
        search->max_nodes = 0;
    board_play(search->board, cell);
}

/* For the side to move. False means nothing once the search is exhausted. Otherwise the VCF found depends
 * on the position alone. */
bool vcf_find(VcfSearch *search, VcfEffort effort, Vcf *vcf);

/* Where one more stone of the defender's could break a VCF. */
typedef struct {
    CellSet cells;
    /* The VCF depends on whether a double three is real. A stone anywhere can change that, so each cell
     * outside `cells` has to be tried. */
    bool unbounded;
} VcfZone;

/* Whether these fours, or the first of them, win for the side to move. If so, fills `zone` unless NULL. */
bool vcf_replay(VcfSearch *search, const Vcf *vcf, VcfZone *zone);

#endif

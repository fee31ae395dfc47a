#include "engine/eval/evaluator.h"

#include <stdlib.h>

#include "engine/eval/flat.h"
#include "engine/eval/score.h"
#include "engine/eval/spatial.h"

_Static_assert((int)EVALUATOR_MAX_PLY <= (int)SPATIAL_MAX_PLY, "every ply needs room for its records");

struct Evaluator {
    const Network *network;
    const Board *board;
    const FlatKernels *flat; /* one of the two is NULL */
    const SpatialKernels *spatial;
    void *memory;
    bool scored[EVALUATOR_MAX_PLY + 1];
    Accumulator accumulators[EVALUATOR_MAX_PLY + 1];
    HiddenLayer hidden[EVALUATOR_MAX_PLY + 1];
    SpatialState nothing;
    SpatialState states[EVALUATOR_MAX_PLY + 1]; /* of the scored plies */
    SpatialRecords records;
};

typedef struct {
    const char *name;
    const FlatKernels *flat;
    const SpatialKernels *spatial;
} Kernels;

static Kernels kernels_of(KernelChoice choice, NetworkSize size)
{
    if (size == NETWORK_SMALL)
        return choice != KERNELS_PORTABLE && flat_avx2() ? (Kernels){ "AVX2", flat_avx2(), NULL }
                                                         : (Kernels){ "portable", &FLAT_PORTABLE, NULL };
    if (choice == KERNELS_FASTEST && spatial_vnni(size))
        return (Kernels){ "AVX-512", NULL, spatial_vnni(size) };
    if (choice == KERNELS_FASTEST && spatial_avx512(size))
        return (Kernels){ "AVX-512", NULL, spatial_avx512(size) };
    if (choice == KERNELS_FASTEST && spatial_neon(size))
        return (Kernels){ "NEON", NULL, spatial_neon(size) };
    if (choice != KERNELS_PORTABLE && spatial_avx2(size))
        return (Kernels){ "AVX2", NULL, spatial_avx2(size) };
    return (Kernels){ "portable", NULL, spatial_portable(size) };
}

const char *kernels_name(KernelChoice choice, NetworkSize size)
{
    return kernels_of(choice, size).name;
}

/* calloc, unlike aligned_alloc and memset, leaves untouched the many records that a search never reaches. */
Evaluator *evaluator_create(void)
{
    char *memory = calloc(1, sizeof(Evaluator) + _Alignof(Evaluator));
    if (!memory)
        return NULL;
    Evaluator *evaluator = (Evaluator *)(memory + (0 - (uintptr_t)memory) % _Alignof(Evaluator));
    evaluator->memory = memory;
    return evaluator;
}

void evaluator_destroy(Evaluator *evaluator)
{
    if (evaluator)
        free(evaluator->memory);
}

void evaluator_start(Evaluator *evaluator, const Network *network, KernelChoice choice, const Board *board)
{
    Kernels kernels = kernels_of(choice, network->layout.size);
    if (kernels.spatial &&
        kernels.spatial != evaluator->spatial) /* another width may have left numbers there */
        spatial_records_clear(&evaluator->records);
    evaluator->network = network;
    evaluator->flat = kernels.flat;
    evaluator->spatial = kernels.spatial;
    evaluator->board = board;
    evaluator->scored[0] = false;
    if (kernels.flat)
        flat_refresh(network, board, &evaluator->accumulators[0]);
}

void evaluator_advance(Evaluator *evaluator, int ply)
{
    evaluator->scored[ply] = false;
    if (evaluator->flat)
        evaluator->flat->advance(evaluator->network, evaluator->board, &evaluator->accumulators[ply - 1],
                                 &evaluator->accumulators[ply]);
}

static int flat_score(Evaluator *evaluator, int ply, Colour turn)
{
    Head head = network_head(evaluator->network, turn);
    const Accumulator *accumulator = &evaluator->accumulators[ply];
    return *head[HEAD_VALUE_BIAS] +
           ((int16_t)accumulator->lanes[LANE_VALUE + turn] >> (VALUE_LANE_BITS - HIDDEN_BITS)) +
           (evaluator->flat->think(head, accumulator, &evaluator->hidden[ply]) >> HEAD_WEIGHT_BITS);
}

/* Catches up from the last scored ply in one step. */
static int spatial_score(Evaluator *evaluator, int ply, Colour turn, bool keep)
{
    int base = ply - 1;
    while (base >= 0 && !evaluator->scored[base])
        base--;
    evaluator->spatial->update(
        evaluator->network,
        (SpatialStep){ evaluator->board, base < 0 ? 0 : ply - base, keep, &evaluator->records,
                       base < 0 ? &evaluator->nothing : &evaluator->states[base], &evaluator->states[ply] });
    return evaluator->spatial->score(evaluator->network, turn, &evaluator->states[ply]);
}

static int score_of(Evaluator *evaluator, int ply, bool keep)
{
    Colour turn = board_turn(evaluator->board);
    int score =
        evaluator->flat ? flat_score(evaluator, ply, turn) : spatial_score(evaluator, ply, turn, keep);
    evaluator->scored[ply] = keep;
    return score_as_estimate(score);
}

int evaluator_score(Evaluator *evaluator, int ply)
{
    return score_of(evaluator, ply, true);
}

int evaluator_score_leaf(Evaluator *evaluator, int ply)
{
    return score_of(evaluator, ply, false);
}

void evaluator_prepare(Evaluator *evaluator, int ply)
{
    if (!evaluator->scored[ply])
        evaluator_score(evaluator, ply);
}

void evaluator_policy(Evaluator *evaluator, int ply, Cell *cells, int count, int32_t *logits)
{
    evaluator_prepare(evaluator, ply);
    if (evaluator->spatial) {
        evaluator->spatial->rate(evaluator->network, board_turn(evaluator->board), &evaluator->records,
                                 &evaluator->states[ply], cells, count, logits);
        return;
    }
    for (int i = 0; i < POLICY_BATCH; i++)
        cells[count + i] = CELL_CENTRE;
    evaluator->flat->rate(evaluator->network, evaluator->board, &evaluator->hidden[ply], cells, count,
                          logits);
}

int evaluator_recency(const Evaluator *evaluator, Cell cell)
{
    const int16_t *weights = network_head(evaluator->network, board_turn(evaluator->board))[HEAD_RECENT];
    int logit = 0;
    for (int ago = 0; ago < RECENT_MOVES; ago++)
        logit +=
            weights[ago * OFFSET_KINDS + OFFSET_KIND[board_recent_move(evaluator->board, ago + 1)][cell]];
    return logit;
}

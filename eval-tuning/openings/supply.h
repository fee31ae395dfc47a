/* The openings of a match or of SPSA: the user's own, or else as many as are needed, made on the way. */
#ifndef TENGEN_EVAL_TUNING_OPENINGS_SUPPLY_H
#define TENGEN_EVAL_TUNING_OPENINGS_SUPPLY_H

#include "eval-tuning/openings/maker.h"
#include "selfplay/sources/starts.h"

typedef struct {
    Starts given; /* none if they are made */
    OpeningMaker maker;
    Weights *judge_weights;
    Player judge;
} OpeningSupply;

/* `openings` is as for starts_load(), or NULL to have the built-in weights make them from `seed`.
 * Close the supply after a failure too. */
bool opening_supply_open(OpeningSupply *supply, const char *openings, GameKind game, uint64_t seed,
                         Error *err);
void opening_supply_close(OpeningSupply *supply);

/* Forgets the openings made so far. */
void opening_supply_reset(OpeningSupply *supply);

/* A new JSON string that identifies the openings, for a campaign's settings. */
json_t *opening_supply_settings(const OpeningSupply *supply);

/* Whether the first `count` can be had. The user's always can: they go round and round. */
bool opening_supply_has(const OpeningSupply *supply, uint64_t count);
MoveList opening_supply_get(const OpeningSupply *supply, uint64_t index);

/* Plans a round towards `count`, which the supply lacks, and ahead of it but not beyond `limit`.
 * The results go to opening_maker_fold(). */
bool opening_supply_plan(const OpeningSupply *supply, uint64_t count, uint64_t limit, Plan *plan, Error *err);

#endif

#include "eval-tuning/openings/supply.h"

#include <inttypes.h>

#include "base/hash.h"

enum { JUDGE_NODES = 10000 };

bool opening_supply_open(OpeningSupply *supply, const char *openings, GameKind game, uint64_t seed,
                         Error *err)
{
    *supply = (OpeningSupply){ .maker = { .seed = seed, .recipe = opening_recipe_balanced(JUDGE_NODES) } };
    if (openings)
        return starts_load(openings, game, NULL, &supply->given, err);
    supply->judge_weights = weights_open(NULL, game, err);
    if (!supply->judge_weights)
        return false;
    supply->judge = player_builtin(supply->judge_weights, JUDGE_NODES);
    return true;
}

void opening_supply_close(OpeningSupply *supply)
{
    starts_free(&supply->given);
    opening_maker_free(&supply->maker);
    weights_destroy(supply->judge_weights);
}

void opening_supply_reset(OpeningSupply *supply)
{
    opening_maker_free(&supply->maker);
    supply->maker = (OpeningMaker){ .seed = supply->maker.seed, .recipe = supply->maker.recipe };
}

json_t *opening_supply_settings(const OpeningSupply *supply)
{
    if (supply->given.count == 0)
        return json_sprintf("made by weights %016" PRIx64, supply->judge.weights_id);
    uint64_t hash = 0;
    for (size_t i = 0; i < supply->given.count; i++)
        hash = hash_bytes(supply->given.items[i].cells, (size_t)supply->given.items[i].count, hash);
    return json_sprintf("%zu with hash %016" PRIx64, supply->given.count, hash);
}

bool opening_supply_has(const OpeningSupply *supply, uint64_t count)
{
    return supply->given.count > 0 || supply->maker.ready.count >= count;
}

MoveList opening_supply_get(const OpeningSupply *supply, uint64_t index)
{
    if (supply->given.count > 0)
        return supply->given.items[index % supply->given.count];
    return candidate_moves(&supply->maker.ready.items[index]);
}

bool opening_supply_plan(const OpeningSupply *supply, uint64_t count, uint64_t limit, Plan *plan, Error *err)
{
    uint64_t ahead = count + count / 2;
    return opening_maker_plan(&supply->maker, ahead < limit ? ahead : limit, &supply->judge, plan, err);
}

#include "book/study/setup.h"

#include <inttypes.h>

#include "selfplay/store/upgrade.h"

enum {
    DEFAULT_SECONDS = 90,
    DEFAULT_NODES = 5000,
    SEARCH_NODES_FACTOR = 2,  /* over a game's nodes a move */
    EXPAND_NODES_FACTOR = 16, /* over a first search's */
};

bool study_setup_check(const StudySetup *setup, Error *err)
{
    if (setup->goals.games && !setup->method.game_percent && setup->budget == 0 && !setup->rounds)
        return error_set(err, "with --game-share 0 the study would never reach --games");
    return !setup->player || !setup->weights ||
           error_set(err, "with --player, name the weights in its SPEC and not by --weights");
}

static bool open_player(const StudySetup *setup, GameKind game, Player *player, Weights **weights, Error *err)
{
    uint64_t nodes = setup->method.game_nodes ? setup->method.game_nodes : DEFAULT_NODES;
    if (setup->player)
        return player_parse(setup->player, game, nodes, player, weights, err);
    *weights = weights_open(setup->weights, game, err);
    if (*weights)
        *player = player_builtin(*weights, nodes);
    return *weights != NULL;
}

static bool check_same_strength(const BookManifest *manifest, const Player *player, Error *err)
{
    Weights *built_in = weights_open(NULL, manifest->game, err);
    if (!built_in)
        return false;
    bool plays_built_in = weights_id(built_in) == player->weights_id;
    weights_destroy(built_in);

    /* An upgrade only makes the engine and its own weights stronger. */
    bool same = true;
    for (size_t i = 0; i < manifest->weights_count; i++)
        same &=
            !player_is_outside(player) && (manifest->weights[i] == player->weights_id ||
                                           (plays_built_in && weights_were_built_in(manifest->weights[i])));
    for (size_t i = 0; i < manifest->source_count; i++)
        same &= manifest->sources[i].imported || manifest->sources[i].engine_revision <= ENGINE_REVISION;
    return same || error_set(err, "the book was made with other weights or a later engine; --mix-weights "
                                  "adds to it all the same");
}

bool study_setup_complete(StudySetup *setup, const BookManifest *book, Player *player, Weights **weights,
                          Error *err)
{
    if (!open_player(setup, book->game, player, weights, err))
        return false;
    StudyMethod *method = &setup->method;
    method->policy = *weights ? (*weights)->network : NULL;
    method->game_nodes = player->nodes ? player->nodes : DEFAULT_NODES;
    if (!method->search_nodes)
        method->search_nodes = SEARCH_NODES_FACTOR * method->game_nodes;
    if (!method->expand_nodes)
        method->expand_nodes = EXPAND_NODES_FACTOR * method->search_nodes;

    StudyGoals *goals = &setup->goals;
    if (setup->budget == 0 && !goals->games && goals->precision == 0 && !setup->rounds) {
        goals->only_minimums |= setup->asks_minimum || goals->repertoire || goals->thorough;
        setup->budget = goals->only_minimums ? 0 : DEFAULT_SECONDS;
    }
    return setup->mix_weights || check_same_strength(book, player, err);
}

/* A book names no path, so capitals stand for files. */
void study_setup_command(const StudySetup *setup, Buffer *out)
{
    const StudyMethod *method = &setup->method;
    const StudyGoals *goals = &setup->goals;
    buffer_printf(out, "%s --rule %s --seed %" PRIu64 " --nodes %" PRIu64, setup->command, method->rule.name,
                  method->seed, method->game_nodes);
    buffer_printf(out, " --search-nodes %" PRIu64 " --expand-nodes %" PRIu64 " --game-share %d",
                  method->search_nodes, method->expand_nodes, method->game_percent);
    buffer_printf(out, " --min-games %" PRIu64 " --min-candidate-games %" PRIu64, goals->subject_games,
                  goals->offer_games);
    if (goals->games)
        buffer_printf(out, " --games %" PRIu64, goals->games);
    if (goals->precision > 0)
        buffer_printf(out, " --precision %.10g", goals->precision);
    if (goals->round_nodes)
        buffer_printf(out, " --round-nodes %" PRIu64, goals->round_nodes);
    if (goals->minimum_nodes)
        buffer_printf(out, " --min-games-nodes %" PRIu64, goals->minimum_nodes);
    if (goals->thorough)
        buffer_printf(out, " --thorough %" PRIu64, goals->thorough);
    buffer_append_text(out, setup->with_proofs ? " --proofs" : "");
    if (goals->repertoire)
        buffer_printf(out, " --repertoire %d", goals->repertoire);
    if (goals->repertoire_nodes)
        buffer_printf(out, " --repertoire-nodes %" PRIu64, goals->repertoire_nodes);
    buffer_append_text(out, goals->only_minimums ? " --only-minimums" : "");
    buffer_append_text(out, goals->wide ? " --wide" : "");
    buffer_append_text(out, setup->weights ? " --weights WEIGHTS" : "");
    buffer_append_text(out, setup->player ? " --player SPEC" : "");
}

#include "eval-tuning/match/pairs.h"

#include "base/random.h"
#include "eval-tuning/openings/candidate.h"

/* A game's tag is the Colour of the first player. */
void pair_plan(Plan *plan, const MoveList *opening, const int players[2], uint64_t seed, int jitter)
{
    Job job = { .kind = JOB_GAME, .seed = seed, .start = *opening, .game.style = game_style_match() };
    job.game.style.node_jitter = jitter;
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        job.tag = colour;
        job.game.players[colour] = players[FIRST_PLAYER];
        job.game.players[colour_other(colour)] = players[SECOND_PLAYER];
        plan_add_job(plan, &job);
    }
}

bool pair_ends_with(const JobResult *result)
{
    return result->tag == WHITE;
}

void pair_tally_free(PairTally *tally)
{
    key_set_free(&tally->seen);
    *tally = (PairTally){ 0 };
}

static void add_effort(PlayerTotals *player, const JobResult *result, Colour colour)
{
    const GameRecord *game = &result->game;
    for (int ply = game->start_count; ply < game->moves.count; ply++)
        player->moves += (Colour)(ply & 1) == colour;
    player->cpu_microseconds += result->sides[colour].cpu_microseconds;
    player->faults += game->end == END_ENGINE_FAULT && game_record_turn(game) == colour;
}

/* Counts a game of a pair that stands, and returns the first player's half-points. */
static int add_outcome(PairTally *tally, Outcome outcome, Colour first)
{
    if (outcome == OUTCOME_DRAW)
        return 1;
    bool won = (outcome == OUTCOME_BLACK_WINS) == (first == BLACK);
    tally->players[won ? FIRST_PLAYER : SECOND_PLAYER].wins++;
    return won ? 2 : 0;
}

static void close_pair(PairTally *tally, Outcome outcome, uint64_t identity)
{
    tally->played++;
    tally->last_half_points = PAIR_VOID;
    if (tally->open_outcome == OUTCOME_UNFINISHED || outcome == OUTCOME_UNFINISHED)
        return;
    if (!key_set_add(&tally->seen, random_derive(tally->open_identity, identity))) {
        tally->repeats++;
        return;
    }
    tally->last_half_points = add_outcome(tally, tally->open_outcome, BLACK);
    tally->last_half_points += add_outcome(tally, outcome, WHITE);
    tally->results.counts[tally->last_half_points]++;
}

void pair_tally_add(PairTally *tally, const JobResult *result)
{
    const GameRecord *game = &result->game;
    Colour first = pair_ends_with(result) ? WHITE : BLACK;
    add_effort(&tally->players[FIRST_PLAYER], result, first);
    add_effort(&tally->players[SECOND_PLAYER], result, colour_other(first));

    uint64_t identity = position_identity(game->moves.cells, game->moves.count);
    if (pair_ends_with(result)) {
        close_pair(tally, game->outcome, identity);
        return;
    }
    tally->open_outcome = game->outcome;
    tally->open_identity = identity;
}

bool pair_tally_check(const PairTally *tally, Error *err)
{
    return pentanomial_pairs(&tally->results) > 0 ||
           error_set(err, "no pair of games was finished: %s",
                     tally->played ? "an outside engine failed in each" : "the budget is spent");
}

bool pair_tally_worth_going_on(const PairTally *tally, Error *err)
{
    enum { PATIENCE_PAIRS = 16 };
    return tally->played < PATIENCE_PAIRS || pair_tally_check(tally, err);
}

uint64_t pair_tally_draws(const PairTally *tally)
{
    return 2 * pentanomial_pairs(&tally->results) - tally->players[FIRST_PLAYER].wins -
           tally->players[SECOND_PLAYER].wins;
}

uint64_t pair_tally_next_batch(const PairTally *tally, uint64_t least, uint64_t limit)
{
    uint64_t left = limit > tally->played ? limit - tally->played : 0;
    uint64_t batch = tally->played / 8 > least ? tally->played / 8 : least;
    return batch < left ? batch : left;
}

/* Plays one game. */
#ifndef TENGEN_SELFPLAY_PLAY_GAME_H
#define TENGEN_SELFPLAY_PLAY_GAME_H

#include "selfplay/jobs/player.h"
#include "selfplay/jobs/result.h"

/* A player and what it thinks with: a searcher or an engine, reset for this job. */
typedef struct {
    const Player *player;
    SearchParams params; /* the player's, as this job varies them */
    Searcher *searcher;
    OutsideEngine *engine;
    void *book; /* or NULL */
    bool (*book_move)(void *book, const Board *board, Cell *move, Error *err);
} Seat;

typedef struct {
    Board *board; /* at the start position */
    Seat seats[2];
    Solver *solver; /* may be NULL if the style asks for no proofs */
    GameStyle style;
    uint64_t seed;
    const atomic_bool *stop;
} GameSetup;

/* Fills in the result's game, fault and CPU times, and describes a fault in `fault`. Once the stop flag is
 * set, the result is worthless. Fails only if a book cannot be read. */
bool game_play(const GameSetup *setup, JobResult *result, Error *fault);

/* Whether the style's draw rule ends the game as it stands. */
bool game_is_drawn(const GameRecord *game, const GameStyle *style);

#endif

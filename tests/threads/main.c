/* Gives ThreadSanitizer every way in which the engine's threads meet: a crowded table, limits, and stops. */
#include <stdio.h>

#include "engine/notation/openings.h"
#include "engine/service/engine.h"

static Board board;

static bool play_on(Engine *engine, int ply, Error *err)
{
    engine_set_position(engine, &board);
    SearchLimits limits = { .nodes = ply % 3 == 0 ? 20000 : 0,
                            .milliseconds = ply % 3 == 1 ? 50 : 0,
                            .lines = ply % 2 + 1 };
    if (!engine_go(engine, (EngineRequest){ .limits = limits }, err))
        return false;
    if (ply % 3 == 2)
        engine_stop(engine);
    Cell move = engine_wait(engine)->lines[0].moves.cells[0];
    if (board_legality(&board, move) != MOVE_LEGAL)
        return error_set(err, "move %d is illegal", ply + 1);
    board_play(&board, move);
    return true;
}

int main(void)
{
    Error err;
    Weights *weights = weights_open(NULL, GAME_RENJU, &err);
    Engine *engine = engine_create();
    bool ok = weights &&
              engine_configure(engine, (EngineSetup){ weights, .table_bytes = 1 << 14, .threads = 4 }, &err);
    board_setup(&board, GAME_RENJU, OPENINGS[0].cells, OPENING_PLIES);
    for (int ply = OPENING_PLIES; ok && ply < 24 && board_outcome(&board) == OUTCOME_UNFINISHED; ply++)
        ok = play_on(engine, ply, &err);
    if (!ok)
        (void)fprintf(stderr, "%s\n", err.message);
    engine_destroy(engine);
    weights_destroy(weights);
    return !ok;
}

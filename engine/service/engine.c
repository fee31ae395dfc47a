#include "engine/service/engine.h"

#include <glib.h>
#include <pthread.h>

enum { SOLVER_BYTES = 16 << 20 };

struct Engine {
    EngineSetup setup; /* as in use; its weights are NULL once the table is to be forgotten */
    Searcher *searcher;
    Solver *solver;
    Board board;
    EngineRequest request;
    SearchResult last_depth;
    Analysis analysis;
    atomic_bool stop;
    bool has_thread;
    pthread_t thread;
};

Engine *engine_create(void)
{
    return g_new0(Engine, 1);
}

void engine_destroy(Engine *engine)
{
    engine_stop(engine);
    engine_limit_table(engine, 0);
    solver_destroy(engine->solver);
    g_free(engine);
}

void engine_forget(Engine *engine)
{
    engine_wait(engine);
    engine->setup.weights = NULL;
}

void engine_limit_table(Engine *engine, size_t bytes)
{
    engine_wait(engine);
    if (engine->setup.table_bytes <= bytes)
        return;
    searcher_destroy(engine->searcher);
    engine->searcher = NULL;
    engine->setup = (EngineSetup){ 0 };
}

bool engine_configure(Engine *engine, EngineSetup setup, Error *err)
{
    engine_wait(engine);
    if (setup.weights == engine->setup.weights && setup.table_bytes < engine->setup.table_bytes)
        setup.table_bytes = engine->setup.table_bytes;
    if (setup.table_bytes != engine->setup.table_bytes) {
        engine_limit_table(engine, 0);
        engine->searcher = searcher_create(setup.weights, setup.table_bytes);
        if (!engine->searcher)
            return error_set(err, "no memory for a hash table of %zu KiB", setup.table_bytes / 1024);
    }
    if (setup.weights != engine->setup.weights)
        searcher_reset(engine->searcher, setup.weights, setup.params);
    engine->setup = setup;
    if (!searcher_set_threads(engine->searcher, CLAMP(setup.threads, 1, SEARCH_MAX_THREADS)))
        return error_set(err, "no memory for %d threads", setup.threads);
    if (setup.proves && !engine->solver)
        engine->solver = solver_create(SOLVER_BYTES);
    return !setup.proves || engine->solver || error_out_of_memory(err);
}

void engine_set_position(Engine *engine, const Board *board)
{
    engine_wait(engine);
    board_setup(&engine->board, board->game, board->moves.cells, board->moves.count);
}

static void note_depth(void *context, const SearchResult *so_far)
{
    Engine *engine = context;
    engine->last_depth = *so_far;
    if (!engine->request.on_depth)
        return;
    analysis_describe(&engine->analysis, board_turn(&engine->board), so_far, so_far);
    engine->request.on_depth(engine->request.context, &engine->analysis);
}

static void accept_request(Engine *engine, EngineRequest request)
{
    engine_wait(engine);
    request.limits.stop = request.limits.stop ? request.limits.stop : &engine->stop;
    request.limits.on_depth = note_depth;
    request.limits.context = engine;
    engine->request = request;
    engine->last_depth.line_count = 0;
    engine->stop = false;
}

static void *serve_request(void *context)
{
    Engine *engine = context;
    SearchResult found = searcher_run(engine->searcher, &engine->board, engine->request.limits);
    analysis_describe(&engine->analysis, board_turn(&engine->board), &found, &engine->last_depth);
    for (int i = 0; engine->setup.proves && i < found.line_count; i++) {
        solver_set_stop(engine->solver, engine->request.limits.stop);
        analysed_line_prove(&engine->analysis.lines[i], engine->solver, &engine->board);
    }
    if (engine->request.on_done)
        engine->request.on_done(engine->request.context, &engine->analysis);
    return &engine->analysis;
}

const Analysis *engine_search(Engine *engine, EngineRequest request)
{
    accept_request(engine, request);
    return serve_request(engine);
}

bool engine_go(Engine *engine, EngineRequest request, Error *err)
{
    accept_request(engine, request);
    engine->has_thread = pthread_create(&engine->thread, NULL, serve_request, engine) == 0;
    return engine->has_thread || error_set(err, "cannot start a thread for the search");
}

const Analysis *engine_wait(Engine *engine)
{
    if (engine->has_thread)
        pthread_join(engine->thread, NULL);
    engine->has_thread = false;
    return &engine->analysis;
}

void engine_stop(Engine *engine)
{
    engine->stop = true;
}

AnalysedLine engine_value_move(Engine *engine, SearchLimits limits, Cell move)
{
    const Analysis *last = engine_wait(engine);
    for (int i = 0; i < last->line_count; i++)
        if (last->lines[i].moves.cells[0] == move)
            return last->lines[i];
    CellSet only = { 0 };
    cell_set_add(&only, move);
    limits.permitted = &only;
    limits.lines = 1;
    limits.stop_early = false;
    return engine_search(engine, (EngineRequest){ .limits = limits })->lines[0];
}

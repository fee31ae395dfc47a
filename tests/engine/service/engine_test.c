#include "engine/service/engine.h"

#include <semaphore.h>

#include "engine/notation/replay.h"
#include "tests/support/support.h"

static Error err;
static Engine *engine;
static Weights *weights;
static Board board;

typedef struct {
    sem_t reported;
    int depths, results;
} Listener;

static void configure(size_t table_bytes)
{
    assert_ok(
        engine_configure(engine, (EngineSetup){ weights, .table_bytes = table_bytes, .proves = true }, &err),
        err);
}

static void set_position(const char *moves)
{
    assert_ok(position_parse(moves, GAME_RENJU, &board, &err), err);
    engine_set_position(engine, &board);
}

static void open_engine(void)
{
    weights = weights_open(NULL, GAME_RENJU, &err);
    engine = engine_create();
    assert_ok(weights, err);
    configure(1 << 20);
    set_position("h8i9f6");
}

static void close_engine(void)
{
    engine_destroy(engine);
    weights_destroy(weights);
}

static uint64_t nodes_to_depth(void)
{
    return engine_search(engine, (EngineRequest){ .limits.depth = 6 })->nodes;
}

static void count_depth(void *context, const Analysis *so_far)
{
    Listener *listener = context;
    listener->depths = so_far->depth;
    sem_post(&listener->reported);
}

static void count_result(void *context, const Analysis *result)
{
    Listener *listener = context;
    listener->results += result->line_count > 0;
}

static void start_endless_search(Listener *listener)
{
    sem_init(&listener->reported, 0, 0);
    assert_ok(engine_go(engine, (EngineRequest){ { .lines = 3 }, count_depth, count_result, listener }, &err),
              err);
    sem_wait(&listener->reported);
}

TestSuite(engine_service, .init = open_engine, .fini = close_engine, .timeout = 100);

Test(engine_service, keeps_its_table_until_told_to_forget)
{
    uint64_t fresh = nodes_to_depth();
    configure(1 << 16);
    cr_assert_neq(nodes_to_depth(), fresh);
    engine_forget(engine);
    configure(1 << 20);
    cr_assert_eq(nodes_to_depth(), fresh);
    engine_limit_table(engine, 1 << 16);
    configure(1 << 20);
    cr_assert_eq(nodes_to_depth(), fresh);
}

Test(engine_service, reports_progress_and_stops_from_another_thread)
{
    Listener listener = { 0 };
    start_endless_search(&listener);
    engine_stop(engine);
    const Analysis *result = engine_wait(engine);
    cr_assert(result->line_count == 3 && result->depth == listener.depths && listener.results == 1);
    cr_assert_eq(engine_search(engine, (EngineRequest){ .limits.depth = 3 })->depth, 3,
                 "a stop does not linger");
}

Test(engine_service, can_be_destroyed_during_a_search)
{
    Listener listener = { 0 };
    start_endless_search(&listener);
    engine_destroy(engine);
    engine = engine_create();
    cr_assert_eq(listener.results, 1);
}

Test(engine_service, proves_a_win_and_names_the_finish)
{
    set_position("h8 a1 i8 a3 j8 a5");
    const AnalysedLine *line = engine_search(engine, (EngineRequest){ .limits.nodes = 2000 })->lines;
    cr_assert(line->proved && line->winner == BLACK && line->value == 1 && line->finish == FINISH_OPEN_FOUR);
}

static void use_threads(int threads)
{
    assert_ok(
        engine_configure(engine, (EngineSetup){ weights, .table_bytes = 1 << 16, .threads = threads }, &err),
        err);
}

Test(engine_service, threads_share_the_node_limit)
{
    for (int threads = 4; threads > 0; threads--) {
        use_threads(threads);
        const Analysis *found =
            engine_search(engine, (EngineRequest){ .limits = { .nodes = 30000, .lines = 3 } });
        cr_assert(found->nodes >= 30000 && found->nodes < 45000, "%d threads: %lu nodes", threads,
                  found->nodes);
        cr_assert_eq(found->line_count, 3);
        for (int i = 0; i < found->line_count; i++)
            cr_assert_eq(board_legality(&board, found->lines[i].moves.cells[0]), MOVE_LEGAL);
    }
}

Test(engine_service, threads_find_a_win_and_all_stop)
{
    use_threads(3);
    set_position("h8a1i9a3i8a5");
    cr_assert_eq(engine_search(engine, (EngineRequest){ 0 })->lines[0].winner, BLACK);
    set_position("h8i9f6");
    assert_ok(engine_go(engine, (EngineRequest){ 0 }, &err), err);
    engine_stop(engine);
    cr_assert_eq(engine_wait(engine)->line_count, 1);
}

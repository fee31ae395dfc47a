/* The search that follows the board. Each poll names the position, so a page that is gone soon has nothing
 * searched. */
#include "engine/notation/moves.h"
#include "engine/notation/replay.h"
#include "web/live/state.h"

enum { DEFAULT_LINES = 4 };

static void publish(LiveSearch *search, const Analysis *analysis, bool finished)
{
    g_mutex_lock(&search->lock);
    search->latest = *analysis;
    search->finished = finished;
    g_mutex_unlock(&search->lock);
}

static void on_depth(void *context, const Analysis *so_far)
{
    LiveSearch *search = context;
    Analysis analysis = *so_far;
    AnalysedLine *best = analysis.lines;
    bool is_tried =
        search->solved.winner == best->winner && search->solved.moves.cells[0] == best->moves.cells[0];
    if (analysis.line_count > 0 && best->winner != EMPTY && !is_tried) {
        search->solved = *best;
        analysed_line_prove(&search->solved, search->solver, &search->board);
        is_tried = true;
    }
    if (is_tried && search->solved.proved)
        *best = search->solved;
    publish(search, &analysis, false);
}

static void on_done(void *context, const Analysis *result)
{
    publish(context, result, true);
}

void live_search_stop(LiveSearch *search)
{
    search->stop = true;
    engine_wait(search->engine);
    search->is_on = false;
}

static bool follow(Live *live, int lines, Error *err)
{
    LiveSearch *search = &live->search;
    const MoveList *moves = &live->board.moves;
    if (search->is_on && search->lines == lines && search->moves.count == moves->count &&
        memcmp(search->moves.cells, moves->cells, (size_t)moves->count) == 0)
        return true;
    live_search_stop(search);
    publish(search, &(Analysis){ 0 }, false);
    search->moves = *moves;
    search->lines = lines;
    search->stop = false;
    search->solved = (AnalysedLine){ .winner = EMPTY };
    board_setup(&search->board, live->board.game, moves->cells, moves->count);
    EngineSetup setup = { live->weights, .table_bytes = live->settings.table_bytes,
                          .threads = live->settings.threads, .proves = true };
    if (!replay_check_unfinished(&live->board, err) || !engine_configure(search->engine, setup, err))
        return false;
    engine_set_position(search->engine, &live->board);
    search->is_on = engine_go(
        search->engine,
        (EngineRequest){
            { .lines = lines, .distinct = true, .stop = &search->stop }, on_depth, on_done, search },
        err);
    return search->is_on;
}

static json_t *search_json(LiveSearch *search)
{
    if (!search->is_on)
        return json_null();
    g_mutex_lock(&search->lock);
    json_t *json = json_object_with(analysis_json(&search->latest, (Colour)(search->moves.count % 2)),
                                    "finished", json_boolean(search->finished));
    g_mutex_unlock(&search->lock);
    return json_object_with(json, "position",
                            json_string(moves_text(search->moves.cells, search->moves.count).text));
}

json_t *handle_poll(Live *live, const Call *call, Error *err)
{
    json_int_t lines = json_integer_value(json_object_get(call->json, "lines"));
    LivePosition position;
    if (json_object_get(call->json, "moves") &&
        !(call_position(live, call, &position, err) &&
          follow(live, lines > 0 ? (int)MIN(lines, SEARCH_MAX_LINES) : DEFAULT_LINES, err)))
        return NULL;
    if (json_is_false(json_object_get(call->json, "analyse")))
        live_search_stop(&live->search);
    return json_pack("{so so so si sb}", "analysis", search_json(&live->search), "question",
                     task_json(&live->question), "growth", task_json(&live->growth), "book_version",
                     live->book_version, "has_proof", live->last_proof.size > 0);
}

json_t *handle_stop(Live *live, const Call *call, Error *err)
{
    (void)err;
    if (strcmp(call_text(call, "what"), "growth") == 0) {
        live->growth.stop = true;
    } else {
        live_search_stop(&live->search);
        live->question.stop = true;
    }
    return json_object();
}

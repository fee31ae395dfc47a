#include "base/asset.h"
#include "base/file.h"
#include "base/machine.h"
#include "base/template.h"
#include "book/file/file.h"
#include "book/graph/fold.h"
#include "book/report/board_assets.h"
#include "web/live/state.h"

ASSET_DECLARE(web_assets_live_html);
ASSET_DECLARE(web_assets_live_css);
ASSET_DECLARE(web_assets_live_server_js);
ASSET_DECLARE(web_assets_live_tree_js);
ASSET_DECLARE(web_assets_live_state_js);
ASSET_DECLARE(web_assets_live_opening_js);
ASSET_DECLARE(web_assets_live_book_js);
ASSET_DECLARE(web_assets_live_analysis_js);
ASSET_DECLARE(web_assets_live_practice_js);
ASSET_DECLARE(web_assets_live_review_js);
ASSET_DECLARE(web_assets_live_files_js);
ASSET_DECLARE(web_assets_live_js);

enum {
    TICK_MILLISECONDS = 50,
    SOLVER_BYTES = 16 << 20,
    ABSENT_SECONDS = 3,
    STATUS_OK = 200,
    STATUS_BAD = 400,
    STATUS_UNKNOWN = 404
};

static const struct {
    const char *path;
    Handler *handle;
} ROUTES[] = {
    { "/about", handle_about },
    { "/position", handle_position },
    { "/poll", handle_poll },
    { "/stop", handle_stop },
    { "/reply", handle_reply },
    { "/advise", handle_advise },
    { "/review", handle_review },
    { "/deepen", handle_deepen },
    { "/prove", handle_prove },
    { "/open", handle_open },
    { "/save", handle_save },
    { "/download", handle_download },
    { "/repertoire", handle_repertoire },
};

static void fill_slot(void *html, const char *slot)
{
    static const char *const MODULES[] = {
        ASSET_TEXT(web_assets_live_server_js),
        ASSET_TEXT(web_assets_live_tree_js),
        ASSET_TEXT(web_assets_live_state_js),
        ASSET_TEXT(web_assets_live_opening_js),
        ASSET_TEXT(web_assets_live_analysis_js),
        ASSET_TEXT(web_assets_live_book_js),
        ASSET_TEXT(web_assets_live_files_js),
        ASSET_TEXT(web_assets_live_practice_js),
        ASSET_TEXT(web_assets_live_review_js),
        ASSET_TEXT(web_assets_live_js),
        NULL,
    };
    if (board_assets_fill(html, slot))
        return;
    if (strcmp(slot, "style") == 0)
        buffer_append_text(html, ASSET_TEXT(web_assets_live_css));
    else
        template_join_modules(html, MODULES);
}

static HttpReply failure(unsigned status, const char *message)
{
    HttpReply reply = { status, .type = "text/plain; charset=utf-8" };
    buffer_printf(&reply.body, "%s\n", message);
    return reply;
}

static HttpReply call_handler(Live *live, Handler *handle, const HttpRequest *request)
{
    const Buffer *body = http_body(request);
    HttpReply reply = { STATUS_OK, .type = "application/octet-stream" };
    Call call = { request, handle == handle_open ? NULL : json_loadb(buffer_text(body), body->size, 0, NULL),
                  &reply.body };
    Error err = { "the request is not a JSON object" };
    json_t *answer = handle == handle_open || json_is_object(call.json) ? handle(live, &call, &err) : NULL;
    json_decref(call.json);
    if (!answer) {
        buffer_free(&reply.body);
        return failure(STATUS_BAD, err.message);
    }
    if (!json_is_null(answer)) {
        reply.type = "application/json";
        json_write(&reply.body, answer, JSON_SHORT_REALS);
    }
    return reply;
}

static HttpReply answer_request(void *context, const HttpRequest *request)
{
    Live *live = context;
    HttpReply reply = failure(STATUS_UNKNOWN, "There is no such page.");
    for (size_t i = 0; i < COUNT_OF(ROUTES) && http_is_post(request); i++) {
        if (strcmp(http_path(request), ROUTES[i].path) == 0) {
            buffer_free(&reply.body);
            reply = call_handler(live, ROUTES[i].handle, request);
        }
    }
    if (!http_is_post(request) && strcmp(http_path(request), "/") == 0) {
        buffer_clear(&reply.body);
        reply = (HttpReply){ STATUS_OK, "text/html; charset=utf-8", reply.body };
        template_fill(&reply.body, ASSET_TEXT(web_assets_live_html), fill_slot, &reply.body);
    }
    live->last_visit = clock_wall();
    return reply;
}

static bool open_book(Live *live, Error *err)
{
    const LiveSettings *settings = &live->settings;
    if (!settings->book)
        live->book = book_create(settings->game, BOOK_DEFAULT_DEPTH, err);
    else if (file_read(settings->book, SIZE_MAX / 2, &live->book_file, err))
        live->book = book_load_bytes(live->book_file.data, live->book_file.size, settings->book, err);
    if (!live->book)
        return false;
    book_back_up(live->book);
    live->settings.game = book_manifest(live->book)->game;
    return true;
}

static void release_json(void *json)
{
    json_decref(json);
}

Live *live_open(const LiveSettings *settings, Error *err)
{
    Live *live = g_new0(Live, 1);
    live->settings = *settings;
    live->settings.threads =
        settings->threads ? settings->threads : MIN(machine_cpu_count(), SEARCH_MAX_THREADS);
    live->search.engine = engine_create();
    live->second_engine = engine_create();
    live->advice = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_json);
    live->search.solver = solver_create(SOLVER_BYTES);
    bool ok = (live->search.solver || error_out_of_memory(err)) && open_book(live, err);
    if (ok)
        solver_set_stop(live->search.solver, &live->search.stop);
    for (size_t i = 0; ok && i < settings->proof_count; i++)
        ok = proof_shelf_add(&live->proofs, settings->proofs[i], err);
    live->weights = ok ? weights_open(settings->weights, live->settings.game, err) : NULL;
    live->http = live->weights ? http_open(settings->port, answer_request, live, err) : NULL;
    if (!live->http)
        g_clear_pointer(&live, live_close);
    return live;
}

const char *live_address(const Live *live)
{
    return http_address(live->http);
}

static void tick(Live *live)
{
    if (clock_wall() - live->last_visit > ABSENT_SECONDS)
        live_search_stop(&live->search);
    if (live->question.ended)
        task_collect(&live->question);
    if (live->growth.ended && !live->question.thread)
        task_collect(&live->growth);
}

bool live_serve(Live *live, const atomic_bool *stop, Error *err)
{
    while (!*stop) {
        http_work(live->http, TICK_MILLISECONDS);
        tick(live);
    }
    live_search_stop(&live->search);
    task_cancel(&live->question);
    bool was_growing = live->growth.thread != NULL;
    task_cancel(&live->growth);
    return !was_growing || live->growth.result || error_set(err, "%s", live->growth.error.message);
}

void live_close(Live *live)
{
    if (!live)
        return;
    http_close(live->http);
    engine_destroy(live->search.engine);
    solver_destroy(live->search.solver);
    engine_destroy(live->second_engine);
    json_decref(live->question.result);
    json_decref(live->growth.result);
    g_hash_table_unref(live->advice);
    proof_shelf_free(&live->proofs);
    buffer_free(&live->last_proof);
    buffer_free(&live->book_file);
    book_destroy(live->book);
    weights_destroy(live->weights);
    g_free(live);
}

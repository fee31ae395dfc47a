#include "selfplay/outside/outside.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/random.h"
#include "engine/notation/moves.h"
#include "engine/protocol/legal_points.h"
#include "selfplay/outside/candidates.h"
#include "selfplay/outside/dialogue.h"
#include "selfplay/outside/request.h"

enum { DEFAULT_SCALE = 200, VARIETY_LINES = 3 };

typedef enum { ANALYSIS_UNTRIED, ANALYSIS_WORKS, ANALYSIS_ABSENT } AnalysisSupport;

struct OutsideEngine {
    OutsideSettings settings;
    Dialogue dialogue;
    SentState sent;
    bool in_game;
    AnalysisSupport analysis;
};

static bool is_one_line(const char *text, bool allow_spaces)
{
    for (; *text; text++)
        if (iscntrl((unsigned char)*text) || (*text == ' ' && !allow_spaces))
            return false;
    return true;
}

bool outside_settings_set_option(OutsideSettings *settings, const char *name, const char *value, Error *err)
{
    if (!*name || strlen(name) >= OUTSIDE_NAME_MAX || !is_one_line(name, false))
        return error_set(err, "an engine option's name must be one word of under %d characters, not '%s'",
                         OUTSIDE_NAME_MAX, name);
    if (!*value || strlen(value) >= OUTSIDE_VALUE_MAX || !is_one_line(value, true))
        return error_set(err, "the engine option '%s' needs a value: one line of under %d characters", name,
                         OUTSIDE_VALUE_MAX);

    int at = 0;
    while (at < settings->option_count && strcasecmp(settings->options[at].name, name) != 0)
        at++;
    if (at == OUTSIDE_MAX_OPTIONS)
        return error_set(err, "an engine can have at most %d options", OUTSIDE_MAX_OPTIONS);
    settings->option_count += at == settings->option_count;
    settings->options[at] = (OutsideOption){ 0 };
    memcpy(settings->options[at].name, name, strlen(name));
    memcpy(settings->options[at].value, value, strlen(value));
    return true;
}

/* Loading a network from a shared disk takes long, and uses no CPU. */
static Timeouts timeouts_for_setup(const atomic_bool *stop)
{
    return (Timeouts){ .whole = 120, .idle = 2, .dead = 30, .stop = stop };
}

/* The defaults leave room for a slow engine on a crowded machine. */
static Timeouts timeouts_for_search(const OutsideSettings *settings, SearchLimits limits)
{
    if (settings->timeout_ms) {
        double whole = settings->timeout_ms / 1000.0;
        return (Timeouts){ .whole = whole, .idle = whole / 8, .dead = whole, .stop = limits.stop };
    }
    double needed = limits.milliseconds ? 2 * (double)limits.milliseconds / 1000
                    : limits.nodes      ? (double)limits.nodes / 1000
                                        : 3600;
    return (Timeouts){ .whole = 30 + needed, .idle = 1, .dead = 30, .stop = limits.stop };
}

static OutsideStatus send_options(OutsideEngine *engine, Timeouts timeouts, Error *err)
{
    Dialogue *dialogue = &engine->dialogue;
    for (int i = 0; i < engine->settings.option_count; i++) {
        const OutsideOption *option = &engine->settings.options[i];
        buffer_printf(&dialogue->commands, "INFO %s %s\n", option->name, option->value);
        OutsideStatus status = dialogue_await_ready(dialogue, timeouts, err);
        if (status != OUTSIDE_OK)
            return status;
        if (dialogue->complaint[0]) {
            error_write(err, "answered '%s' to the option %s=%s", dialogue->complaint, option->name,
                        option->value);
            dialogue_close(dialogue);
            return OUTSIDE_REFUSED;
        }
    }
    return OUTSIDE_OK;
}

/* Rapfi keeps its table from game to game. Others may not know YXHASHCLEAR, so it goes before the OK
 * that we wait for, and their complaint is forgotten. */
static OutsideStatus set_up_game(OutsideEngine *engine, GameKind game, Timeouts timeouts, Error *err)
{
    Dialogue *dialogue = &engine->dialogue;
    OutsideStatus status = OUTSIDE_OK;
    if (!dialogue_is_open(dialogue)) {
        engine->sent = (SentState){ 0 };
        status = dialogue_open(dialogue, engine->settings.path, timeouts, err);
    }
    if (status == OUTSIDE_OK) {
        buffer_printf(&dialogue->commands, "YXHASHCLEAR\nSTART %d\n", BOARD_SIZE);
        status = dialogue_await_ok(dialogue, timeouts, err);
    }
    if (status == OUTSIDE_OK) {
        request_game(&dialogue->commands, game);
        status = dialogue_await_ready(dialogue, timeouts, err);
    }
    return status == OUTSIDE_OK ? send_options(engine, timeouts, err) : status;
}

static OutsideStatus ensure_game(OutsideEngine *engine, GameKind game, const atomic_bool *stop, Error *err)
{
    if (engine->in_game && dialogue_is_open(&engine->dialogue))
        return OUTSIDE_OK;

    int64_t searching_ns = engine->dialogue.cpu_ns;
    OutsideStatus status = set_up_game(engine, game, timeouts_for_setup(stop), err);
    engine->dialogue.cpu_ns = searching_ns;
    engine->sent.position.count = 0;
    engine->in_game = true;
    return status;
}

static OutsideStatus name_the_engine(const OutsideEngine *engine, OutsideStatus status, Error *err)
{
    if (status != OUTSIDE_OK && err)
        error_write(err, "the engine %s %s", engine->settings.path, err->message);
    return status;
}

OutsideEngine *outside_create(const OutsideSettings *settings, Error *err)
{
    OutsideEngine *engine = calloc(1, sizeof *engine);
    if (!engine) {
        error_write(err, "out of memory");
        return NULL;
    }
    engine->settings = *settings;
    OutsideStatus status = dialogue_open(&engine->dialogue, settings->path, timeouts_for_setup(NULL), err);
    if (status == OUTSIDE_OK)
        status = send_options(engine, timeouts_for_setup(NULL), err);
    if (name_the_engine(engine, status, err) != OUTSIDE_OK) {
        outside_destroy(engine);
        return NULL;
    }
    engine->dialogue.cpu_ns = 0;
    return engine;
}

void outside_destroy(OutsideEngine *engine)
{
    if (!engine)
        return;
    dialogue_close(&engine->dialogue);
    buffer_free(&engine->dialogue.commands);
    free(engine);
}

/* The protocol cannot unset an option, so a job without one that the last job had needs a new process. */
static bool can_change_to(const OutsideSettings *old, const OutsideSettings *new)
{
    if (strcmp(old->path, new->path) != 0 || old->option_count > new->option_count)
        return false;
    for (int i = 0; i < old->option_count; i++)
        if (strcmp(old->options[i].name, new->options[i].name) != 0)
            return false;
    return true;
}

void outside_reset(OutsideEngine *engine, const OutsideSettings *settings)
{
    if (!can_change_to(&engine->settings, settings))
        dialogue_close(&engine->dialogue);
    engine->settings = *settings;
    engine->in_game = false;
}

/* When White's four can be blocked only on a forbidden point, every move loses, and some engines block. */
static bool is_hopeless_block(const Board *board, Cell move)
{
    return cell_on_board(move) && board_stone(board, move) == EMPTY &&
           board_threat(board, WHITE, move) == THREAT_FIVE;
}

static OutsideStatus check_move(OutsideEngine *engine, const Board *board, Cell *move, Error *err)
{
    Legality legality = board_legality(board, *move);
    if (legality == MOVE_LEGAL)
        return OUTSIDE_OK;
    if (is_hopeless_block(board, *move)) {
        *move = cell_set_first(legal_points(board));
        return OUTSIDE_OK;
    }
    if (*move == CELL_NONE)
        error_write(err, "played '%s', which is off the board", engine->dialogue.last_line);
    else
        error_write(err, "played %s: %s", cell_text(*move).text, legality_text(legality));
    dialogue_close(&engine->dialogue);
    return OUTSIDE_ILLEGAL;
}

static OutsideStatus await_move(OutsideEngine *engine, SearchLimits limits, Printout *printout, Cell *move,
                                Error *err)
{
    printout_init(printout, engine->settings.scale ? engine->settings.scale : DEFAULT_SCALE);
    return dialogue_await_move(&engine->dialogue, timeouts_for_search(&engine->settings, limits), printout,
                               move, err);
}

static SearchResult result_of_move(const Printout *printout, Cell move)
{
    return (SearchResult){ .line_count = 1,
                           .depth = printout->depth,
                           .nodes = printout->nodes,
                           .lines = { { .score = printout->score, .length = 1, .moves = { move } } } };
}

static OutsideStatus ask_for_move(OutsideEngine *engine, const Board *board, SearchLimits limits,
                                  SearchResult *result, Error *err)
{
    OutsideStatus status = ensure_game(engine, board->game, limits.stop, err);
    if (status != OUTSIDE_OK)
        return status;

    Printout printout;
    Cell move = CELL_NONE;
    request_move(&engine->dialogue.commands, &engine->sent, board, limits);
    status = await_move(engine, limits, &printout, &move, err);
    if (status != OUTSIDE_OK)
        return status;

    request_answered(&engine->sent, board, move);
    status = check_move(engine, board, &move, err);
    if (status == OUTSIDE_OK)
        *result = result_of_move(&printout, move);
    return status;
}

/* To refuse or ignore YXNBEST is no fault, unless the engine has answered it before. Nor is a crash
 * under YXBLOCK: Rapfi dies when none of its own candidates is left. */
static OutsideStatus ask_once_for_lines(OutsideEngine *engine, const Board *board, SearchLimits limits,
                                        CellSet blocked, SearchResult *lines, Error *err)
{
    OutsideStatus status = ensure_game(engine, board->game, limits.stop, err);
    if (status != OUTSIDE_OK)
        return status;

    Printout printout;
    Cell move = CELL_NONE;
    request_analysis(&engine->dialogue.commands, &engine->sent, board, limits, blocked);
    status = await_move(engine, limits, &printout, &move, err);
    if ((status == OUTSIDE_REFUSED || status == OUTSIDE_DROPPED) && engine->analysis == ANALYSIS_UNTRIED) {
        engine->analysis = ANALYSIS_ABSENT;
        return OUTSIDE_NO_ANALYSIS;
    }
    if (status != OUTSIDE_OK)
        return status == OUTSIDE_CRASHED && cell_set_any(blocked) ? OUTSIDE_NO_ANALYSIS : status;

    engine->analysis = ANALYSIS_WORKS;
    *lines = printout_lines(&printout, limits.lines);
    if (lines->line_count == 0 && limits.lines == 1)
        *lines = result_of_move(&printout, move);
    return OUTSIDE_OK;
}

/* An engine that lists equal moves apart is asked again for more. */
static OutsideStatus ask_for_lines(OutsideEngine *engine, const Board *board, SearchLimits limits,
                                   SearchResult *result, Error *err)
{
    Candidates candidates = candidates_of(board, limits);
    if (!cell_set_any(candidates.wanted))
        return OUTSIDE_OK;

    for (SearchLimits asked = limits;;) {
        SearchResult printed = { 0 };
        OutsideStatus status = ask_once_for_lines(engine, board, asked, candidates.blocked, &printed, err);
        if (status != OUTSIDE_OK)
            return status;
        bool usable = candidates_select(&candidates, &printed, limits.lines, result);
        bool crowded_out = result->line_count < limits.lines && printed.line_count == asked.lines;
        if (usable && !crowded_out)
            return OUTSIDE_OK;
        if (!usable || asked.lines == SEARCH_MAX_LINES) {
            *result = (SearchResult){ 0 };
            error_write(err, "printed no values for the moves asked about");
            return OUTSIDE_NO_ANALYSIS;
        }
        asked.lines = 2 * asked.lines < SEARCH_MAX_LINES ? 2 * asked.lines : SEARCH_MAX_LINES;
    }
}

OutsideStatus outside_analyse(OutsideEngine *engine, const Board *board, SearchLimits limits,
                              SearchResult *result, Error *err)
{
    *result = (SearchResult){ 0 };
    limits.lines = limits.lines ? limits.lines : 1;
    if (engine->analysis != ANALYSIS_ABSENT)
        return name_the_engine(engine, ask_for_lines(engine, board, limits, result, err), err);
    error_write(err, "does not know YXNBEST");
    return name_the_engine(engine, OUTSIDE_NO_ANALYSIS, err);
}

static void draw_near_best(SearchResult *result, SearchLimits limits)
{
    int best = result->lines[0].score;
    uint32_t near = 1;
    while ((int)near < result->line_count && !score_is_decisive(best) &&
           result->lines[near].score >= best - limits.variety)
        near++;
    Random random = random_seeded(random_derive(limits.seed, result->lines[0].moves[0]));
    result->lines[0] = result->lines[random_below(&random, near)];
    result->line_count = 1;
}

OutsideStatus outside_move(OutsideEngine *engine, const Board *board, SearchLimits limits,
                           SearchResult *result, Error *err)
{
    *result = (SearchResult){ 0 };
    if (!cell_set_any(legal_points(board)))
        return OUTSIDE_OK;

    if (limits.variety > 0) {
        limits.lines = VARIETY_LINES;
        OutsideStatus status = outside_analyse(engine, board, limits, result, err);
        if (status == OUTSIDE_OK && result->line_count > 0)
            draw_near_best(result, limits);
        if (status != OUTSIDE_NO_ANALYSIS)
            return status;
    }
    return name_the_engine(engine, ask_for_move(engine, board, limits, result, err), err);
}

int64_t outside_cpu_nanoseconds(const OutsideEngine *engine)
{
    return engine->dialogue.cpu_ns;
}

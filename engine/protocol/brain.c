#include "engine/protocol/brain.h"

#include <stdlib.h>

#include "engine/protocol/legal_points.h"
#include "engine/protocol/words.h"
#include "engine/search/whole_lines.h"

void brain_release(Brain *brain)
{
    searcher_destroy(brain->searcher);
    brain->searcher = NULL;
    brain->table_bytes = 0;
}

bool brain_read_param(Brain *brain, const char *text, bool *bad)
{
    for (int i = 0; i < SEARCH_PARAM_COUNT && i < BRAIN_MAX_PARAMS; i++) {
        const ParamSpec *spec = &SEARCH_PARAM_SPECS[i];
        if (!protocol_scan_keyword(&text, spec->name))
            continue;
        int64_t value = 0;
        *bad = !protocol_scan_integer(&text, &value) || *text || value < spec->min || value > spec->max;
        if (!*bad) {
            search_params_set(&brain->params, spec, (int)value);
            brain->param_is_set[i] = true;
            brain->remembers = false;
        }
        return true;
    }
    return false;
}

static void reset_searcher(Brain *brain, const Weights *weights)
{
    SearchParams params = weights->params;
    for (int i = 0; i < SEARCH_PARAM_COUNT && i < BRAIN_MAX_PARAMS; i++) {
        const ParamSpec *spec = &SEARCH_PARAM_SPECS[i];
        if (brain->param_is_set[i])
            search_params_set(&params, spec, search_params_get(&brain->params, spec));
    }
    searcher_reset(brain->searcher, weights, &params);
}

/* Within a game the table only grows, since a new one forgets what the earlier moves found. */
static bool prepare_searcher(Brain *brain, const Board *board, Error *err)
{
    SearchLimits limits = allowance_limits(&brain->allowance, board->moves.count, 0);
    size_t bytes = allowance_table_bytes(&brain->allowance, limits);
    bool fits = bytes <= brain->table_bytes && brain->table_bytes <= allowance_table_cap(&brain->allowance);
    if (brain->remembers && fits)
        return true;

    const Weights *weights = brain->host.weights(brain->host.context, board->game, err);
    if (!weights)
        return false;
    if (bytes != brain->table_bytes) {
        brain_release(brain);
        brain->searcher = searcher_create(weights, bytes);
        if (!brain->searcher)
            return error_set(err, "no memory for a hash table of %zu KiB: lower hash_size", bytes / 1024);
        brain->table_bytes = bytes;
    }
    reset_searcher(brain, weights);
    brain->remembers = true;
    return true;
}

static Cell nearest_centre(CellSet cells)
{
    Cell best = CELL_PASS;
    int best_distance = 2 * BOARD_SIZE;
    CELL_SET_FOR_EACH (cell, cells) {
        int distance = abs(cell_x(cell) - cell_x(CELL_CENTRE)) + abs(cell_y(cell) - cell_y(CELL_CENTRE));
        if (distance < best_distance) {
            best = cell;
            best_distance = distance;
        }
    }
    return best;
}

/* A damaged book must not lose the game: say so, and search. */
static Cell consult_book(const Brain *brain, const Board *board, const CellSet *choices,
                         const Commentary *commentary)
{
    Cell move = CELL_NONE;
    Error err;
    if (brain->host.book_move && !brain->host.book_move(brain->host.context, board, &move, &err)) {
        protocol_say(commentary->output, "MESSAGE playing without the book: %s", err.message);
        return CELL_NONE;
    }
    if (!cell_set_has(choices, move))
        return CELL_NONE;
    commentary_on_book_move(commentary, move);
    return move;
}

static Cell search(Brain *brain, Board *board, const CellSet *permitted, int lines, Commentary *commentary)
{
    SearchLimits limits =
        allowance_limits(&brain->allowance, board->moves.count, commentary_elapsed_ms(commentary));
    limits.stop = commentary->output->stop;
    limits.lines = lines;
    limits.permitted = permitted;
    limits.stop_early = lines == 0;
    limits.on_depth = commentary_on_depth;
    limits.context = commentary;

    SearchResult result = searcher_run_whole_lines(brain->searcher, board, limits);
    if (lines > 0 || commentary->detail > 0 ||
        !allowance_is_pressed(&brain->allowance, board->moves.count, commentary_elapsed_ms(commentary)))
        commentary_on_result(commentary, &result);
    return result.line_count > 0 ? result.lines[0].moves[0] : (Cell)CELL_NONE;
}

bool brain_choose(Brain *brain, Board *board, CellSet dead, int lines, Commentary *commentary, Cell *move,
                  Error *err)
{
    CellSet legal = legal_points(board);
    CellSet alive = cell_set_without(legal, dead);
    CellSet choices = cell_set_without(alive, brain->blocked);
    if (!cell_set_any(choices))
        choices = alive;

    *move = nearest_centre(choices);
    if (*move == CELL_PASS) {
        protocol_say(commentary->output, "MESSAGE no legal point is left, and managers allow no pass");
        *move = nearest_centre(cell_set_without(board_empty_cells(board), dead));
        return true;
    }
    if (board_outcome(board) != OUTCOME_UNFINISHED) {
        protocol_say(commentary->output, "MESSAGE the game is already over");
        return true;
    }

    Cell chosen = lines == 0 ? consult_book(brain, board, &choices, commentary) : (Cell)CELL_NONE;
    if (chosen == CELL_NONE && (lines > 0 || board->stone_count > 0)) {
        if (!prepare_searcher(brain, board, err))
            return false;
        bool restricted = cell_set_count(choices) < cell_set_count(legal);
        chosen = search(brain, board, restricted ? &choices : NULL, lines, commentary);
    }
    if (cell_set_has(&choices, chosen))
        *move = chosen;
    return true;
}

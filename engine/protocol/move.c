/* Chooses the engine's move for a manager. */
#include <stdlib.h>

#include "engine/protocol/legal_points.h"
#include "engine/protocol/state.h"

bool protocol_prepare_engine(ProtocolSession *session, Error *err)
{
    const Weights *weights = session->host.weights(session->host.context, session->board.game, err);
    if (!weights)
        return false;
    SearchParams params = manager_settings_params(&session->settings, weights->params);
    size_t bytes = manager_settings_table_bytes(&session->settings, session->board.moves.count);
    EngineSetup setup = { weights, &params, bytes, .threads = manager_settings_threads(&session->settings) };
    engine_set_position(session->engine, &session->board);
    return engine_configure(session->engine, setup, err) || error_context(err, "lower hash_size");
}

SearchLimits protocol_limits(const ProtocolSession *session)
{
    SearchLimits limits = time_manager_limits(&session->settings.time, session->board.moves.count,
                                              commentary_elapsed_ms(session));
    limits.stop = session->output.stop;
    return limits;
}

uint64_t protocol_nodes_at_hand(const ProtocolSession *session)
{
    SearchLimits limits = protocol_limits(session);
    return search_nodes_within(&limits, manager_settings_threads(&session->settings));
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
static Cell consult_book(const ProtocolSession *session, const CellSet *choices)
{
    Cell move = session->host.proof_move ? session->host.proof_move(session->host.context, &session->board)
                                         : (Cell)CELL_NONE;
    if (cell_set_has(choices, move)) {
        commentary_on_known_move(session, "proof", move);
        return move;
    }
    Error err;
    if (session->host.book_move && !session->host.book_move(session->host.context, &session->board,
                                                            protocol_nodes_at_hand(session), &move, &err)) {
        protocol_say(session, "MESSAGE playing without the book: %s", err.message);
        return CELL_NONE;
    }
    if (!cell_set_has(choices, move))
        return CELL_NONE;
    commentary_on_known_move(session, "book", move);
    return move;
}

static Cell search(ProtocolSession *session, const CellSet *permitted, int lines)
{
    const TimeManager *time = &session->settings.time;
    int ply = session->board.moves.count;
    SearchLimits limits = protocol_limits(session);
    limits.lines = lines;
    limits.permitted = permitted;
    limits.stop_early = lines == 0;
    const Analysis *result =
        engine_search(session->engine, (EngineRequest){ limits, commentary_on_depth, .context = session });

    /* c-gomoku-cli grants a late move its grace, but not one that follows a late MESSAGE. */
    if (lines > 0 || session->settings.show_detail > 0 ||
        !time_manager_is_pressed(time, ply, commentary_elapsed_ms(session)))
        commentary_on_result(session, result);
    return result->line_count > 0 ? result->lines[0].moves.cells[0] : (Cell)CELL_NONE;
}

bool protocol_choose_move(ProtocolSession *session, int lines, Cell *move, Error *err)
{
    const Board *board = &session->board;
    CellSet legal = legal_points(board);
    CellSet alive = cell_set_without(legal, session->dead);
    CellSet choices = cell_set_without(alive, session->blocked);
    if (!cell_set_any(choices))
        choices = alive;

    *move = nearest_centre(choices);
    if (*move == CELL_PASS) {
        protocol_say(session, "MESSAGE no legal point is left, and managers allow no pass");
        *move = nearest_centre(cell_set_without(board_empty_cells(board), session->dead));
        return true;
    }
    if (board_outcome(board) != OUTCOME_UNFINISHED) {
        protocol_say(session, "MESSAGE the game is already over");
        return true;
    }

    Cell chosen = lines == 0 ? consult_book(session, &choices) : (Cell)CELL_NONE;
    if (chosen == CELL_NONE && (lines > 0 || board->stone_count > 0)) {
        if (!protocol_prepare_engine(session, err))
            return false;
        bool restricted = cell_set_count(choices) < cell_set_count(legal);
        chosen = search(session, restricted ? &choices : NULL, lines);
    }
    if (cell_set_has(&choices, chosen))
        *move = chosen;
    return true;
}

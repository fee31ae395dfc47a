/* Yixin-Board's requests for an even position: YXBALANCEONE, YXBALANCETWO and the three steps of Swap2. */
#include "engine/notation/replay.h"
#include "engine/protocol/legal_points.h"
#include "engine/protocol/state.h"
#include "engine/protocol/words.h"
#include "engine/service/balance.h"

enum { SWAP2_FIRST_STONES = 3, SWAP2_ALL_STONES = 5 };

/* Plays the moves found. */
static bool balance(ProtocolSession *session, BalanceGoal goal, Error *err)
{
    Board *board = &session->board;
    CellSet permitted =
        cell_set_without(legal_points(board), cell_set_union(session->dead, session->blocked));
    EngineRequest request = { protocol_limits(session), commentary_on_depth, .context = session };
    request.limits.permitted = &permitted;
    Analysis found;
    if (!replay_check_unfinished(board, err) || !protocol_prepare_engine(session, err) ||
        !engine_balance(session->engine, board, goal, request, &found, err))
        return false;
    commentary_on_result(session, &found);
    for (int i = 0; i < goal.stones; i++)
        board_play(board, found.lines[0].moves.cells[i]);
    return true;
}

bool protocol_balance(ProtocolSession *session, const char *line, Error *err)
{
    int stones = protocol_scan_keyword(&line, "YXBALANCEONE") ? 1 : 2;
    int64_t score = 0;
    if (stones == 2 && !protocol_scan_keyword(&line, "YXBALANCETWO"))
        return error_set(err, "there are only YXBALANCEONE and YXBALANCETWO");
    protocol_scan_integer(&line, &score);
    if (score < -SCORE_ESTIMATE_MAX || score > SCORE_ESTIMATE_MAX)
        return error_set(err, "the score to aim for must lie within %d of zero", SCORE_ESTIMATE_MAX);
    if (!balance(session, (BalanceGoal){ stones, (int)score }, err))
        return false;
    const Board *board = &session->board;
    protocol_say(session, "%s%s%s", protocol_point_text(board_recent_move(board, stones)).text,
                 stones > 1 ? " " : "",
                 stones > 1 ? protocol_point_text(board_recent_move(board, 1)).text : "");
    return true;
}

static bool lay_out_three(ProtocolSession *session, Error *err)
{
    static const char *const NAMES[SWAP2_FIRST_STONES] = { "SWAP2 MOVE1", "SWAP2 MOVE2", "SWAP2 MOVE3" };
    board_setup(&session->board, session->board.game, (const Cell[]){ CELL_CENTRE }, 1);
    if (!balance(session, (BalanceGoal){ .stones = 2 }, err))
        return false;
    for (int i = 0; i < SWAP2_FIRST_STONES; i++)
        protocol_say_stone(session, NAMES[i], session->board.moves.cells[i]);
    return true;
}

/* White is to move, and to swap is to take Black. */
static bool choose_colour(ProtocolSession *session, const char *name, int stones, Error *err)
{
    if (session->board.moves.count != stones)
        return error_set(err, "this step of Swap2 needs %d stones, not %d", stones,
                         session->board.moves.count);
    if (!protocol_prepare_engine(session, err))
        return false;
    const Analysis *found =
        engine_search(session->engine,
                      (EngineRequest){ protocol_limits(session), commentary_on_depth, .context = session });
    commentary_on_result(session, found);
    protocol_say(session, "MESSAGE SWAP2 %s %s", name, found->lines[0].score < 0 ? "YES" : "NO");
    return true;
}

bool protocol_swap2_step(ProtocolSession *session, const char *line, Error *err)
{
    if (protocol_scan_keyword(&line, "YXSWAP2STEP1"))
        return lay_out_three(session, err);
    if (protocol_scan_keyword(&line, "YXSWAP2STEP2"))
        return choose_colour(session, "SWAP1", SWAP2_FIRST_STONES, err);
    if (protocol_scan_keyword(&line, "YXSWAP2STEP3"))
        return choose_colour(session, "SWAP2", SWAP2_ALL_STONES, err);
    return error_set(err, "Swap2 has the steps 1 to 3");
}

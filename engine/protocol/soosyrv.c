/* Yixin-Board's six steps of a Soosyrv-8 opening. The host's book decides each if it can, else a search. */
#include <string.h>

#include "base/array.h"
#include "engine/notation/openings.h"
#include "engine/protocol/state.h"
#include "engine/protocol/words.h"
#include "engine/service/fifth_moves.h"

enum { MOST_OFFERS = 8 };

/* Close to even, and with many playable fourth moves. */
static const char OPENING_WITHOUT_A_BOOK[] = "D11";

typedef struct {
    ProtocolSession *session;
    int n; /* declared, or the number on offer; else 0 */
    Cell offers[MOST_OFFERS];
    OpeningAdvice advice;
} Step;

/* The board checks few of the rule's demands, and a position that breaks them is left to the search. */
static bool follow_rule(const Step *step, StepKind kind, OpeningSequence *sequence)
{
    const MoveList *moves = &step->session->board.moves;
    OpeningRule rule;
    if (!opening_rule_parse("soosyrv-8", GAME_RENJU, &rule, NULL))
        return false;
    *sequence = opening_sequence_start(&rule);
    for (int i = 0; i < moves->count; i++)
        if (!opening_sequence_place(sequence, moves->cells[i], NULL))
            return false;
    return (!step->n || opening_sequence_declare(sequence, step->n, NULL)) &&
           (kind != STEP_PICK || opening_sequence_offer(sequence, step->offers, step->n, NULL)) &&
           opening_sequence_skip_to(sequence, kind, NULL);
}

static bool book_decides(Step *step, StepKind kind)
{
    const ProtocolSession *session = step->session;
    OpeningSequence sequence;
    Error err;
    step->advice = (OpeningAdvice){ 0 };
    if (!session->host.book_advice || session->board.game != GAME_RENJU ||
        !follow_rule(step, kind, &sequence))
        return false;
    /* Before the fourth move a search cannot weigh the rule, however long it is. */
    uint64_t nodes = session->board.moves.count > OPENING_PLIES ? protocol_nodes_at_hand(session) : 0;
    if (!session->host.book_advice(session->host.context, &sequence, nodes, &step->advice, &err))
        protocol_say(session, "MESSAGE playing without the book: %s", err.message);
    return step->advice.known;
}

static SearchLimits begin_search(const Step *step)
{
    protocol_say(step->session, "MESSAGE not in the book: searching");
    return protocol_limits(step->session);
}

static void lay_out_opening(Step *step)
{
    static const char *const NAMES[OPENING_PLIES] = { "SOOSORV MOVE1", "SOOSORV MOVE2", "SOOSORV MOVE3" };
    Board *board = &step->session->board;
    while (board->moves.count < OPENING_PLIES && book_decides(step, STEP_PLACE))
        board_play(board, step->advice.moves[0]);
    if (board->moves.count < OPENING_PLIES)
        board_setup(board, board->game, opening_find(OPENING_WITHOUT_A_BOOK)->cells, OPENING_PLIES);
    for (int i = 0; i < OPENING_PLIES; i++)
        protocol_say_stone(step->session, NAMES[i], board->moves.cells[i]);
}

/* Whoever leaves the fourth move to the opponent then chooses a colour, and so cannot be worse off. */
static void decide_first_swap(Step *step)
{
    bool swaps = !book_decides(step, STEP_SWAP) || step->advice.swaps;
    protocol_say(step->session, "MESSAGE SOOSORV SWAP1 %s", swaps ? "YES" : "NO");
}

static void declare(Step *step)
{
    ProtocolSession *session = step->session;
    Declaration chosen = { 0 };
    if (book_decides(step, STEP_PLACE)) {
        chosen.fourth = step->advice.moves[0];
        board_play(&session->board, chosen.fourth);
        chosen.count = book_decides(step, STEP_DECLARE) ? step->advice.n : 0;
        board_undo(&session->board);
    }
    if (!chosen.count)
        chosen = fifth_moves_declare(session->engine, &session->board, MOST_OFFERS, begin_search(step));
    board_play(&session->board, chosen.fourth);
    protocol_say(session, "MESSAGE SOOSORV MOVE4 %d %d %d", cell_x(chosen.fourth),
                 protocol_row(chosen.fourth), chosen.count);
}

static const Analysis *search_offers(const Step *step)
{
    ProtocolSession *session = step->session;
    const Analysis *offers = fifth_moves_offer(session->engine, &session->board, step->n, begin_search(step));
    commentary_on_result(session, offers);
    return offers;
}

static void decide_second_swap(Step *step)
{
    bool swaps = book_decides(step, STEP_SWAP) ? step->advice.swaps
                                               : search_offers(step)->lines[step->n - 1].score < 0;
    protocol_say(step->session, "MESSAGE SOOSORV SWAP2 %s", swaps ? "YES" : "NO");
}

static void offer(Step *step)
{
    const Analysis *found = book_decides(step, STEP_OFFER) ? NULL : search_offers(step);
    protocol_say(step->session, "MESSAGE SOOSORV MOVE5 REFRESH");
    for (int i = 0; i < step->n; i++)
        protocol_say_stone(step->session, "SOOSORV MOVE5",
                           found ? found->lines[i].moves.cells[0] : step->advice.moves[i]);
    protocol_say(step->session, "MESSAGE SOOSORV MOVE5 DONE");
}

static void keep(Step *step)
{
    ProtocolSession *session = step->session;
    CellSet offers = { 0 };
    for (int i = 0; i < step->n; i++)
        cell_set_add(&offers, step->offers[i]);
    Cell kept = step->offers[0];
    if (step->n > 1)
        kept = book_decides(step, STEP_PICK)
                   ? step->advice.moves[0]
                   : fifth_moves_keep(session->engine, &session->board, offers, begin_search(step));
    board_play(&session->board, kept);
    protocol_say_stone(step->session, "SOOSORV MOVE5C", kept);
}

typedef enum { N_NONE, N_DECLARED, N_LISTED /* the offers follow the stones */ } NumberSource;

static const struct {
    const char *name;
    int stones;
    NumberSource n;
    void (*answer)(Step *step);
} STEPS[] = {
    { "YXSOOSORVSTEP1", 0, N_NONE, lay_out_opening },
    { "YXSOOSORVSTEP2", OPENING_PLIES, N_NONE, decide_first_swap },
    { "YXSOOSORVSTEP3", OPENING_PLIES, N_NONE, declare },
    { "YXSOOSORVSTEP4", FIFTH_PLY, N_DECLARED, decide_second_swap },
    { "YXSOOSORVSTEP5", FIFTH_PLY, N_DECLARED, offer },
    { "YXSOOSORVSTEP6", FIFTH_PLY, N_LISTED, keep },
};

bool protocol_soosyrv_step(ProtocolSession *session, const char *line, Error *err)
{
    size_t i = 0;
    while (i < COUNT_OF(STEPS) && !protocol_scan_keyword(&line, STEPS[i].name))
        i++;
    if (i == COUNT_OF(STEPS))
        return error_set(err, "Soosyrv has the steps 1 to %zu", COUNT_OF(STEPS));

    const StoneList *points = &session->list;
    int64_t n = STEPS[i].n == N_LISTED ? points->count - STEPS[i].stones : 0;
    if (STEPS[i].n == N_DECLARED)
        protocol_scan_integer(&line, &n);
    if (STEPS[i].n != N_NONE && (n < 1 || n > MOST_OFFERS))
        return error_set(err, "%s needs 1 to %d fifth moves", STEPS[i].name, MOST_OFFERS);
    if (STEPS[i].n != N_LISTED && points->count != STEPS[i].stones)
        return error_set(err, "%s needs %d stones, not %d", STEPS[i].name, STEPS[i].stones, points->count);

    if (memchr(points->cells, CELL_PASS, (size_t)points->count))
        return error_set(err, "an opening has no pass");

    Step step = { session, .n = (int)n };
    memcpy(step.offers, points->cells + STEPS[i].stones, sizeof step.offers);
    board_setup(&session->board, session->board.game, points->cells, STEPS[i].stones);
    session->dead = (CellSet){ 0 };
    if (!protocol_prepare_engine(session, err))
        return false;
    STEPS[i].answer(&step);
    return true;
}

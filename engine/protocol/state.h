/* The state that the parts of a protocol session share. Private to this folder. */
#ifndef TENGEN_ENGINE_PROTOCOL_STATE_H
#define TENGEN_ENGINE_PROTOCOL_STATE_H

#include "engine/protocol/session.h"
#include "engine/protocol/settings.h"
#include "engine/protocol/stones.h"
#include "engine/service/engine.h"

/* What the lines after a command are. */
typedef enum {
    EXPECT_COMMAND,
    EXPECT_STONES,
    EXPECT_STONES_THEN_MOVE,
    EXPECT_BLOCKS,
    EXPECT_UNBLOCKS,
    EXPECT_IGNORED_POINTS,
    EXPECT_IGNORED_PATH,
} Expectation;

struct ProtocolSession {
    ProtocolHost host;
    ProtocolOutput output;
    ManagerSettings settings;
    Engine *engine;
    Board board;
    CellSet dead, blocked;
    int64_t rule;
    bool started;
    bool under_yixin_board;
    double asked_at; /* by clock_wall(): when the line came, or when the move before it was given */
    Expectation expectation;
    StoneList stones;
    Error list_error; /* the first in the list being read, or empty */
    Error complaint;  /* about an INFO line, held for the next move request, or empty */
};

void protocol_say(const ProtocolSession *session, const char *format, ...) PRINTF_LIKE(2, 3);

/* From the book, or by a search. `lines` is 0 for a move in a game, or the number of lines to analyse.
 * `*move` is legal and not dead; failing that a forbidden point, and failing that CELL_PASS. */
bool protocol_choose_move(ProtocolSession *session, int lines, Cell *move, Error *err);

int64_t commentary_elapsed_ms(const ProtocolSession *session);

/* An EngineRequest.on_depth, with the session as its context. Silent unless detail was asked for. */
void commentary_on_depth(void *context, const Analysis *so_far);
void commentary_on_result(const ProtocolSession *session, const Analysis *result);
void commentary_on_book_move(const ProtocolSession *session, Cell move);

#endif

/* The state that the parts of a protocol session share. Private to this folder. */
#ifndef TENGEN_ENGINE_PROTOCOL_STATE_H
#define TENGEN_ENGINE_PROTOCOL_STATE_H

#include "engine/protocol/session.h"
#include "engine/protocol/settings.h"
#include "engine/protocol/stones.h"
#include "engine/protocol/vocabulary.h"
#include "engine/service/engine.h"

enum { COMMAND_KEPT = 64 };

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
    double asked_at;   /* by clock_wall(): when the line came, or when the move before it was given */
    Follows free_text; /* see protocol_is_free_text() */
    Follows follows;   /* what the lines now coming are */
    char command[COMMAND_KEPT]; /* the start of the line that they belong to */
    StoneList list;
    Error list_error; /* the first in the list being read, or empty */
    Error complaint;  /* about an INFO line, held for the next move request, or empty */
};

void protocol_say(const ProtocolSession *session, const char *format, ...) PRINTF_LIKE(2, 3);

/* Readies the engine for the session's board and settings. */
bool protocol_prepare_engine(ProtocolSession *session, Error *err);
SearchLimits protocol_limits(const ProtocolSession *session);
uint64_t protocol_nodes_at_hand(const ProtocolSession *session);

/* Each answers its command, `line`. A Soosyrv step's points are in the session's list. */
bool protocol_balance(ProtocolSession *session, const char *line, Error *err);
bool protocol_swap2_step(ProtocolSession *session, const char *line, Error *err);
bool protocol_soosyrv_step(ProtocolSession *session, const char *line, Error *err);

/* A stone in the form that opening steps use: "MESSAGE SWAP2 MOVE1 7 7". */
void protocol_say_stone(const ProtocolSession *session, const char *what, Cell cell);

/* From the book, or by a search. `lines` is 0 for a move in a game, or the number of lines to analyse.
 * `*move` is legal and not dead; failing that a forbidden point, and failing that CELL_PASS. */
bool protocol_choose_move(ProtocolSession *session, int lines, Cell *move, Error *err);

int64_t commentary_elapsed_ms(const ProtocolSession *session);

/* An EngineRequest.on_depth, with the session as its context. Silent unless detail was asked for. */
void commentary_on_depth(void *context, const Analysis *so_far);
void commentary_on_result(const ProtocolSession *session, const Analysis *result);
void commentary_on_known_move(const ProtocolSession *session, const char *source, Cell move);

#endif

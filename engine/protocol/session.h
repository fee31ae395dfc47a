/* The engine's end of the Gomocup protocol, with Yixin's extensions: lines in, lines out. */
#ifndef TENGEN_ENGINE_PROTOCOL_SESSION_H
#define TENGEN_ENGINE_PROTOCOL_SESSION_H

#include <stdio.h>

#include "engine/opening_rules/sequence.h"
#include "engine/search/search.h"

typedef struct ProtocolSession ProtocolSession;

/* Where replies go, and how a search is ended early. */
typedef struct {
    void (*write_line)(void *context, const char *line); /* without its line end */
    void *context;
    const atomic_bool *stop; /* may be NULL */
} ProtocolOutput;

/* What a book says to the next step of an opening. */
typedef struct {
    bool known;
    bool swaps;
    int n;                       /* to declare */
    Cell moves[RULE_MAX_OFFERS]; /* the one to play or keep, or those to offer */
} OpeningAdvice;

/* The session opens no files itself. */
typedef struct {
    GameKind game; /* until the manager names a rule */
    void *context;

    /* Borrowed until the next call of this or set_option(). NULL on failure. */
    const Weights *(*weights)(void *context, GameKind game, Error *err);

    /* Optional. Offered each INFO key that the session does not know; one that it ignores is no error.
     * Sets `*changed` if the weights may now be others. */
    bool (*set_option)(void *context, const char *key_and_value, bool *changed, Error *err);

    /* Optional. Sets `*move` to CELL_NONE when the book has none, or a search of `nodes` would know more. */
    bool (*book_move)(void *context, const Board *board, uint64_t nodes, Cell *move, Error *err);

    /* Optional. A move that is proved to win, or CELL_NONE. */
    Cell (*proof_move)(void *context, const Board *board);

    /* Optional. Leaves `advice` as it is when the book cannot say, or `nodes` would say more. */
    bool (*book_advice)(void *context, const OpeningSequence *sequence, uint64_t nodes, OpeningAdvice *advice,
                        Error *err);
} ProtocolHost;

ProtocolSession *protocol_session_create(ProtocolHost host, ProtocolOutput output);
void protocol_session_destroy(ProtocolSession *session);

/* Obeys any line, searching if it asks for a move. False after END. `received` is when the line
 * arrived, by clock_wall(): the manager's clock has run since then. */
bool protocol_session_read_line(ProtocolSession *session, const char *line, double received);

/* Runs a session until END or the end of the input. A second thread reads while the search runs, so that
 * YXSTOP and END take effect at once and no other command is lost. */
bool protocol_serve(ProtocolHost host, int input, FILE *output, Error *err);

#endif

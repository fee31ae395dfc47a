/* What a protocol session needs from the program around it. */
#ifndef TENGEN_ENGINE_PROTOCOL_HOST_H
#define TENGEN_ENGINE_PROTOCOL_HOST_H

#include "engine/search/search.h"

/* Where replies go, and how a search is ended early. */
typedef struct {
    void (*write_line)(void *context, const char *line); /* without its line end */
    void *context;
    const atomic_bool *stop; /* may be NULL */
} ProtocolOutput;

/* The session opens no files itself. */
typedef struct {
    GameKind game; /* until the manager names a rule */
    void *context;

    /* Borrowed until the next call of this or set_option(). NULL on failure. */
    const Weights *(*weights)(void *context, GameKind game, Error *err);

    /* Optional. Offered each INFO key that the session does not know; one that it ignores is no error.
     * Sets `*changed` if the weights may now be others. */
    bool (*set_option)(void *context, const char *key_and_value, bool *changed, Error *err);

    /* Optional. Sets `*move` to CELL_NONE when the book has none. */
    bool (*book_move)(void *context, const Board *board, Cell *move, Error *err);
} ProtocolHost;

void protocol_say(const ProtocolOutput *output, const char *format, ...) PRINTF_LIKE(2, 3);

#endif

/* What the engine says about its search: MESSAGE lines for people, and Yixin-Board's INFO blocks. */
#ifndef TENGEN_ENGINE_PROTOCOL_COMMENTARY_H
#define TENGEN_ENGINE_PROTOCOL_COMMENTARY_H

#include "engine/protocol/host.h"

typedef struct {
    const ProtocolOutput *output;
    double started;  /* by clock_wall() */
    int64_t detail;  /* show_detail */
    bool transposed; /* the manager sends the row first, so moves named in text must be turned back */
} Commentary;

int64_t commentary_elapsed_ms(const Commentary *commentary);

/* A SearchLimits.on_depth, with a Commentary as its context. Silent unless detail was asked for. */
void commentary_on_depth(void *context, const SearchResult *so_far);

void commentary_on_result(const Commentary *commentary, const SearchResult *result);
void commentary_on_book_move(const Commentary *commentary, Cell move);

#endif

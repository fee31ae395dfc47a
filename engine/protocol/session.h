/* The engine's end of the Gomocup protocol, with Yixin's extensions: lines in, lines out.
 * A Session knows nothing of descriptors or threads; serve.h adds those. */
#ifndef TENGEN_ENGINE_PROTOCOL_SESSION_H
#define TENGEN_ENGINE_PROTOCOL_SESSION_H

#include "engine/protocol/host.h"

typedef struct Session Session;

/* Returns NULL when out of memory. */
Session *session_create(ProtocolHost host, ProtocolOutput output);
void session_destroy(Session *session); /* accepts NULL */

/* Obeys any line, searching if it asks for a move. False after END. `received` is when the line
 * arrived, by clock_wall(): the manager's clock has run since then. */
bool session_read_line(Session *session, const char *line, double received);

#endif

/* Runs a protocol session on a descriptor and a stream. A second thread reads while the search runs,
 * so that YXSTOP and END take effect at once and no other command is lost. */
#ifndef TENGEN_ENGINE_PROTOCOL_SERVE_H
#define TENGEN_ENGINE_PROTOCOL_SERVE_H

#include <stdio.h>

#include "engine/protocol/host.h"

/* Returns after END, or at the end of the input. */
bool protocol_serve(ProtocolHost host, int input, FILE *output, Error *err);

#endif

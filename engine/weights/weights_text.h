/* Weights as text that can be edited and read back. After the line `tengen-weights 1`, each line is a
 * keyword and its values: `game`, `origin`, `param NAME N`, `pattern PICTURE N...`, or a head section's name,
 * a row number and that row. `//` starts a comment. */
#ifndef TENGEN_ENGINE_WEIGHTS_WEIGHTS_TEXT_H
#define TENGEN_ENGINE_WEIGHTS_WEIGHTS_TEXT_H

#include "base/buffer.h"
#include "engine/weights/weights.h"

void weights_text_write(const Weights *weights, Buffer *out);

/* Fills zero `weights` from the bytes of a file. Every row of the network must be there, once. */
bool weights_text_read(const char *origin, const void *data, size_t size, Weights *weights, Error *err);

#endif

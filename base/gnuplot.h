/* Charts. Put data in the script as datablocks ($name << END), and let it draw to standard output. */
#ifndef TENGEN_BASE_GNUPLOT_H
#define TENGEN_BASE_GNUPLOT_H

#include "base/buffer.h"

bool gnuplot_is_installed(void);

/* Appends what the script draws to `image`. On failure the message has gnuplot's complaint. */
bool gnuplot_run(const Buffer *script, Buffer *image, Error *err);

#endif

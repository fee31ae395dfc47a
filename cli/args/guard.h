/* The one place that decides, before a command runs, whether its outputs may replace what is there.
 *
 *  - No output replaces an input, except that a book may update a book, and weights weights.
 *  - No output replaces a part of a run, or a book or weights unless it is one too.
 *  - In a folder that is read as games, no output replaces a file that would be read.
 *  - A folder that is not the command's own yet keeps the files that it has.
 *  - One command at a time updates a file in its place. */
#ifndef TENGEN_CLI_ARGS_GUARD_H
#define TENGEN_CLI_ARGS_GUARD_H

#include "cli/args/parser.h"

/* Also sweeps away what killed commands left beside the outputs. A lock is held until the program ends. */
bool guard_outputs(const OptionList *options, const void *arguments, Invocation *call, Error *err);

#endif

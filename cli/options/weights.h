/* The --weights option: `{ OPTION_WEIGHTS(Arguments, weights) }` stores a name for weights_open(). */
#ifndef TENGEN_CLI_OPTIONS_WEIGHTS_H
#define TENGEN_CLI_OPTIONS_WEIGHTS_H

#include "cli/args/command.h"

#define OPTION_WEIGHTS(Struct, field)                                                                        \
    OPTION_PATH("--weights", Struct, field),                                                                 \
        .value = "WEIGHTS", .help = "a weights file or 'zero', in place of the built-in weights"

#endif

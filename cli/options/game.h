/* The --game option: `{ OPTION_GAME(Arguments, game) }` stores a GameKind in an int. */
#ifndef TENGEN_CLI_OPTIONS_GAME_H
#define TENGEN_CLI_OPTIONS_GAME_H

#include "cli/args/command.h"
#include "engine/rules/cell.h"

extern const char *const GAME_CHOICES[GAME_KINDS + 1];

#define OPTION_GAME(Struct, field)                                                                           \
    OPTION_CHOICE("--game", Struct, field, GAME_CHOICES), .preset = "renju", .value = "GAME",                \
                                                          .help = "the rules"

#endif

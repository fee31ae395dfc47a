/* The --rule option. */
#ifndef TENGEN_CLI_OPTIONS_RULE_H
#define TENGEN_CLI_OPTIONS_RULE_H

#include "cli/args/command.h"
#include "engine/opening_rules/rule.h"

extern const char *const RULE_NAMES[];

#define OPTION_RULE(Struct, field)                                                                           \
    OPTION_TEXT("--rule", Struct, field),                                                                    \
        .value = "R", .choices = RULE_NAMES,                                                                 \
        .help = "the opening rule (see tengen rules); rif unless the game is freestyle"

/* opening_rule_parse(), with a failure counted as wrong usage. */
bool rule_argument(const char *name, GameKind game, OpeningRule *rule, Invocation *call, Error *err);

#endif

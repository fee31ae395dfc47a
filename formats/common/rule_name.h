/* The game that a file's own words name. */
#ifndef TENGEN_FORMATS_COMMON_RULE_NAME_H
#define TENGEN_FORMATS_COMMON_RULE_NAME_H

#include "formats/common/line.h"

typedef enum { RULE_UNNAMED, RULE_PLAYED, RULE_REFUSED } RuleVerdict;

/* For text that may or may not name a rule, such as a league's name. Sets `game` if played, `err` if refused.
 */
RuleVerdict rule_name_find(const char *text, const SourceOptions *options, GameKind *game, Error *err);

/* For a field that is meant to. One that Tengen does not know is refused, unless the user named the game. */
bool rule_name_read(const char *text, const SourceOptions *options, GameKind *game, Error *err);

#endif

#include "cli/options/rule.h"

const char *const RULE_NAMES[] = { "free",       "opening-swap",   "alternate-swap", "swap",
                                   "rif",        "yamaguchi",      "yamaguchi-52",   "yamaguchi-7x7",
                                   "tarannikov", "taraguchi-10",   "soosyrv-8",      "jonsson",
                                   "sakata",     "freestyle-swap", "none",           NULL };

bool rule_argument(const char *name, GameKind game, OpeningRule *rule, Invocation *call, Error *err)
{
    return opening_rule_parse(name, game, rule, err) || usage_error(call, err, "%s", err->message);
}

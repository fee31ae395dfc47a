/* A match's result, for people and for scripts. */
#ifndef TENGEN_EVAL_TUNING_MATCH_SUMMARY_H
#define TENGEN_EVAL_TUNING_MATCH_SUMMARY_H

#include "base/buffer.h"
#include "base/format.h"
#include "eval-tuning/match/match.h"

void match_write_text(const Match *match, Buffer *out);

/* A new object, or NULL when out of memory. */
json_t *match_json(const Match *match);

/* "+12.5", or "+inf" and "-inf". */
ShortText format_elo(double elo);

#endif

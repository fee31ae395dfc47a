/* Advice in words and as JSON. */
#ifndef TENGEN_BOOK_STUDY_ADVICE_TEXT_H
#define TENGEN_BOOK_STUDY_ADVICE_TEXT_H

#include "base/format.h"
#include "base/json.h"
#include "book/study/advice.h"

/* These two may follow the sequence that was asked about: "swap", "play i10", "offer g8 i9". */
ShortText choice_text(const Choice *choice);
void advice_write_verdict(Buffer *out, const Advice *advice);

/* "Swap: you would score 57%, against 43% if you stay." There must be a choice. */
void advice_write_sentence(Buffer *out, const Advice *advice);

json_t *advice_json(const Advice *advice, const OpeningRule *rule, bool searched);

#endif

/* Prints advice, for a player or as JSON. */
#ifndef TENGEN_CLI_OUTPUT_ADVICE_H
#define TENGEN_CLI_OUTPUT_ADVICE_H

#include "book/study/advice.h"

typedef struct {
    bool searched;
    const char *words;
} AdviceSource;

bool advice_print(const Advice *advice, const OpeningSequence *sequence, const AdviceSource *source,
                  bool json, Error *err);

#endif

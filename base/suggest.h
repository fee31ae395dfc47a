/* Finds the name that was probably meant: start from `Suggestion s = { .typed = word };`, offer every name,
 * then read `best`, which stays NULL if none is close. */
#ifndef TENGEN_BASE_SUGGEST_H
#define TENGEN_BASE_SUGGEST_H

#include <stddef.h>

typedef struct {
    const char *typed;
    const char *best; /* borrowed */
    size_t distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *name);

#endif

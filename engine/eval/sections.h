/* The network as named runs of numbers, in the order that files hold them. */
#ifndef TENGEN_ENGINE_EVAL_SECTIONS_H
#define TENGEN_ENGINE_EVAL_SECTIONS_H

#include "engine/eval/network.h"

typedef struct {
    const char *name;
    size_t offset; /* in bytes, within a Network */
    int rows, columns;
    int max; /* magnitude */
} Section;

enum { SECTION_PATTERNS = 0, SECTION_COUNT = 15 };

extern const Section SECTIONS[SECTION_COUNT];

static inline int section_size(const Section *section)
{
    return section->rows * section->columns;
}

static inline int16_t *section_numbers(const Section *section, Network *network)
{
    return (int16_t *)((char *)network + section->offset);
}

static inline const int16_t *section_view(const Section *section, const Network *network)
{
    return (const int16_t *)((const char *)network + section->offset);
}

#endif

/* A network's numbers, as named sections in the order that files hold them.
 * flat.h says what they mean in a small network, and spatial.h in the larger ones. */
#ifndef TENGEN_ENGINE_EVAL_NETWORK_H
#define TENGEN_ENGINE_EVAL_NETWORK_H

#include <stddef.h>

#include "engine/rules/shape_tables.h"

/* Files store these numbers. */
typedef enum { NETWORK_SMALL, NETWORK_MEDIUM, NETWORK_LARGE, NETWORK_SIZES } NetworkSize;

extern const char *const NETWORK_SIZE_NAMES[NETWORK_SIZES + 1]; /* ends with NULL */

/* The side to move has a head of its own. A matrix is followed by its biases. */
typedef enum {
    HEAD_REGION,
    HEAD_REGION_BIAS,
    HEAD_HIDDEN,
    HEAD_HIDDEN_BIAS,
    HEAD_SECOND,
    HEAD_SECOND_BIAS,
    HEAD_VALUE,
    HEAD_VALUE_BIAS,
    HEAD_POLICY,
    HEAD_POLICY_BIAS,
    HEAD_RECENT, /* policy, by the cell's offset from each of the last moves */
    HEAD_SECTIONS,
} HeadSection;

enum {
    /* A row for each pattern around an empty point, a Black stone and a White one. They lie end to end. */
    SECTION_PATTERNS,
    SECTION_BLACK_STONES,
    SECTION_WHITE_STONES,
    SECTION_POINT_BIAS,
    SECTION_CONVOLUTION,
    SECTION_HEADS, /* Black's, then White's */
    SECTION_COUNT = SECTION_HEADS + 2 * HEAD_SECTIONS,
};

enum {
    PATTERN_SECTIONS = SECTION_POINT_BIAS,
    RECENT_MOVES = 2,
    SECTION_ALIGNMENT = 32, /* in numbers */
    POLICY_FRACTION_BITS = 6,
    POLICY_BIT = 1 << POLICY_FRACTION_BITS, /* the difference of logits that doubles a move's odds */
};

typedef struct {
    const char *name;  /* a head's lacks its colour */
    int rows, columns; /* none if this size of network lacks the section */
    int bits, max;     /* after the point; the largest magnitude */
    /* A matrix with a row for each input. It lies as [row / 2][column][row % 2], for a multiply-add. */
    bool paired;
    int lane_rows, lane_columns; /* so many of the first ones stand for a pattern's lanes */
    size_t offset;               /* in numbers */
} Section;

typedef struct {
    NetworkSize size;
    Section sections[SECTION_COUNT];
    size_t count; /* of numbers, with the padding between sections */
} NetworkLayout;

typedef struct {
    NetworkLayout layout;
    int16_t *sections[SECTION_COUNT];
    _Alignas(64) int16_t numbers[];
} Network;

NetworkLayout network_layout(NetworkSize size);

/* Both return NULL when out of memory. Release the result with free(). */
Network *network_create_zero(NetworkSize size);
Network *network_copy(const Network *network);

static inline int section_size(const Section *section)
{
    return section->rows * section->columns;
}

static inline int head_section(Colour side, HeadSection section)
{
    return SECTION_HEADS + (int)side * HEAD_SECTIONS + (int)section;
}

/* Indexed by HeadSection. */
typedef int16_t *const *Head;

static inline Head network_head(const Network *network, Colour side)
{
    return &network->sections[head_section(side, HEAD_REGION)];
}

#endif

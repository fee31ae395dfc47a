#include "engine/eval/sections.h"

#define HEAD_SECTION(colour, side, field, rows, columns, max)                                                \
    {                                                                                                        \
#colour "_" #field, offsetof(Network, heads[side].field), rows, columns, max                         \
    }

#define HEAD_SECTIONS(colour, side)                                                                          \
    HEAD_SECTION(colour, side, hidden, LANES / 2, 2 * HIDDEN, HEAD_WEIGHT_MAX),                              \
        HEAD_SECTION(colour, side, hidden_bias, 1, HIDDEN, INT16_MAX),                                       \
        HEAD_SECTION(colour, side, value, 1, HIDDEN, HEAD_WEIGHT_MAX),                                       \
        HEAD_SECTION(colour, side, value_bias, 1, 1, INT16_MAX),                                             \
        HEAD_SECTION(colour, side, policy, HIDDEN / 2, 2 * LANES, HEAD_WEIGHT_MAX),                          \
        HEAD_SECTION(colour, side, policy_bias, 1, LANES, INT16_MAX),                                        \
        HEAD_SECTION(colour, side, recent, RECENT_MOVES, OFFSET_KINDS, INT16_MAX)

const Section SECTIONS[SECTION_COUNT] = {
    { "patterns", offsetof(Network, patterns), PATTERN_COUNT, LANES, PATTERN_WEIGHT_MAX },
    HEAD_SECTIONS(black, BLACK),
    HEAD_SECTIONS(white, WHITE),
};

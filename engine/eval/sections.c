#include "engine/eval/sections.h"

#define HEAD_SECTION(prefix, side, field, rows, columns, max)                                                \
    {                                                                                                        \
        prefix #field, offsetof(Network, heads[side].field), rows, columns, max                              \
    }

#define HEAD_SECTIONS(prefix, side)                                                                          \
    HEAD_SECTION(prefix, side, hidden, LANES / 2, 2 * HIDDEN, HEAD_WEIGHT_MAX),                              \
        HEAD_SECTION(prefix, side, hidden_bias, 1, HIDDEN, INT16_MAX),                                       \
        HEAD_SECTION(prefix, side, value, 1, HIDDEN, HEAD_WEIGHT_MAX),                                       \
        HEAD_SECTION(prefix, side, value_bias, 1, 1, INT16_MAX),                                             \
        HEAD_SECTION(prefix, side, policy, HIDDEN / 2, 2 * LANES, HEAD_WEIGHT_MAX),                          \
        HEAD_SECTION(prefix, side, policy_bias, 1, LANES, INT16_MAX),                                        \
        HEAD_SECTION(prefix, side, recent, RECENT_MOVES, OFFSET_KINDS, INT16_MAX)

const Section SECTIONS[SECTION_COUNT] = {
    { "patterns", offsetof(Network, patterns), PATTERN_COUNT, LANES, PATTERN_WEIGHT_MAX },
    HEAD_SECTIONS("black_", BLACK),
    HEAD_SECTIONS("white_", WHITE),
};

#include "engine/eval/network.h"

#include <stdlib.h>
#include <string.h>

#include "base/pages.h"
#include "engine/eval/flat.h"
#include "engine/eval/spatial.h"

const char *const NETWORK_SIZE_NAMES[] = { "small", "medium", "large", NULL };

static Section matrix(const char *name, int inputs, int outputs, int bits, int max)
{
    return (Section){ name, inputs, outputs, bits, max, .paired = true };
}

static Section biases(const char *name, int count, int bits)
{
    return (Section){ name, 1, count, bits, .max = INT16_MAX };
}

static void describe_flat(Section *sections, Section *head)
{
    sections[SECTION_PATTERNS] =
        (Section){ "patterns", PATTERN_COUNT, LANES, CELL_BITS, .max = PATTERN_WEIGHT_MAX };
    head[HEAD_HIDDEN] = matrix("hidden", LANES, HIDDEN, HEAD_WEIGHT_BITS, HEAD_WEIGHT_MAX);
    head[HEAD_HIDDEN_BIAS] = biases("hidden_bias", HIDDEN, HIDDEN_BITS);
    head[HEAD_VALUE] = (Section){ "value", 1, HIDDEN, HEAD_WEIGHT_BITS, .max = HEAD_WEIGHT_MAX };
    head[HEAD_VALUE_BIAS] = biases("value_bias", 1, HIDDEN_BITS);
    head[HEAD_POLICY] = matrix("policy", HIDDEN, LANES, HEAD_WEIGHT_BITS, HEAD_WEIGHT_MAX);
    head[HEAD_POLICY_BIAS] = biases("policy_bias", LANES, HIDDEN_BITS);
}

static void describe_spatial(int width, Section *sections, Section *head)
{
    static const char *const NAMES[PATTERN_SECTIONS] = { "patterns", "black_stones", "white_stones" };
    int lanes = 2 * width;
    for (int i = 0; i < PATTERN_SECTIONS; i++)
        sections[i] = (Section){ NAMES[i], PATTERN_COUNT, lanes, UNIT_BITS, .max = LANE_WEIGHT_MAX };
    sections[SECTION_POINT_BIAS] = (Section){ "point_bias", 1, lanes, UNIT_BITS, .max = LANE_WEIGHT_MAX };
    sections[SECTION_CONVOLUTION] = (Section){ "convolution", 2, width, CONVOLUTION_BITS, .max = INT16_MAX };
    head[HEAD_REGION] = matrix("region", lanes, REGION_UNITS, LAYER_BITS, INT16_MAX);
    head[HEAD_REGION_BIAS] = biases("region_bias", REGION_UNITS, UNIT_BITS);
    head[HEAD_HIDDEN] = matrix("hidden", lanes + REGION_UNITS, HIDDEN_UNITS, LAYER_BITS, INT16_MAX);
    head[HEAD_HIDDEN_BIAS] = biases("hidden_bias", HIDDEN_UNITS, UNIT_BITS);
    head[HEAD_SECOND] = matrix("second", HIDDEN_UNITS, SECOND_UNITS, LAYER_BITS, INT16_MAX);
    head[HEAD_SECOND_BIAS] = biases("second_bias", SECOND_UNITS, UNIT_BITS);
    head[HEAD_VALUE] = biases("value", lanes + LAYER_UNITS, LAYER_BITS);
    head[HEAD_VALUE_BIAS] = biases("value_bias", 1, UNIT_BITS);
    head[HEAD_POLICY] = matrix("policy", HIDDEN_UNITS, lanes, LAYER_BITS, INT16_MAX);
    head[HEAD_POLICY_BIAS] = biases("policy_bias", lanes, UNIT_BITS);
    head[HEAD_REGION].lane_rows = head[HEAD_VALUE].lane_columns = lanes;
}

NetworkLayout network_layout(NetworkSize size)
{
    NetworkLayout layout = { .size = size };
    Section *head = &layout.sections[SECTION_HEADS];
    if (size == NETWORK_SMALL)
        describe_flat(layout.sections, head);
    else
        describe_spatial(spatial_width(size), layout.sections, head);
    int lanes = layout.sections[SECTION_PATTERNS].columns;
    head[HEAD_HIDDEN].lane_rows = head[HEAD_POLICY].lane_columns = head[HEAD_POLICY_BIAS].lane_columns =
        lanes;
    head[HEAD_RECENT] =
        (Section){ "recent", RECENT_MOVES, OFFSET_KINDS, POLICY_FRACTION_BITS, .max = INT16_MAX };
    memcpy(head + HEAD_SECTIONS, head, HEAD_SECTIONS * sizeof *head);
    for (Section *section = layout.sections; section < layout.sections + SECTION_COUNT; section++) {
        section->offset = layout.count;
        layout.count +=
            (size_t)(section_size(section) + SECTION_ALIGNMENT - 1) / SECTION_ALIGNMENT * SECTION_ALIGNMENT;
    }
    return layout;
}

Network *network_create_zero(NetworkSize size)
{
    NetworkLayout layout = network_layout(size);
    Network *network = pages_create(sizeof(Network) + layout.count * sizeof(int16_t));
    if (!network)
        return NULL;
    network->layout = layout;
    for (int i = 0; i < SECTION_COUNT; i++)
        network->sections[i] = network->numbers + layout.sections[i].offset;
    return network;
}

Network *network_copy(const Network *network)
{
    Network *copy = network_create_zero(network->layout.size);
    if (copy)
        memcpy(copy->numbers, network->numbers, network->layout.count * sizeof(int16_t));
    return copy;
}

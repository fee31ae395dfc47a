#include "eval-tuning/fit/parts.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "engine/eval/spatial.h"

typedef enum { DETAIL_SHAPE, DETAIL_VIEW, DETAIL_WHOLE } Detail;

typedef struct {
    Detail detail;
    Colour last_view; /* WHITE if the table serves both colours */
    float rate, decay;
} PartTable;

static const PartTable TABLES[PART_TABLES] = {
    { DETAIL_SHAPE, WHITE, 1, 0 },   { DETAIL_VIEW, WHITE, 1, 0.25F }, { DETAIL_SHAPE, BLACK, 0.3F, 0 },
    { DETAIL_VIEW, BLACK, 0.3F, 1 }, { DETAIL_WHOLE, WHITE, 0.3F, 1 }, { DETAIL_WHOLE, BLACK, 0.1F, 1 },
};

enum { SPLIT_ROUNDS = 8 };

/* The side as if `colour` were Black. In a view, the other colour's stones are only walls. */
static unsigned side_seen_by(unsigned side, Colour colour, Detail detail)
{
    unsigned seen = 0;
    for (int i = 0; i < PATTERN_REACH; i++) {
        unsigned cell = (side >> 2 * i) & 3U;
        if (colour == WHITE && (cell == LINE_BLACK || cell == LINE_WHITE))
            cell ^= LINE_BLACK ^ LINE_WHITE;
        seen |= (cell == LINE_WHITE && detail == DETAIL_VIEW ? LINE_EDGE : cell) << 2 * i;
    }
    return seen;
}

static int part_key(Pattern pattern, Detail detail, Colour colour, GameKind game)
{
    if (detail == DETAIL_SHAPE)
        return (int)pattern_shape(pattern, game, colour);
    return PATTERN_OF_HALVES[HALF_AFTER[side_seen_by(PATTERN_SIDES[pattern][0], colour, detail)]]
                            [HALF_AFTER[side_seen_by(PATTERN_SIDES[pattern][1], colour, detail)]];
}

/* Of an empty point, the viewer's own stone, or the other's. */
static int row_key(int row, Detail detail, Colour view, GameKind game)
{
    int section = row / PATTERN_COUNT;
    if (view == WHITE && section != SECTION_PATTERNS)
        section = SECTION_BLACK_STONES + SECTION_WHITE_STONES - section;
    return section * PATTERN_COUNT + part_key((Pattern)(row % PATTERN_COUNT), detail, view, game);
}

static int compare_links(const void *first, const void *second)
{
    const PartLink *a = first;
    const PartLink *b = second;
    return a->part != b->part ? a->part - b->part
           : a->row != b->row ? a->row - b->row
                              : (int)a->view - (int)b->view;
}

Parts parts_create(int rows, GameKind game)
{
    int links = (rows - 1) * PARTS_A_ROW;
    Parts parts = { .by_row = g_new(PartLink, (size_t)links),
                    .first_link = g_new(int, (size_t)links + 1),
                    .rates = g_new(float, (size_t)links),
                    .decays = g_new(float, (size_t)links) };
    int slot = 0;
    for (int table = 0; table < PART_TABLES; slot += 1 + (int)TABLES[table++].last_view) {
        int part_of_key[PATTERN_SECTIONS * PATTERN_COUNT];
        memset(part_of_key, -1, sizeof part_of_key);
        for (int row = 1; row < rows; row++) {
            for (Colour view = BLACK; view <= TABLES[table].last_view; view++) {
                int *part = &part_of_key[row_key(row, TABLES[table].detail, view, game)];
                *part = *part < 0 ? parts.count++ : *part;
                parts.by_row[(row - 1) * PARTS_A_ROW + slot + (int)view] = (PartLink){ row, *part, view };
                parts.rates[*part] = TABLES[table].rate;
                parts.decays[*part] = TABLES[table].decay;
            }
        }
        parts.first_of_table[table + 1] = parts.count;
    }
    parts.by_part = g_memdup2(parts.by_row, (size_t)links * sizeof(PartLink));
    qsort(parts.by_part, (size_t)links, sizeof(PartLink), compare_links);
    for (int i = links - 1; i >= 0; i--)
        parts.first_link[parts.by_part[i].part] = i;
    parts.first_link[parts.count] = links;
    return parts;
}

void parts_destroy(Parts *parts)
{
    g_free(parts->by_row);
    g_free(parts->by_part);
    g_free(parts->first_link);
    g_free(parts->rates);
    g_free(parts->decays);
}

/* The part takes this share of the mean of what is left of its rows. */
static void take_mean(const Parts *parts, int part, float share, int lanes, float *rows, float *values)
{
    const PartLink *first = parts->by_part + parts->first_link[part];
    const PartLink *end = parts->by_part + parts->first_link[part + 1];
    float mean[LANES_MAX] = { 0 };
    for (const PartLink *link = first; link < end; link++)
        add_lanes(mean, rows + link->row * lanes, lanes, link->view, share / (float)(end - first));
    for (const PartLink *link = first; link < end; link++)
        add_lanes(rows + link->row * lanes, mean, lanes, link->view, -1);
    add_lanes(values + part * lanes, mean, lanes, BLACK, 1);
}

void parts_split(const Parts *parts, int lanes, float *rows, float *values)
{
    for (int table = 0; table < PART_TABLES; table++)
        for (int round = 0; round < SPLIT_ROUNDS; round++)
            for (int part = parts->first_of_table[table]; part < parts->first_of_table[table + 1]; part++)
                take_mean(parts, part, TABLES[table].last_view == WHITE ? 0.5F : 1, lanes, rows, values);
}

/* Prints the definitions of the tables in shape_tables.h. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "engine/rules/generator/line_shape.h"

enum { NEAR_BITS = 0xFF, FIFTH_SHIFT = 8 };

typedef enum {
    RANK_NONE,
    RANK_THREE,
    RANK_FOUR,
    RANK_OPEN_FOUR,
    RANK_DOUBLE_FOUR,
    RANK_OVERLINE,
    RANK_FIVE
} Rank;

typedef struct {
    unsigned halves[SIDES]; /* each as a side */
    int half_count;
    unsigned sides[HALVES * HALVES][2]; /* by pattern */
    int pattern_count;
    int first_threat;
    int pattern_of[HALVES][HALVES];
} Numbering;

static unsigned side_simplified(unsigned side)
{
    unsigned simple = 0;
    unsigned seen = LINE_EMPTY;
    int blacks = 0;
    for (int i = 0; i < PATTERN_REACH - 1; i++) {
        unsigned cell = (side >> 2 * i) & 3U;
        seen |= cell; /* both colours together make LINE_EDGE */
        simple |= (seen == LINE_EDGE ? seen : cell) << 2 * i;
        blacks += cell == LINE_BLACK;
    }
    bool overline_matters = seen == LINE_BLACK && blacks >= 2 && side >> FIFTH_SHIFT == LINE_BLACK;
    return simple | (unsigned)(overline_matters ? LINE_BLACK : LINE_EMPTY) << FIFTH_SHIFT;
}

static unsigned side_reversed(unsigned side)
{
    unsigned reversed = 0;
    for (int i = 0; i < PATTERN_REACH; i++)
        reversed = reversed << 2 | ((side >> 2 * i) & 3U);
    return reversed;
}

/* Of the cells of a stone's side, nearest first. Each looks back at the stone across the ones between. */
static unsigned watchers(unsigned side, Colour colour, bool reversed)
{
    unsigned cells = 0;
    unsigned between = 0;
    for (int i = 0; i < PATTERN_REACH; i++) {
        unsigned cell = (side >> 2 * i) & 3U;
        unsigned with_stone = between | (LINE_BLACK + (unsigned)colour) << 2 * i;
        if (cell == LINE_EMPTY && side_simplified(with_stone) != side_simplified(between))
            cells |= 1U << (reversed ? PATTERN_REACH - 1 - i : i);
        between = between << 2 | cell;
    }
    return cells;
}

static int half_of_side(const Numbering *numbering, unsigned side)
{
    int half = 0;
    while (numbering->halves[half] != side_simplified(side))
        half++;
    return half;
}

static Shape shape_of(const unsigned sides[2], GameKind game, Colour colour)
{
    return line_view_shape(line_view(sides[0], sides[1], game, colour));
}

static Rank rank_of(Shape shape)
{
    return shape < SHAPE_OPEN_THREE ? RANK_NONE : (Rank)(RANK_THREE + shape - SHAPE_OPEN_THREE);
}

static uint32_t threat_bits(const unsigned sides[2], GameKind game)
{
    return (uint32_t)rank_of(shape_of(sides, game, BLACK)) | (uint32_t)rank_of(shape_of(sides, game, WHITE))
                                                                 << 16;
}

static bool same_pattern(const unsigned a[2], const unsigned b[2])
{
    bool alike = !((a[0] ^ b[0]) & NEAR_BITS) && !((a[1] ^ b[1]) & NEAR_BITS);
    bool mirrored = !((a[0] ^ b[1]) & NEAR_BITS) && !((a[1] ^ b[0]) & NEAR_BITS);
    return (alike || mirrored) && shape_of(a, GAME_RENJU, BLACK) == shape_of(b, GAME_RENJU, BLACK);
}

static void number_patterns(Numbering *numbering, bool threatening)
{
    for (int after = 0; after < HALVES; after++) {
        for (int before = 0; before <= after; before++) {
            unsigned sides[2] = { numbering->halves[before], numbering->halves[after] };
            if (threatening != (threat_bits(sides, GAME_RENJU) || threat_bits(sides, GAME_FREESTYLE)))
                continue;
            int pattern = 0;
            while (pattern < numbering->pattern_count && !same_pattern(numbering->sides[pattern], sides))
                pattern++;
            if (pattern == numbering->pattern_count) {
                numbering->sides[pattern][0] = sides[0];
                numbering->sides[pattern][1] = sides[1];
                numbering->pattern_count++;
            }
            numbering->pattern_of[before][after] = numbering->pattern_of[after][before] = pattern;
        }
    }
}

static void number_all(Numbering *numbering)
{
    for (unsigned side = 0; side < SIDES; side++)
        if (side_simplified(side) == side)
            numbering->halves[numbering->half_count++] = side;
    number_patterns(numbering, false);
    numbering->first_threat = numbering->pattern_count;
    number_patterns(numbering, true);
}

static unsigned threat_of_key(unsigned key, bool fouls)
{
    int lines[1 << THREAT_KEY_BITS] = { 0 };
    for (int direction = 0; direction < DIRECTIONS; direction++)
        lines[(key >> THREAT_KEY_BITS * direction) & ((1U << THREAT_KEY_BITS) - 1)]++;
    int fours = lines[RANK_FOUR] + lines[RANK_OPEN_FOUR] + 2 * lines[RANK_DOUBLE_FOUR];
    int threes = lines[RANK_THREE];
    unsigned suspect = fouls && threes >= 2 ? THREAT_SUSPECT : 0;

    if (lines[RANK_FIVE])
        return THREAT_FIVE;
    if (fouls && (lines[RANK_OVERLINE] || fours >= 2))
        return THREAT_FOUL | THREAT_SUSPECT;
    if (lines[RANK_OPEN_FOUR] || fours >= 2)
        return THREAT_OPEN_FOUR | suspect;
    if (fours)
        return (threes ? THREAT_FOUR_THREE : THREAT_FOUR) | suspect;
    if (threes)
        return (threes >= 2 ? THREAT_DOUBLE_THREE : THREAT_THREE) | suspect;
    return THREAT_NONE;
}

/* The cells within `square` steps in both directions, or `line` steps along a line. */
static CellSet cells_around(Cell cell, int square, int line)
{
    CellSet around = { 0 };
    for (int dy = -line; dy <= line && cell_on_board(cell); dy++) {
        for (int dx = -line; dx <= line; dx++) {
            bool close = (abs(dx) <= square && abs(dy) <= square) || dx == 0 || dy == 0 || abs(dx) == abs(dy);
            if (close && point_on_board(cell_x(cell) + dx, cell_y(cell) + dy))
                cell_set_add(&around, cell_at(cell_x(cell) + dx, cell_y(cell) + dy));
        }
    }
    return around;
}

static int offset_kind(Cell from, Cell to)
{
    int dx = abs(cell_x(to) - cell_x(from));
    int dy = abs(cell_y(to) - cell_y(from));
    int longer = dx > dy ? dx : dy;
    if (longer >= PATTERN_REACH || !cell_on_board(from) || !cell_on_board(to))
        return 0;
    return longer * (longer + 1) / 2 + (dx + dy - longer);
}

/* SplitMix64's output for this step of its sequence. */
static uint64_t scrambled(uint64_t step)
{
    uint64_t bits = step * 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

static uint64_t move_key(unsigned colour, Cell cell)
{
    return scrambled(1) ^ (cell_on_board(cell) ? scrambled(2U + colour * CELL_SLOTS + cell) : 0);
}

/* Prints one element of an array of any rank, by designator, so that no braces need nesting. */
#define ELEMENT(value, indices, ...) printf(indices " = %" PRIu64 "U,\n", __VA_ARGS__, (uint64_t)(value))

static void print_half_tables(const Numbering *numbering)
{
    puts("const uint8_t HALF_BEFORE[SIDES] = {");
    for (unsigned side = 0; side < SIDES; side++)
        ELEMENT(half_of_side(numbering, side_reversed(side)), "[%u]", side);
    puts("};\nconst uint8_t HALF_AFTER[SIDES] = {");
    for (unsigned side = 0; side < SIDES; side++)
        ELEMENT(half_of_side(numbering, side), "[%u]", side);
    puts("};\nconst uint8_t WATCHERS_BEFORE[2][SIDES] = {");
    for (unsigned i = 0; i < 2 * SIDES; i++)
        ELEMENT(watchers(side_reversed(i % SIDES), (Colour)(i / SIDES), true), "[%u][%u]", i / SIDES,
                i % SIDES);
    puts("};\nconst uint8_t WATCHERS_AFTER[2][SIDES] = {");
    for (unsigned i = 0; i < 2 * SIDES; i++)
        ELEMENT(watchers(i % SIDES, (Colour)(i / SIDES), false), "[%u][%u]", i / SIDES, i % SIDES);
    puts("};\nconst Pattern PATTERN_OF_HALVES[HALVES][HALVES_ROW] = {");
    for (int i = 0; i < HALVES * HALVES; i++)
        ELEMENT(numbering->pattern_of[i / HALVES][i % HALVES], "[%d][%d]", i / HALVES, i % HALVES);
    puts("};\nconst uint8_t COMPLETIONS_OF_HALVES[GAME_KINDS][2][HALVES][HALVES] = {");
    for (int player = 0; player < 2 * GAME_KINDS; player++) {
        for (int i = 0; i < HALVES * HALVES; i++) {
            LineView view = line_view(numbering->halves[i / HALVES], numbering->halves[i % HALVES],
                                      (GameKind)(player / 2), (Colour)(player % 2));
            ELEMENT(line_view_completions(view), "[%d][%d][%d][%d]", player / 2, player % 2, i / HALVES,
                    i % HALVES);
        }
    }
    puts("};");
}

static void print_pattern_tables(const Numbering *numbering)
{
    puts("const uint16_t PATTERN_SIDES[PATTERN_COUNT][2] = {");
    for (int i = 0; i < 2 * PATTERN_COUNT; i++)
        ELEMENT(numbering->sides[i / 2][i % 2], "[%d][%d]", i / 2, i % 2);
    puts("};\nconst uint8_t PATTERN_SHAPES[GAME_KINDS][2][PATTERN_COUNT] = {");
    for (int player = 0; player < 2 * GAME_KINDS; player++)
        for (int i = 0; i < PATTERN_COUNT; i++)
            ELEMENT(shape_of(numbering->sides[i], (GameKind)(player / 2), (Colour)(player % 2)),
                    "[%d][%d][%d]", player / 2, player % 2, i);
    puts("};\nconst uint32_t PATTERN_THREAT_BITS[GAME_KINDS][PATTERN_COUNT] = {");
    for (int game = 0; game < GAME_KINDS; game++)
        for (int i = 0; i < PATTERN_COUNT; i++)
            ELEMENT(threat_bits(numbering->sides[i], (GameKind)game), "[%d][%d]", game, i);
    puts("};\nconst uint8_t THREAT_OF_KEY[2][THREAT_KEYS] = {");
    for (int fouls = 0; fouls < 2; fouls++)
        for (unsigned key = 0; key < THREAT_KEYS; key++)
            ELEMENT(threat_of_key(key, fouls), "[%d][%u]", fouls, key);
    puts("};");
}

static void print_cells_around(const char *name, int square, int line)
{
    printf("const CellSet %s[CELL_SLOTS] = {\n", name);
    for (int cell = 0; cell < CELL_SLOTS; cell++)
        for (int word = 0; word < 4; word++)
            ELEMENT(cells_around((Cell)cell, square, line).words[word], "[%d].words[%d]", cell, word);
    puts("};");
}

static void print_cell_tables(void)
{
    print_cells_around("NEAR_CELLS", 2, 3);
    print_cells_around("STAR_CELLS", 0, 4);
    print_cells_around("PATTERN_CELLS", 0, PATTERN_REACH);
    puts("const uint8_t OFFSET_KIND[CELL_SLOTS][CELL_SLOTS] = {");
    for (int from = 0; from < CELL_SLOTS; from++)
        for (int to = 0; to < CELL_SLOTS; to++)
            if (offset_kind((Cell)from, (Cell)to))
                ELEMENT(offset_kind((Cell)from, (Cell)to), "[%d][%d]", from, to);
    puts("};\nconst uint64_t MOVE_KEYS[2][CELL_SLOTS] = {");
    for (unsigned colour = 0; colour < 2; colour++)
        for (int cell = 0; cell < CELL_SLOTS; cell++)
            ELEMENT(move_key(colour, (Cell)cell), "[%u][%d]", colour, cell);
    puts("};");
}

int main(void)
{
    Numbering numbering = { 0 };
    number_all(&numbering);
    if (numbering.half_count != HALVES || numbering.pattern_count != PATTERN_COUNT ||
        numbering.first_threat != PATTERN_FIRST_THREAT) {
        (void)fprintf(stderr,
                      "the headers should say HALVES = %d, PATTERN_COUNT = %d, PATTERN_FIRST_THREAT = %d\n",
                      numbering.half_count, numbering.pattern_count, numbering.first_threat);
        return EXIT_FAILURE;
    }
    puts("#include \"engine/rules/shape_tables.h\"");
    print_half_tables(&numbering);
    print_pattern_tables(&numbering);
    print_cell_tables();
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}

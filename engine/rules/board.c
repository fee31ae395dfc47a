/* Playing and undoing moves. What is legal, and who has won, is in legality.c. */
#include "engine/rules/board.h"

#include <assert.h>
#include <string.h>

#include "engine/rules/line.h"

enum { SLOT_MASK = CELL_SLOTS * DIRECTIONS - 1 };

static uint64_t board_window(const Board *board, Cell cell, int direction)
{
    return board->lines[direction][line_number(cell, direction)] >> line_shift(cell, direction);
}

void board_init(Board *board, GameKind game)
{
    board->game = game;
    board->moves.count = 0;
    board->stone_count = 0;
    board->key = 0;
    board->frames[0] = (BoardFrame){ .sets.empty = cell_set_whole_board() };
    memset(board->lines, 0xFF, sizeof board->lines);
    memset(board->patterns, 0, sizeof board->patterns);

    Cell cells[BOARD_POINTS];
    int count = cell_set_list(cell_set_whole_board(), cells);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        for (int i = 0; i < count; i++)
            board->lines[direction][line_number(cells[i], direction)] ^=
                line_stone(BLACK, cells[i], direction) | line_stone(WHITE, cells[i], direction);
        for (int i = 0; i < count; i++)
            board->patterns[cells[i] * DIRECTIONS + direction] =
                window_pattern(board_window(board, cells[i], direction));
    }
}

void board_setup(Board *board, GameKind game, const Cell *cells, int count)
{
    board_init(board, game);
    for (int i = 0; i < count; i++)
        board_play(board, cells[i]);
}

/* Logs a change by always writing and sometimes advancing: a branch here could not be predicted. */
static inline PatternChange *refresh_pattern(Pattern *patterns, int slot, uint64_t window, PatternChange *log)
{
    slot &= SLOT_MASK;
    Pattern old = patterns[slot];
    unsigned if_empty = 0U - (window_centre(window) == LINE_EMPTY);
    unsigned difference = (window_pattern(window) ^ old) & if_empty;
    patterns[slot] = (Pattern)(old ^ difference);
    *log = (PatternChange){ (uint16_t)slot, old };
    return log + (difference != 0);
}

/* Whether four cells hold two or more Black stones and nothing else. */
static inline bool overline_can_matter(uint64_t cells)
{
    cells &= 0xFFU;
    return !(cells & 0xAAU) && (cells & (cells - 1));
}

static inline PatternChange *place_on_line(Board *board, Colour colour, Cell cell, int direction,
                                           PatternChange *log)
{
    uint64_t *line = &board->lines[direction][line_number(cell, direction)];
    *line |= line_stone(colour, cell, direction);

    /* The window of the fifth cell before. Edges shifted in from below keep every step inside the word. */
    uint64_t windows = (*line << SIDE_BITS | (SIDES - 1)) >> line_shift(cell, direction);
    int slot = cell * DIRECTIONS + direction;
    int stride = direction_step(direction) * DIRECTIONS;
#pragma GCC unroll 4
    for (int steps = 1; steps < PATTERN_REACH; steps++) {
        log =
            refresh_pattern(board->patterns, slot - steps * stride, windows >> (SIDE_BITS - 2 * steps), log);
        log =
            refresh_pattern(board->patterns, slot + steps * stride, windows >> (SIDE_BITS + 2 * steps), log);
    }
    if (colour == BLACK && overline_can_matter(windows >> (SIDE_BITS + 2)))
        log = refresh_pattern(board->patterns, slot - PATTERN_REACH * stride, windows, log);
    if (colour == BLACK && overline_can_matter(windows >> (2 * SIDE_BITS + 2)))
        log = refresh_pattern(board->patterns, slot + PATTERN_REACH * stride, windows >> 2 * SIDE_BITS, log);
    return log;
}

static inline void toggle_threats(BoardSets *sets, GameKind game, Cell cell, uint32_t key)
{
    uint64_t bit = (uint64_t)1 << (cell & 63);
    sets->threats[BLACK][threat_entry(game, BLACK, key) & THREAT_MASK].words[cell >> 6] ^= bit;
    sets->threats[WHITE][threat_entry(game, WHITE, key) & THREAT_MASK].words[cell >> 6] ^= bit;
}

static void refresh_threats(Board *board, BoardFrame *frame)
{
    PatternChange threatening[sizeof frame->changes / sizeof frame->changes[0]];
    int count = 0;
    for (int i = 0; i < frame->change_count; i++) {
        PatternChange change = frame->changes[i];
        threatening[count] = change;
        count +=
            (change.old >= PATTERN_FIRST_THREAT) | (board->patterns[change.slot] >= PATTERN_FIRST_THREAT);
    }

    const uint32_t *bits = PATTERN_THREAT_BITS[board->game];
    for (int i = 0; i < count; i++) {
        unsigned slot = threatening[i].slot;
        Cell cell = (Cell)(slot / DIRECTIONS);
        uint32_t key = threat_key(board->game, board_patterns(board, cell));
        uint32_t difference = bits[threatening[i].old] ^ bits[board->patterns[slot]];
        toggle_threats(&frame->sets, board->game, cell,
                       key ^ difference << THREAT_KEY_BITS * (slot % DIRECTIONS));
        toggle_threats(&frame->sets, board->game, cell, key);
    }
}

void board_play(Board *board, Cell cell)
{
    assert(board->moves.count < MAX_PLIES);
    assert(cell == CELL_PASS || cell_set_has(&board_frame(board)->sets.empty, cell));
    Colour colour = board_turn(board);
    board->key = board_key_after(board, cell);
    board->moves.cells[board->moves.count++] = cell;
    if (cell == CELL_PASS)
        return;

    const BoardSets *before = &board_frame(board)->sets;
    BoardFrame *frame = &board->frames[++board->stone_count];
#pragma GCC unroll 9
    for (int threat = THREAT_NONE; threat < THREATS; threat++) { /* memcpy would be a slow string move */
        frame->sets.threats[BLACK][threat] = before->threats[BLACK][threat];
        frame->sets.threats[WHITE][threat] = before->threats[WHITE][threat];
    }
    frame->sets.near = cell_set_union(before->near, NEAR_CELLS[cell]);
    frame->sets.empty = before->empty;
    cell_set_remove(&frame->sets.empty, cell);
    toggle_threats(&frame->sets, board->game, cell, threat_key(board->game, board_patterns(board, cell)));

    PatternChange *log = frame->changes;
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTIONS; direction++)
        log = place_on_line(board, colour, cell, direction, log);
    frame->change_count = (int)(log - frame->changes);
    refresh_threats(board, frame);
}

void board_undo(Board *board)
{
    assert(board->moves.count > 0);
    Cell cell = board->moves.cells[--board->moves.count];
    Colour colour = board_turn(board);
    board->key = board_key_after(board, cell);
    if (cell == CELL_PASS)
        return;

    const BoardFrame *frame = &board->frames[board->stone_count--];
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTIONS; direction++)
        board->lines[direction][line_number(cell, direction)] ^= line_stone(colour, cell, direction);
    for (int i = 0; i < frame->change_count; i++)
        board->patterns[frame->changes[i].slot] = frame->changes[i].old;
}

Colour board_stone(const Board *board, Cell cell)
{
    LineCell content = window_centre(board_window(board, cell, 0));
    return content == LINE_EMPTY ? EMPTY : (Colour)(content - LINE_BLACK);
}

CellSet board_completions(const Board *board, Colour colour, Cell cell)
{
    CellSet cells = { 0 };
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        Shape shape = board_shape(board, colour, cell, direction);
        if (shape < SHAPE_CLOSED_FOUR || shape > SHAPE_DOUBLE_FOUR)
            continue;
        uint64_t window = board_window(board, cell, direction);
        unsigned bits =
            COMPLETIONS_OF_HALVES[board->game][colour][window_half_before(window)][window_half_after(window)];
        for (; bits; bits &= bits - 1) {
            int bit = __builtin_ctz(bits);
            cell_set_add(&cells, (Cell)(cell + (bit - 4 + (bit >= 4)) * direction_step(direction)));
        }
    }
    return cells;
}

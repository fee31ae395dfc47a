/* Playing and undoing moves. What is legal, and who has won, is in legality.c. */
#include "engine/rules/board.h"

#include <assert.h>
#include <pthread.h>
#include <string.h>

#include "engine/rules/line.h"

/* A stone's neighbours are numbered by direction, then from the fifth cell before it to the fifth after. */
enum { NEIGHBOURS_PER_LINE = 16 };

#define NEIGHBOUR_SLOT(direction, step, steps) ((steps) * (step)*DIRECTIONS + (direction))
#define LINE_SLOTS(direction, step)                                                                          \
    [(direction)*NEIGHBOURS_PER_LINE] = NEIGHBOUR_SLOT(direction, step, -5),                                 \
    NEIGHBOUR_SLOT(direction, step, -4), NEIGHBOUR_SLOT(direction, step, -3),                                \
    NEIGHBOUR_SLOT(direction, step, -2), NEIGHBOUR_SLOT(direction, step, -1), 0,                             \
    NEIGHBOUR_SLOT(direction, step, 1), NEIGHBOUR_SLOT(direction, step, 2),                                  \
    NEIGHBOUR_SLOT(direction, step, 3), NEIGHBOUR_SLOT(direction, step, 4),                                  \
    NEIGHBOUR_SLOT(direction, step, 5)

/* Each neighbour's place in Board.patterns, from the stone's first. */
static const int16_t NEIGHBOUR_SLOTS[DIRECTIONS * NEIGHBOURS_PER_LINE] = {
    LINE_SLOTS(0, 1),
    LINE_SLOTS(1, CELL_STRIDE),
    LINE_SLOTS(2, 1 + CELL_STRIDE),
    LINE_SLOTS(3, 1 - CELL_STRIDE),
};

static uint64_t board_window(const Board *board, Cell cell, int direction)
{
    return board->lines[direction][line_number(cell, direction)] >> line_shift(cell, direction);
}

/* Worked out once: a study sets up a board for every job that it plans or folds. */
static struct {
    pthread_once_t once;
    uint64_t lines[DIRECTIONS][2 * BOARD_SIZE];
    Pattern patterns[CELL_SLOTS * DIRECTIONS];
} empty_board = { .once = PTHREAD_ONCE_INIT };

static void fill_empty_board(void)
{
    memset(empty_board.lines, 0xFF, sizeof empty_board.lines);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        uint64_t *lines = empty_board.lines[direction];
        CELL_SET_FOR_EACH (cell, cell_set_whole_board())
            lines[line_number(cell, direction)] ^=
                line_stone(BLACK, cell, direction) | line_stone(WHITE, cell, direction);
        CELL_SET_FOR_EACH (cell, cell_set_whole_board())
            empty_board.patterns[cell * DIRECTIONS + direction] =
                window_pattern(lines[line_number(cell, direction)] >> line_shift(cell, direction));
    }
}

void board_init(Board *board, GameKind game)
{
    board->game = game;
    board->moves.count = 0;
    board->stone_count = 0;
    board->key = 0;
    board->frames[0] = (BoardFrame){ .sets.empty = cell_set_whole_board() };
    pthread_once(&empty_board.once, fill_empty_board);
    memcpy(board->lines, empty_board.lines, sizeof board->lines);
    memcpy(board->patterns, empty_board.patterns, sizeof board->patterns);
}

void board_setup(Board *board, GameKind game, const Cell *cells, int count)
{
    board_init(board, game);
    for (int i = 0; i < count; i++)
        board_play(board, cells[i]);
}

static inline void toggle_threats(BoardSets *sets, GameKind game, Cell cell, uint32_t key)
{
    uint64_t bit = (uint64_t)1 << (cell & 63);
    sets->threats[BLACK][threat_entry(game, BLACK, key) & THREAT_MASK].words[cell >> 6] ^= bit;
    sets->threats[WHITE][threat_entry(game, WHITE, key) & THREAT_MASK].words[cell >> 6] ^= bit;
}

/* Puts the stone in its four lines. Returns the neighbours that see it; `windows` become those of each
 * line's first neighbour. */
static inline uint64_t place_on_lines(Board *board, Colour colour, Cell cell, uint64_t windows[DIRECTIONS])
{
    uint64_t neighbours = 0;
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        uint64_t *line = &board->lines[direction][line_number(cell, direction)];
        *line |= line_stone(colour, cell, direction);
        uint64_t window = (*line << SIDE_BITS | (SIDES - 1)) >> line_shift(cell, direction);
        unsigned before = WATCHERS_BEFORE[colour][(window >> SIDE_BITS) & (SIDES - 1)];
        unsigned after = WATCHERS_AFTER[colour][(window >> (2 * SIDE_BITS + 2)) & (SIDES - 1)];
        neighbours |= (uint64_t)(before | after << (PATTERN_REACH + 1)) << (direction * NEIGHBOURS_PER_LINE);
        windows[direction] = window;
    }
    return neighbours;
}

static inline void refresh_threats(Board *board, BoardSets *sets, PatternChange change)
{
    GameKind game = board->game;
    Cell cell = (Cell)(change.slot / DIRECTIONS);
    uint32_t key = threat_key(game, board_patterns(board, cell));
    uint32_t difference =
        PATTERN_THREAT_BITS[game][change.old] ^ PATTERN_THREAT_BITS[game][board->patterns[change.slot]];
    toggle_threats(sets, game, cell, key ^ difference << THREAT_KEY_BITS * (change.slot % DIRECTIONS));
    toggle_threats(sets, game, cell, key);
}

static inline void refresh_neighbours(Board *board, BoardFrame *frame, Colour colour, Cell cell)
{
    uint64_t windows[DIRECTIONS];
    uint64_t quiet = 0; /* a bit for each change, the last one lowest: a branch here could not be predicted */
    int count = 0;
    for (uint64_t rest = place_on_lines(board, colour, cell, windows); rest; rest &= rest - 1) {
        size_t neighbour = (size_t)__builtin_ctzll(rest);
        ptrdiff_t slot = (ptrdiff_t)cell * DIRECTIONS + NEIGHBOUR_SLOTS[neighbour];
        Pattern old = board->patterns[slot];
        Pattern now =
            window_pattern(windows[neighbour / NEIGHBOURS_PER_LINE] >> 2 * (neighbour % NEIGHBOURS_PER_LINE));
        board->patterns[slot] = now;
        frame->changes[count++] = (PatternChange){ (uint16_t)slot, old };
        quiet = 2 * quiet + ((old > now ? old : now) < PATTERN_FIRST_THREAT);
    }
    frame->change_count = count;
    for (uint64_t rest = ~quiet & (((uint64_t)1 << count) - 1); rest; rest &= rest - 1)
        refresh_threats(board, &frame->sets, frame->changes[count - 1 - __builtin_ctzll(rest)]);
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
    refresh_neighbours(board, frame, colour, cell);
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

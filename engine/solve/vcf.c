#include "engine/solve/vcf.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"

enum {
    MIN_FAILURES = 256,
    QUICK_FAILURE_MASK = (1 << 13) - 1, /* quick searches are small: keep theirs in the cache */
    STAR_REACH = 4,
};

static CellSet star_of(Cell centre)
{
    CellSet star = { 0 };
    for (int direction = 0; direction < DIRECTIONS; direction++)
        for (int steps = -STAR_REACH; steps <= STAR_REACH; steps++)
            if (cell_along(centre, direction, steps) != CELL_NONE)
                cell_set_add(&star, cell_along(centre, direction, steps));
    return star;
}

bool vcf_search_init(VcfSearch *search, size_t table_bytes)
{
    *search = (VcfSearch){ .failure_capacity = MIN_FAILURES };
    while (search->failure_capacity <= table_bytes / sizeof(uint64_t) / 2)
        search->failure_capacity *= 2;
    search->failures = calloc(search->failure_capacity, sizeof(uint64_t));
    CELL_SET_FOR_EACH (cell, cell_set_whole_board())
        search->stars[cell] = star_of(cell);
    search->stars[CELL_NONE] = cell_set_whole_board();
    return search->failures != NULL;
}

void vcf_search_free(VcfSearch *search)
{
    free(search->failures);
}

void vcf_search_start(VcfSearch *search, Board *board, uint64_t max_nodes)
{
    size_t size = MIN_FAILURES;
    while (size < search->failure_capacity && size < max_nodes)
        size *= 2;
    search->failure_mask = size - 1;
    search->salt = random_mix(search->salt + 1);
    search->board = board;
    search->nodes = 0;
    search->max_nodes = max_nodes;
}

/* The fours that the attacker has time for: all, or only a block of the defender's four. */
static CellSet timely_fours(const Board *board, Colour attacker)
{
    CellSet fours = board_four_cells(board, attacker);
    CellSet fives = board_threat_cells(board, colour_other(attacker), THREAT_FIVE);
    if (!cell_set_any(fives))
        return fours;
    return cell_set_count(fives) == 1 ? cell_set_intersection(fours, fives) : (CellSet){ 0 };
}

/* White's fours whose block may be forbidden. The block of a four is itself a point that makes a four. */
static CellSet trapping_fours(const VcfSearch *search)
{
    const Board *board = search->board;
    CellSet suspects = cell_set_union(board_threat_cells(board, BLACK, THREAT_FOUL),
                                      board_threat_cells(board, BLACK, THREAT_DOUBLE_THREE));
    CellSet fours = { 0 };
    CELL_SET_FOR_EACH (block, cell_set_intersection(suspects, board_four_cells(board, WHITE)))
        fours = cell_set_union(fours, search->stars[block]);
    return fours;
}

static bool four_builds_more(const Board *board, Colour attacker, Cell four)
{
    int lines = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++)
        lines += board_shape(board, attacker, four, direction) >= SHAPE_OPEN_TWO;
    return lines >= 2;
}

/* Lists the fours to try, likeliest first. `last` is the four before, or CELL_NONE. */
static int list_fours(const VcfSearch *search, VcfEffort effort, CellSet fours, Cell last, Cell *list)
{
    const Board *board = search->board;
    Colour attacker = board_turn(board);
    CellSet strong = board_threat_cells(board, attacker, THREAT_FOUR_THREE);
    if (attacker == WHITE && board->game == GAME_RENJU)
        strong = cell_set_union(strong, trapping_fours(search));
    int count = cell_set_list(cell_set_intersection(fours, strong), list);
    fours = cell_set_without(fours, strong);

    CELL_SET_FOR_EACH (cell, cell_set_intersection(fours, search->stars[last])) {
        if (four_builds_more(board, attacker, cell)) {
            list[count++] = cell;
            cell_set_remove(&fours, cell);
        }
    }
    if (effort == VCF_COMPLETE || board_has_threat(board, colour_other(attacker), THREAT_FIVE))
        count += cell_set_list(fours, list + count);
    return count;
}

static bool find_from(VcfSearch *search, VcfEffort effort, Vcf *vcf, int depth);

static bool four_wins(VcfSearch *search, VcfEffort effort, Vcf *vcf, int depth, Cell four)
{
    Board *board = search->board;
    Colour attacker = board_turn(board);
    vcf->fours[depth] = four;
    vcf->count = depth + 1;

    vcf_search_play(search, four);
    Cell block = cell_set_first(board_threat_cells(board, attacker, THREAT_FIVE));
    bool wins = !board_allows(board, colour_other(attacker), block);
    if (!wins) {
        vcf_search_play(search, block);
        wins = find_from(search, effort, vcf, depth + 1);
        board_undo(board);
    }
    board_undo(board);
    return wins;
}

static bool find_from(VcfSearch *search, VcfEffort effort, Vcf *vcf, int depth)
{
    const Board *board = search->board;
    Colour attacker = board_turn(board);
    CellSet fours = timely_fours(board, attacker);
    if (!cell_set_any(fours) || vcf_search_exhausted(search))
        return false;

    CellSet open_fours = cell_set_intersection(fours, board_threat_cells(board, attacker, THREAT_OPEN_FOUR));
    CELL_SET_FOR_EACH (cell, open_fours) {
        if (board_allows(board, attacker, cell)) {
            vcf->fours[depth] = cell;
            vcf->count = depth + 1;
            return true;
        }
    }

    Cell last = depth > 0 ? vcf->fours[depth - 1] : (Cell)CELL_NONE;
    Cell list[BOARD_POINTS];
    int count = list_fours(search, effort, cell_set_without(fours, open_fours), last, list);
    if (count == 0)
        return false;

    /* A quick search depends on the last four too, so that is part of its key. */
    uint64_t key = board_key(board) ^ (effort == VCF_QUICK ? random_mix(last + 1U) : 0);
    size_t mask = search->failure_mask & (effort == VCF_QUICK ? QUICK_FAILURE_MASK : SIZE_MAX);
    uint64_t *failure = &search->failures[key & mask];
    if (*failure == (key ^ search->salt))
        return false;

    for (int i = 0; i < count && !vcf_search_exhausted(search); i++)
        if (board_allows(board, attacker, list[i]) && four_wins(search, effort, vcf, depth, list[i]))
            return true;
    if (!vcf_search_exhausted(search))
        *failure = key ^ search->salt;
    return false;
}

/* Depth-first search plays fours that the win does not need. They would only widen its zone. */
static void drop_idle_fours(VcfSearch *search, Vcf *vcf)
{
    for (int i = vcf->count - 3; i >= 0; i--) {
        Vcf shorter = *vcf;
        shorter.count--;
        memmove(&shorter.fours[i], &shorter.fours[i + 1], (size_t)(shorter.count - i));
        if (vcf_replay(search, &shorter, NULL))
            *vcf = shorter;
    }
}

bool vcf_find(VcfSearch *search, VcfEffort effort, Vcf *vcf)
{
    vcf->count = 0;
    if (board_has_threat(search->board, board_turn(search->board), THREAT_FIVE))
        return true;
    if (find_from(search, VCF_QUICK, vcf, 0))
        return true;
    if (effort == VCF_QUICK || !find_from(search, VCF_COMPLETE, vcf, 0))
        return false;
    drop_idle_fours(search, vcf);
    return true;
}

static bool looks_like_double_three(const Board *board, Cell cell)
{
    int threes = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++)
        threes += board_shape(board, BLACK, cell, direction) == SHAPE_OPEN_THREE;
    return board->game == GAME_RENJU && threes >= 2;
}

/* Before a four: the defender may take its point, or make a four of his own, alone or with the blocks so far.
 * A White stone cannot make Black's four a foul, except by making a false three real. */
static void zone_add_four(VcfZone *zone, const Board *board, Cell four)
{
    Colour defender = colour_other(board_turn(board));
    cell_set_add(&zone->cells, four);
    zone->cells = cell_set_union(zone->cells, board_four_cells(board, defender));
    if (defender == BLACK)
        zone->cells = cell_set_union(zone->cells, board_threat_cells(board, BLACK, THREAT_FOUL));
    else if (looks_like_double_three(board, four))
        zone->unbounded = true;
}

/* Black can lift an overline or a double four only on the lines that make it. */
static void zone_add_trap(VcfZone *zone, const Board *board, Cell trap)
{
    bool double_three = board_threat(board, BLACK, trap) != THREAT_FOUL;
    zone->unbounded |= double_three;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        if (board_shape(board, BLACK, trap, direction) <
            (double_three ? SHAPE_OPEN_THREE : SHAPE_CLOSED_FOUR))
            continue;
        for (int steps = -PATTERN_REACH; steps <= PATTERN_REACH; steps++)
            if (cell_along(trap, direction, steps) != CELL_NONE)
                cell_set_add(&zone->cells, cell_along(trap, direction, steps));
    }
}

static bool replay_from(VcfSearch *search, const Vcf *vcf, int depth, VcfZone *zone)
{
    Board *board = search->board;
    Colour attacker = board_turn(board);
    CellSet fours = timely_fours(board, attacker);
    if (depth == vcf->count || !cell_set_has(&fours, vcf->fours[depth]) ||
        !board_allows(board, attacker, vcf->fours[depth]))
        return false;
    if (zone)
        zone_add_four(zone, board, vcf->fours[depth]);

    vcf_search_play(search, vcf->fours[depth]);
    CellSet fives = board_threat_cells(board, attacker, THREAT_FIVE);
    Cell block = cell_set_first(fives);
    if (zone)
        zone->cells = cell_set_union(zone->cells, fives);

    bool wins = true;
    if (cell_set_count(fives) == 1 && board_allows(board, colour_other(attacker), block)) {
        vcf_search_play(search, block);
        wins = replay_from(search, vcf, depth + 1, zone);
        board_undo(board);
    } else if (cell_set_count(fives) == 1 && zone) {
        zone_add_trap(zone, board, block);
    }
    board_undo(board);
    return wins;
}

bool vcf_replay(VcfSearch *search, const Vcf *vcf, VcfZone *zone)
{
    CellSet fives = board_threat_cells(search->board, board_turn(search->board), THREAT_FIVE);
    if (zone)
        *zone = (VcfZone){ .cells = fives };
    return cell_set_any(fives) || replay_from(search, vcf, 0, zone);
}

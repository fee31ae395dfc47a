#include "eval-tuning/openings/candidate.h"

#include <assert.h>
#include <string.h>

#include "base/random.h"
#include "engine/notation/openings.h"
#include "engine/rules/symmetry.h"

enum { OFF_CENTRE_PERCENT = 15 };

/* How far a new stone may lie from an earlier one: usually close, and now and then anywhere. */
static int draw_reach(Random *random)
{
    static const int reaches[] = { 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 4, 4, BOARD_SIZE };
    return reaches[random_int(random, sizeof reaches / sizeof *reaches)];
}

static void add_stone(Candidate *candidate, Random *random)
{
    int reach = draw_reach(random);
    for (;;) {
        Cell anchor = candidate->cells[random_int(random, candidate->count)];
        int x = cell_x(anchor) + random_int(random, 2 * reach + 1) - reach;
        int y = cell_y(anchor) + random_int(random, 2 * reach + 1) - reach;
        if (point_on_board(x, y) && !memchr(candidate->cells, cell_at(x, y), candidate->count)) {
            candidate->cells[candidate->count++] = cell_at(x, y);
            return;
        }
    }
}

Candidate candidate_draw(uint64_t seed, int min_stones, int max_stones)
{
    assert(CANDIDATE_MIN_STONES <= min_stones && max_stones <= CANDIDATE_MAX_STONES);
    Random random = random_seeded(seed);
    int stones = min_stones + random_int(&random, max_stones - min_stones + 1);
    Candidate candidate = { 0 };
    if (random_int(&random, 100) < OFF_CENTRE_PERCENT) {
        int point = random_int(&random, BOARD_POINTS);
        candidate.cells[candidate.count++] = cell_at(point % BOARD_SIZE, point / BOARD_SIZE);
    } else {
        memcpy(candidate.cells, OPENINGS[random_int(&random, OPENING_COUNT)].cells, OPENING_PLIES);
        candidate.count = OPENING_PLIES;
    }
    while (candidate.count < stones)
        add_stone(&candidate, &random);
    return candidate;
}

Candidate candidate_of(const MoveList *moves)
{
    assert(moves->count <= CANDIDATE_MAX_STONES);
    Candidate candidate = { .count = (uint8_t)moves->count };
    memcpy(candidate.cells, moves->cells, candidate.count);
    return candidate;
}

MoveList candidate_moves(const Candidate *candidate)
{
    MoveList moves = { .count = candidate->count };
    memcpy(moves.cells, candidate->cells, candidate->count);
    return moves;
}

uint64_t position_identity(const Cell *cells, int count)
{
    SymmetricKey key = symmetric_key_of(cells, count);
    return symmetric_key_canonical(&key, NULL);
}

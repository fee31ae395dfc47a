/* Each candidate's score has a margin of doubt that shrinks as it is searched harder. The next search goes
 * to the candidate that could be nearest the goal, and the answer is the one that is most surely near it. */
#include "engine/service/balance.h"

#include <glib.h>

#include "base/machine.h"

enum {
    FIRST_NODES = 128, /* each later search of a candidate has twice as many */
    MOST_SEARCHES = 32,
    FIRST_DOUBT = SCORE_SCALE,
};

typedef struct {
    Cell moves[2];
    int score, depth, searches;
    bool settled; /* more nodes would change nothing */
} Candidate;

typedef struct {
    Engine *engine;
    Board *board;
    BalanceGoal goal;
    SearchLimits limits;
    GArray *candidates;
    uint64_t nodes;
    double deadline;
} Balancer;

/* Pairs are too many to try far from the stones. */
static CellSet points_to_try(const Balancer *balancer, CellSet points)
{
    CellSet near = cell_set_intersection(points, board_near_cells(balancer->board));
    if (balancer->board->stone_count == 0 && cell_set_has(&points, CELL_CENTRE))
        cell_set_add(&near, CELL_CENTRE);
    return balancer->goal.stones > 1 && cell_set_any(near) ? near : points;
}

static void list_candidates(Balancer *balancer, CellSet points, Candidate candidate, int placed)
{
    Board *board = balancer->board;
    CELL_SET_FOR_EACH (cell,
                       points_to_try(balancer, cell_set_intersection(points, board_empty_cells(board)))) {
        candidate.moves[placed] = cell;
        board_play(board, cell);
        bool goes_on = board_outcome(board) == OUTCOME_UNFINISHED;
        if (goes_on && placed == 0 && balancer->goal.stones > 1)
            list_candidates(balancer, cell_set_whole_board(), candidate, placed + 1);
        else if (goes_on)
            g_array_append_val(balancer->candidates, candidate);
        board_undo(board);
    }
}

/* `caution` is 1 to count the doubt against a candidate, and -1 to count it in its favour. */
static Candidate *nearest(const Balancer *balancer, int caution)
{
    Candidate *best = NULL;
    int least = INT_MAX;
    for (guint i = 0; i < balancer->candidates->len; i++) {
        Candidate *candidate = &g_array_index(balancer->candidates, Candidate, i);
        int doubt = !candidate->searches ? 4 * SCORE_INFINITE
                    : candidate->settled ? 0
                                         : FIRST_DOUBT / candidate->searches;
        int distance = abs(candidate->score - balancer->goal.score) + caution * doubt;
        if (distance < least) {
            least = distance;
            best = candidate;
        }
    }
    return best;
}

static bool is_spent(const Balancer *balancer)
{
    const SearchLimits *limits = &balancer->limits;
    return (limits->nodes && balancer->nodes >= limits->nodes) || (limits->stop && *limits->stop) ||
           (limits->milliseconds && clock_wall() >= balancer->deadline);
}

static const Analysis *search_after(Balancer *balancer, const Candidate *candidate)
{
    const SearchLimits *whole = &balancer->limits;
    SearchLimits limits = { .nodes = (uint64_t)FIRST_NODES << candidate->searches,
                            .depth = whole->depth,
                            .stop = whole->stop };
    if (whole->nodes)
        limits.nodes = MIN(limits.nodes, whole->nodes - balancer->nodes);
    if (whole->milliseconds)
        limits.milliseconds = (int64_t)((balancer->deadline - clock_wall()) * 1000);
    limits.milliseconds = MAX(limits.milliseconds, whole->milliseconds > 0);

    for (int i = 0; i < balancer->goal.stones; i++)
        board_play(balancer->board, candidate->moves[i]);
    engine_set_position(balancer->engine, balancer->board);
    for (int i = 0; i < balancer->goal.stones; i++)
        board_undo(balancer->board);
    return engine_search(balancer->engine, (EngineRequest){ .limits = limits });
}

static void search_harder(Balancer *balancer, Candidate *candidate)
{
    const Analysis *found = search_after(balancer, candidate);
    balancer->nodes += found->nodes;
    if (candidate->searches && is_spent(balancer))
        return; /* cut short, so it knows less than the search before */
    int score = found->line_count > 0 ? found->lines[0].score : 0;
    candidate->score = balancer->goal.stones == 1 ? -score : score;
    candidate->depth = found->depth;
    candidate->searches++;
    candidate->settled = score_is_decisive(score) || candidate->searches == MOST_SEARCHES ||
                         found->depth == balancer->limits.depth;
}

static void describe(const Balancer *balancer, const Candidate *candidate, Analysis *result)
{
    SearchResult found = { .line_count = 1, .depth = candidate->depth, .nodes = balancer->nodes };
    int plies = score_is_decisive(candidate->score) ? balancer->goal.stones : 0;
    found.lines[0] = (SearchLine){ .score = candidate->score + (candidate->score > 0 ? -plies : plies),
                                   .length = balancer->goal.stones,
                                   .moves = { candidate->moves[0], candidate->moves[1] } };
    analysis_describe(result, board_turn(balancer->board), &found, &found);
}

static void refine(Balancer *balancer, EngineRequest request, Analysis *result)
{
    int reported_depth = 0;
    Candidate *next = nearest(balancer, -1);
    do {
        search_harder(balancer, next);
        const Candidate *best = nearest(balancer, 1);
        if (request.on_depth && best->depth > reported_depth) {
            reported_depth = best->depth;
            describe(balancer, best, result);
            request.on_depth(request.context, result);
        }
        next = nearest(balancer, -1);
    } while (!next->settled && !is_spent(balancer));
    describe(balancer, nearest(balancer, 1), result);
}

bool engine_balance(Engine *engine, Board *board, BalanceGoal goal, EngineRequest request, Analysis *result,
                    Error *err)
{
    g_autoptr(GArray) candidates = g_array_new(false, false, sizeof(Candidate));
    Balancer balancer = { engine,     board,
                          goal,       request.limits,
                          candidates, .deadline = clock_wall() + (double)request.limits.milliseconds / 1000 };
    const CellSet *permitted = request.limits.permitted;
    list_candidates(&balancer, permitted ? *permitted : cell_set_whole_board(), (Candidate){ 0 }, 0);
    if (candidates->len == 0)
        return error_set(err, "no move is left that does not end the game");
    refine(&balancer, request, result);
    return true;
}

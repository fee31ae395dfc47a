/* Iterative deepening over the first moves. The best `wanted` of them get exact scores; each of the others
 * only has to show that it is no better than the last of those. */
#include "engine/search/root.h"

#include <assert.h>
#include <string.h>

#include "base/machine.h"
#include "base/random.h"
#include "engine/rules/symmetry.h"
#include "engine/search/node.h"
#include "engine/search/picker.h"
#include "engine/search/tactics.h"

enum { MAX_DEPTH = 120, WIDEST_ASPIRATION = 1500, ALTERNATIVE_REDUCTION = 2 * PLY };

/* Not among the parameters: tuning at equal node limits would only learn to spend them all. */
enum { EARLY_STOP_BASE = 2, EARLY_STOP_PER_DEPTH = 1, EARLY_STOP_WHEN_SURE = 3 };

typedef struct {
    SearchLine line; /* its score is exact for a leader, and otherwise a bound or SCORE_NONE */
    int cost;
    int bonus; /* for variety */
} RootMove;

typedef struct {
    Searcher *searcher;
    int wanted, count;
    RootMove moves[BOARD_POINTS]; /* the leaders, best first, then former leaders, then by policy */
} Root;

static CellSet legal_among(const Board *board, CellSet cells)
{
    cells = cell_set_intersection(cells, board_empty_cells(board));
    return board_turn(board) == BLACK ? cell_set_without(cells, board_forbidden_cells(board)) : cells;
}

static CellSet only(Cell cell)
{
    CellSet cells = { 0 };
    cell_set_add(&cells, cell);
    return cells;
}

/* The moves from which the single best one comes. */
static CellSet sensible_moves(const Board *board)
{
    if (board->stone_count == 0)
        return only(CELL_CENTRE);
    Tactic tactic = tactics_at_once(board);
    if (tactic.move != CELL_NONE)
        return only(tactic.move);
    Colour other = colour_other(board_turn(board));
    if (tactic.plies < 0)
        return board_threat_cells(board, other, THREAT_FIVE);
    CellSet cells = tactics_candidates(board);
    return cell_set_any(cells) ? cells : board_threat_cells(board, other, THREAT_OPEN_FOUR);
}

static CellSet without_twins(const Board *board, CellSet cells)
{
    SymmetricKey key = symmetric_key_of(board->moves.cells, board->moves.count);
    CellSet seen = { 0 };
    CELL_SET_FOR_EACH (cell, cells) {
        Cell representative = symmetric_key_representative(&key, cell);
        if (cell_set_has(&seen, representative))
            cell_set_remove(&cells, cell);
        cell_set_add(&seen, representative);
    }
    return cells;
}

static CellSet first_moves(const Board *board, const SearchLimits *limits)
{
    CellSet cells = { 0 };
    if (!limits->permitted && limits->lines <= 1)
        cells = legal_among(board, sensible_moves(board));
    if (!cell_set_any(cells))
        cells = legal_among(board, limits->permitted ? *limits->permitted : cell_set_whole_board());
    return limits->distinct ? without_twins(board, cells) : cells;
}

static void promote(Root *root, int from, int to)
{
    RootMove move = root->moves[from];
    memmove(&root->moves[to + 1], &root->moves[to], (size_t)(from - to) * sizeof move);
    root->moves[to] = move;
}

/* The policy never learns these moves, since a game ends before them. */
static bool wins_at_once(const Board *board, Tactic tactic, Cell cell)
{
    Colour mover = board_turn(board);
    return tactic.plies > 0 && board_threat(board, mover, cell) == board_threat(board, mover, tactic.move);
}

static void list_moves(Root *root, CellSet cells)
{
    Searcher *searcher = root->searcher;
    const SearchLimits *limits = searcher->limits;
    const Board *board = searcher->board;
    TableEntry known = { .move = CELL_NONE };
    table_find(&searcher->table, board_key(board), &known);
    Tactic tactic = tactics_at_once(board);
    Picker picker;
    picker_init(&picker, searcher, 0, cells);
    root->count = 0;
    for (Pick pick = picker_next(&picker); pick.cell != CELL_NONE; pick = picker_next(&picker)) {
        uint64_t chance = random_mix(limits->seed ^ board_key_after(board, pick.cell));
        bool wins = wins_at_once(board, tactic, pick.cell);
        root->moves[root->count++] = (RootMove){
            .line = { SCORE_NONE, 1, { pick.cell } },
            .cost = wins ? 0 : pick.cost,
            .bonus = limits->variety > 0 ? (int)(chance % ((uint64_t)limits->variety + 1)) : 0,
        };
        if (wins || known.move == pick.cell)
            promote(root, root->count - 1, 0);
    }
    int lines = limits->lines < 1 ? 1 : limits->lines < SEARCH_MAX_LINES ? limits->lines : SEARCH_MAX_LINES;
    root->wanted = lines < root->count ? lines : root->count;
}

static int merit(const RootMove *move)
{
    return move->line.score + (score_is_decisive(move->line.score) ? 0 : move->bonus);
}

static bool is_decided(const RootMove *move)
{
    return move->line.score != SCORE_NONE && score_is_decisive(move->line.score);
}

static void record(const Root *root, RootMove *move, int score)
{
    search_line_join(&move->line, move->line.moves[0], &root->searcher->levels[1].line);
    move->line.score = score;
}

static bool makes_five(const Root *root, RootMove *move)
{
    const Board *board = root->searcher->board;
    if (board_threat(board, board_turn(board), move->line.moves[0]) != THREAT_FIVE)
        return false;
    move->line.score = SCORE_WIN - 1;
    return true;
}

/* Finds the exact score, in ever wider windows around the last one. */
static void search_leader(Root *root, RootMove *move, int depth)
{
    if (is_decided(move) || makes_five(root, move))
        return;
    Searcher *searcher = root->searcher;
    Node node = { 0, depth, -SCORE_INFINITE, SCORE_INFINITE, false };
    int width = searcher->params.aspiration;
    if (move->line.score != SCORE_NONE) {
        node.alpha = move->line.score - width;
        node.beta = move->line.score + width;
    }
    for (;;) {
        int score = node_search_move(searcher, node, move->line.moves[0], searcher->params.step_full);
        if (searcher->stopped)
            return;
        record(root, move, score);
        if ((score > node.alpha && score < node.beta) || score_is_decisive(score))
            return;
        width *= 2;
        if (score <= node.alpha)
            node.alpha = width > WIDEST_ASPIRATION ? -SCORE_INFINITE : score - width;
        else
            node.beta = width > WIDEST_ASPIRATION ? SCORE_INFINITE : score + width;
    }
}

/* Whether the move at `index` beats the last leader. */
static bool challenges(Root *root, int index, int depth)
{
    Searcher *searcher = root->searcher;
    RootMove *move = &root->moves[index];
    const RootMove *rival = &root->moves[root->wanted - 1];
    if (is_decided(move) || makes_five(root, move))
        return merit(move) > merit(rival);

    int alpha = merit(rival) - (is_decided(rival) ? 0 : move->bonus);
    Node node = { 0, depth, alpha, SCORE_INFINITE, false };
    int head_start = root->wanted > 1 ? rival->cost : 0;
    int cost = move->cost > head_start ? move->cost - head_start : 0;
    int step = node_step(searcher, node, cost, 1 + (index - root->wanted) / root->wanted);
    if (step > depth + searcher->params.prune_root_depth && !score_is_loss(alpha))
        return false;
    int score = node_search_late_move(searcher, node, move->line.moves[0], step);
    if (searcher->stopped)
        return false;
    if (score > alpha || score_is_loss(score))
        record(root, move, score);
    return score > alpha;
}

static void rank(Root *root, int index, int among)
{
    int place = among;
    while (place > 0 && merit(&root->moves[index]) > merit(&root->moves[place - 1]))
        place--;
    promote(root, index, place);
}

static void search_depth(Root *root, int depth)
{
    for (int i = 0; i < root->wanted; i++) {
        search_leader(root, &root->moves[i], depth);
        rank(root, i, i);
    }
    for (int i = root->wanted; i < root->count && !root->searcher->stopped; i++) {
        if (score_is_win(root->moves[root->wanted - 1].line.score))
            return;
        if (!challenges(root, i, depth))
            continue;
        root->moves[i].cost /= 2; /* the search has vouched for it */
        rank(root, i, root->wanted);
    }
}

/* A search that stopped just after its leader was refuted prefers any move that has not been. */
static void replace_refuted_leader(Root *root, int last_score)
{
    if (root->wanted > 1 || !score_is_loss(root->moves[0].line.score))
        return;
    for (int i = 1; i < root->count; i++) {
        if (!is_decided(&root->moves[i])) {
            int guess = (last_score < 0 ? last_score : 0) - SCORE_SCALE;
            root->moves[i].line.score = guess > -SCORE_ESTIMATE_MAX ? guess : -SCORE_ESTIMATE_MAX;
            promote(root, i, 0);
            return;
        }
    }
}

static bool leaders_decided(const Root *root)
{
    for (int i = 0; i < root->wanted; i++)
        if (!is_decided(&root->moves[i]))
            return false;
    return true;
}

/* A move that has led for several depths, or that the policy is sure of, rarely changes with more nodes. */
static bool has_spent_enough(const Root *root, int steady_depths)
{
    const SearchLimits *limits = root->searcher->limits;
    int divisor = EARLY_STOP_BASE + EARLY_STOP_PER_DEPTH * steady_depths +
                  (root->moves[0].cost < POLICY_BIT / 2 ? EARLY_STOP_WHEN_SURE : 0);
    return limits->stop_early && limits->nodes &&
           searcher_total_nodes(root->searcher) > limits->nodes / (uint64_t)divisor * EARLY_STOP_BASE;
}

/* Whether the move scores above `node.alpha`. If so it gets its line, with a score of at most `ceiling`. */
static bool comes_near(Root *root, int index, Node node, int ceiling)
{
    Searcher *searcher = root->searcher;
    RootMove *move = &root->moves[index];
    Cell cell = move->line.moves[0];
    int step = node_step(searcher, node, move->cost, index);
    if (is_decided(move) || step > node.depth + searcher->params.prune_root_depth ||
        node_search_move(searcher, node, cell, step) <= node.alpha)
        return false;
    node.beta = ceiling + 1;
    node.depth -= ALTERNATIVE_REDUCTION;
    int score = node_search_move(searcher, node, cell, searcher->params.step_full);
    if (searcher->stopped || score <= node.alpha)
        return false;
    record(root, move, score < ceiling ? score : ceiling);
    move->bonus = 0;
    return true;
}

/* One pass after the search proper, whose bounds in the table dismiss most moves at once. */
static void add_alternatives(Root *root, int depth)
{
    Searcher *searcher = root->searcher;
    int best = root->moves[0].line.score;
    int ceiling = root->moves[root->wanted - 1].line.score;
    int floor = best - searcher->limits->margin - 1;
    if (score_is_decisive(best) || root->wanted > ALTERNATIVES_MAX)
        return;
    searcher->node_limit += searcher->node_limit ? searcher_total_nodes(searcher) : 0;
    searcher->stopped = false;
    searcher_check_limits(searcher);
    for (int i = root->wanted; i < root->count && floor < ceiling && !searcher->stopped; i++) {
        if (!comes_near(root, i, (Node){ 0, depth, floor, floor + 1, false }, ceiling))
            continue;
        rank(root, i, root->wanted);
        root->wanted += root->wanted <= ALTERNATIVES_MAX;
        if (root->wanted > ALTERNATIVES_MAX)
            floor = root->moves[ALTERNATIVES_MAX].line.score;
    }
}

static void report(const Root *root, SearchResult *result)
{
    result->line_count = root->wanted;
    result->nodes = searcher_total_nodes(root->searcher);
    for (int i = 0; i < root->wanted; i++)
        result->lines[i] = root->moves[i].line;
}

static void prepare(Searcher *searcher, Board *board, const SearchLimits *limits)
{
    searcher->board = board;
    searcher->limits = limits;
    searcher->deadline = limits->milliseconds ? clock_wall() + (double)limits->milliseconds / 1000 : 0;
    searcher->nodes = searcher->nodes_shared = 0;
    searcher->node_limit = limits->nodes;
    searcher->next_check = UINT64_MAX; /* the first depth always finishes, so that every line has a score */
    searcher->stopped = false;
    history_clear(&searcher->history);
    for (int ply = 0; ply < SEARCH_MAX_PLY + 2; ply++)
        searcher->levels[ply].killer = CELL_NONE;

    evaluator_start(searcher->evaluator, searcher->weights->network, searcher->kernels, board);
    searcher->levels[0].score = evaluator_score(searcher->evaluator, 0);
}

static void deepen(Root *root, SearchResult *result)
{
    Searcher *searcher = root->searcher;
    const SearchLimits *limits = searcher->limits;
    int steady_depths = 0;
    int last_depth = limits->depth > 0 && limits->depth < MAX_DEPTH ? limits->depth : MAX_DEPTH;
    for (int depth = 1; depth <= last_depth && !searcher->stopped; depth++) {
        Cell leader = root->moves[0].line.moves[0];
        search_depth(root, depth * PLY + searcher->depth_offset);
        steady_depths = root->moves[0].line.moves[0] == leader ? steady_depths + 1 : 0;
        if (searcher->stopped) {
            replace_refuted_leader(root, result->lines[0].score);
            return;
        }
        result->depth = depth;
        report(root, result);
        if (limits->on_depth)
            limits->on_depth(limits->context, result);
        if (leaders_decided(root) || has_spent_enough(root, steady_depths))
            return;
        searcher_check_limits(searcher);
    }
}

SearchResult root_search(Searcher *searcher, Board *board, SearchLimits limits)
{
    SearchResult result = { 0 };
    CellSet cells = first_moves(board, &limits);
    if (!cell_set_any(cells))
        return result;
    if (limits.stop_early && cell_set_count(cells) == 1 && tactics_at_once(board).plies == 0) {
        result.line_count = 1;
        result.lines[0] = (SearchLine){ SCORE_NONE, 1, { cell_set_first(cells) } };
        return result;
    }

    prepare(searcher, board, &limits);
    Root root;
    root.searcher = searcher;
    list_moves(&root, cells);
    assert(root.count > 0);
    deepen(&root, &result);
    if (limits.margin > 0)
        add_alternatives(&root, result.depth * PLY);
    report(&root, &result);
    return result;
}

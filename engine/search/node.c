#include "engine/search/node.h"

#include <stdlib.h>

#include "engine/search/horizon.h"
#include "engine/search/picker.h"
#include "engine/search/tactics.h"

enum { UNVISITED_MIN_DEPTH = 3 * PLY, DEPTH_DECIDED = INT16_MAX / 2, HISTORY_PACE = 8, WHOLE = 64 };

/* What is known of a node's position so far. */
typedef struct {
    int score;
    Cell move;
    bool no_vcf;
} Finding;

static int node_search(Searcher *searcher, Node node);

static int min_of(int a, int b)
{
    return a < b ? a : b;
}

static bool on_main_line(Node node)
{
    return node.beta - node.alpha > 1;
}

/* A win or loss, counted from `plies` further down the line. */
static int score_moved_down(int score, int plies)
{
    return score_is_win(score) ? score + plies : score_is_loss(score) ? score - plies : score;
}

static int score_of_tactic(Node node, Tactic tactic)
{
    return tactic.plies > 0 ? SCORE_WIN - node.ply - tactic.plies : -SCORE_WIN + node.ply - tactic.plies;
}

static Node child_of(Node node, int step)
{
    return (Node){ node.ply + 1, node.depth - step, -node.beta, -node.alpha,
                   !on_main_line(node) && !node.expects_cut };
}

int node_step(const Searcher *searcher, Node node, int cost, int tried)
{
    const SearchParams *params = &searcher->params;
    int per_bit = params->step_per_bit + params->step_per_depth * node.depth / (4 * PLY);
    int step = params->step_base + per_bit * cost / POLICY_BIT;
    if (tried == 0)
        return min_of(step, params->step_full);
    step += params->step_per_move * tried;
    step += node.expects_cut ? params->step_cut_node : on_main_line(node) ? -params->step_main_line : 0;
    return step > params->step_base ? step : params->step_base;
}

static void enter(Searcher *searcher, Cell cell)
{
    table_prefetch(&searcher->table, board_key_after(searcher->board, cell));
    searcher_play(searcher, cell);
}

int node_search_move(Searcher *searcher, Node node, Cell cell, int step)
{
    enter(searcher, cell);
    int score = -node_search(searcher, child_of(node, step));
    board_undo(searcher->board);
    return score;
}

int node_search_late_move(Searcher *searcher, Node node, Cell cell, int step)
{
    Node full = child_of(node, min_of(step, searcher->params.step_full));
    Node probe = { full.ply, node.depth - step, -node.alpha - 1, -node.alpha, true };

    enter(searcher, cell);
    int score = -node_search(searcher, probe);
    if (score > node.alpha && !score_is_win(score) && probe.depth < full.depth && full.depth > 0) {
        probe.depth = full.depth;
        probe.expects_cut = !node.expects_cut;
        score = -node_search(searcher, probe);
    }
    if (score > node.alpha && score < node.beta)
        score = -node_search(searcher, full);
    board_undo(searcher->board);
    return score;
}

static void reward(Searcher *searcher, Node node, Cell cell)
{
    int16_t *history = &searcher->history[board_turn(searcher->board)][cell];
    *history = (int16_t)(*history + (searcher->params.history_weight - *history) / HISTORY_PACE);
    searcher->levels[node.ply].killer = cell;
}

static void penalise(Searcher *searcher, Cell cell)
{
    int16_t *history = &searcher->history[board_turn(searcher->board)][cell];
    *history = (int16_t)(*history - (searcher->params.history_weight + *history) / (2 * HISTORY_PACE));
}

/* Takes in a move's score. Returns true when the node needs no more moves. */
static bool weigh_move(Searcher *searcher, Node *node, Finding *best, Cell cell, int score)
{
    if (searcher->stopped)
        return true;
    best->score = score > best->score ? score : best->score;
    if (score <= node->alpha) {
        if (node->expects_cut)
            penalise(searcher, cell);
        return false;
    }
    Level *level = &searcher->levels[node->ply];
    if (on_main_line(*node))
        search_line_join(&level->line, cell, &level[1].line);
    best->move = cell;
    node->alpha = score;
    if (score >= node->beta)
        reward(searcher, *node, cell);
    return score >= node->beta || score_is_win(score);
}

/* The further the estimate lies below alpha, the less likely a late move is to reach it. */
static int overdraft_allowed(const Searcher *searcher, Node node, int estimate)
{
    const SearchParams *params = &searcher->params;
    int shortfall = node.alpha > estimate ? min_of(node.alpha - estimate, 4 * SCORE_SCALE) : 0;
    return params->prune_depth - params->prune_per_shortfall * shortfall / SCORE_SCALE +
           (on_main_line(node) ? params->prune_main_line : 0);
}

/* Sets the finding's score and move. Its move on entry, from the table, is tried before the policy is run. */
static void search_moves(Searcher *searcher, Node node, int estimate, Finding *best)
{
    const Board *board = searcher->board;
    Colour mover = board_turn(board);
    CellSet moves = tactics_candidates(board);
    Cell hint = best->move;
    best->move = CELL_NONE;
    best->score = tactics_threatened(board) ? -SCORE_WIN + node.ply + 4 : -SCORE_INFINITE;

    int tried = 0;
    if (hint != CELL_NONE && cell_set_has(&moves, hint) && board_allows(board, mover, hint)) {
        int step = node_step(searcher, node, searcher->params.hint_cost, tried++);
        if (weigh_move(searcher, &node, best, hint, node_search_move(searcher, node, hint, step)))
            return;
    }

    int allowance = overdraft_allowed(searcher, node, estimate);
    Picker picker;
    picker_init(&picker, searcher, &searcher->levels[node.ply], moves);
    for (Pick pick = picker_next(&picker); pick.cell != CELL_NONE; pick = picker_next(&picker)) {
        if (pick.cell == hint || !board_allows(board, mover, pick.cell))
            continue;
        int step = node_step(searcher, node, pick.cost, tried);
        /* Skipping moves before one is known to survive would invent losses. */
        int overdraft = step - node.depth - allowance;
        if (overdraft > 0 && !score_is_loss(best->score))
            return;
        if (overdraft > searcher->params.prune_losing_depth && node.alpha >= -SCORE_ESTIMATE_MAX) {
            best->score = -SCORE_ESTIMATE_MAX; /* very bad, but not shown to be lost */
            return;
        }
        int score = tried++ ? node_search_late_move(searcher, node, pick.cell, step)
                            : node_search_move(searcher, node, pick.cell, step);
        if (weigh_move(searcher, &node, best, pick.cell, score))
            return;
    }
    if (best->score == -SCORE_INFINITE)
        best->score = 0;
}

static int remember(Searcher *searcher, Node node, Finding finding, Bound bound)
{
    bool decided = (score_is_win(finding.score) && (bound & BOUND_LOWER)) ||
                   (score_is_loss(finding.score) && (bound & BOUND_UPPER));
    TableEntry entry = {
        .score = (int16_t)score_moved_down(finding.score, node.ply),
        .depth = (int16_t)(decided          ? DEPTH_DECIDED
                           : node.depth > 0 ? node.depth
                                            : 0),
        .move = finding.move,
        .bound = (uint8_t)bound,
        .no_vcf = finding.no_vcf,
    };
    if (!searcher->stopped)
        table_store(&searcher->table, board_key(searcher->board), entry);
    return finding.score;
}

static bool bound_settles(unsigned bound, int score, Node node)
{
    return bound & (score >= node.beta ? BOUND_LOWER : BOUND_UPPER);
}

/* Quicker than tactics_threatened(), as it takes Black's threes at face value. */
static bool faces_three(const Board *board)
{
    return board_has_threat(board, colour_other(board_turn(board)), THREAT_OPEN_FOUR);
}

static bool is_at_horizon(const Searcher *searcher, Node node)
{
    int horizon = faces_three(searcher->board) ? -searcher->params.threat_horizon : 0;
    return node.depth <= horizon || node.ply >= SEARCH_MAX_PLY;
}

static int futility_margin(const Searcher *searcher, Node node)
{
    const SearchParams *params = &searcher->params;
    return params->futility_base + params->futility_per_ply * node.depth / PLY +
           params->futility_per_lead * abs(node.beta) / SCORE_SCALE +
           (faces_three(searcher->board) ? params->futility_threatened : 0);
}

static int razor_margin(const Searcher *searcher, Node node)
{
    return searcher->params.razor_base + searcher->params.razor_per_ply * node.depth / PLY;
}

static void advance_accumulator(Searcher *searcher, Level *level)
{
    searcher->kernels->advance(searcher->network, searcher->board, &level[-1].accumulator,
                               &level->accumulator);
}

static int end_with_tactic(Searcher *searcher, Node node, Tactic tactic)
{
    if (tactic.plies > 0 && on_main_line(node))
        search_line_join(&searcher->levels[node.ply].line, tactic.move, NULL);
    return score_of_tactic(node, tactic);
}

/* The network's score, steadied by the last position's, or the table's bound where that says more. */
static int estimate_position(Searcher *searcher, Level *level, const TableEntry *known)
{
    advance_accumulator(searcher, level);
    level->score = network_score(searcher->kernels, searcher->network, &level->accumulator,
                                 board_turn(searcher->board), &level->hidden);
    int estimate = level->score;
    if (level[-1].score != SCORE_NONE)
        estimate -= (estimate + level[-1].score) * searcher->params.parent_share / WHOLE;
    bool bounded = known && !score_is_decisive(known->score) &&
                   (known->bound & (known->score > estimate ? BOUND_LOWER : BOUND_UPPER));
    return bounded ? known->score : estimate;
}

/* A position with a choice of moves. `known` is its table entry, or NULL. */
static int search_open_position(Searcher *searcher, Node node, const TableEntry *known)
{
    Level *level = &searcher->levels[node.ply];
    int estimate = estimate_position(searcher, level, known);
    Finding finding = { estimate, known ? known->move : (Cell)CELL_NONE, known && known->no_vcf };

    bool at_horizon = is_at_horizon(searcher, node);
    bool may_guess = !on_main_line(node) && !score_is_decisive(node.beta);
    if (at_horizon && estimate >= node.beta)
        return estimate;
    if (may_guess && estimate >= node.beta && estimate - futility_margin(searcher, node) >= node.beta)
        return estimate - (estimate - node.beta) * searcher->params.futility_caution / WHOLE;

    if (!finding.no_vcf && (!at_horizon || estimate > -searcher->params.vcf_despair)) {
        Tactic vcf = horizon_find_vcf(searcher);
        if (vcf.plies)
            return remember(searcher, node,
                            (Finding){ end_with_tactic(searcher, node, vcf), vcf.move, false }, BOUND_EXACT);
        finding.no_vcf = true;
    }
    if (at_horizon ||
        (may_guess && estimate <= node.alpha && estimate + razor_margin(searcher, node) <= node.alpha))
        return estimate;

    if (finding.move == CELL_NONE && node.depth >= UNVISITED_MIN_DEPTH &&
        (node.expects_cut || on_main_line(node)))
        node.depth -= min_of(searcher->params.step_unvisited, UNVISITED_MIN_DEPTH - 1);
    level[2].killer = CELL_NONE;
    search_moves(searcher, node, estimate, &finding);
    Bound bound = finding.score >= node.beta   ? BOUND_LOWER
                  : finding.score > node.alpha ? BOUND_EXACT
                                               : BOUND_UPPER;
    return remember(searcher, node, finding, bound);
}

static int search_forced_block(Searcher *searcher, Node node, Cell block)
{
    Level *level = &searcher->levels[node.ply];
    advance_accumulator(searcher, level);
    level->score = SCORE_NONE;
    int score = node_search_move(searcher, node, block, searcher->params.step_forced);
    if (on_main_line(node))
        search_line_join(&level->line, block, &level[1].line);
    return score;
}

static int node_search(Searcher *searcher, Node node)
{
    const Board *board = searcher->board;
    searcher->levels[node.ply].line.length = 0;
    if (searcher->stopped || board->stone_count == BOARD_POINTS)
        return 0;

    Tactic tactic = tactics_at_once(board);
    if (tactic.plies)
        return end_with_tactic(searcher, node, tactic);
    if (tactic.move != CELL_NONE)
        return node.ply < SEARCH_MAX_PLY ? search_forced_block(searcher, node, tactic.move) : 0;

    const TableEntry *known = table_find(&searcher->table, board_key(board));
    if (known && known->depth >= node.depth) {
        int score = score_moved_down(known->score, -node.ply);
        if (!on_main_line(node) && bound_settles(known->bound, score, node))
            return score;
    }
    return search_open_position(searcher, node, known);
}

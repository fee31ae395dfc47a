#include "engine/search/node.h"

#include "engine/search/entry.h"
#include "engine/search/horizon.h"
#include "engine/search/picker.h"
#include "engine/search/tactics.h"

enum { UNVISITED_MIN_DEPTH = 3 * PLY };

/* What is known of a node's position so far. */
typedef struct {
    int score;
    Cell move;
} Finding;

/* The score at `node`, for the side to move there, where `cell` leads. */
static int visit(Searcher *searcher, Node node, Cell cell);

static int min_of(int a, int b)
{
    return a < b ? a : b;
}

static int score_of_tactic(Node node, Tactic tactic)
{
    return tactic.plies > 0 ? SCORE_WIN - node.ply - tactic.plies : -SCORE_WIN + node.ply - tactic.plies;
}

static Node child_of(Node node, int step)
{
    return (Node){ node.ply + 1, node.depth - step, -node.beta, -node.alpha,
                   !node_on_main_line(node) && !node.expects_cut };
}

int node_step(const Searcher *searcher, Node node, int cost, int tried)
{
    const SearchParams *params = &searcher->params;
    int per_bit = params->step_per_bit + params->step_per_depth * node.depth / (4 * PLY);
    int step = params->step_base + per_bit * cost / POLICY_BIT;
    if (tried == 0)
        return min_of(step, params->step_full);
    step += params->step_per_move * tried;
    step += node.expects_cut ? params->step_cut_node : node_on_main_line(node) ? -params->step_main_line : 0;
    return step > params->step_base ? step : params->step_base;
}

int node_search_move(Searcher *searcher, Node node, Cell cell, int step)
{
    return -visit(searcher, child_of(node, step), cell);
}

int node_search_late_move(Searcher *searcher, Node node, Cell cell, int step)
{
    Node full = child_of(node, min_of(step, searcher->params.step_full));
    Node probe = { full.ply, node.depth - step, -node.alpha - 1, -node.alpha, true };

    int score = -visit(searcher, probe, cell);
    if (score > node.alpha && !score_is_win(score) && probe.depth < full.depth && full.depth > 0) {
        probe.depth = full.depth;
        probe.expects_cut = !node.expects_cut;
        score = -visit(searcher, probe, cell);
    }
    if (score > node.alpha && score < node.beta)
        score = -visit(searcher, full, cell);
    return score;
}

/* Takes in a move's score. Returns true when the node needs no more moves. */
static bool weigh_move(Searcher *searcher, Node *node, Finding *best, Cell cell, int score)
{
    if (searcher->stopped)
        return true;
    best->score = score > best->score ? score : best->score;
    if (score <= node->alpha) {
        if (node->expects_cut)
            history_penalise(&searcher->history, &searcher->params, board_turn(searcher->board), cell);
        return false;
    }
    Level *level = &searcher->levels[node->ply];
    if (node_on_main_line(*node))
        search_line_join(&level->line, cell, &level[1].line);
    best->move = cell;
    node->alpha = score;
    if (score >= node->beta) {
        history_reward(&searcher->history, &searcher->params, move_context(searcher->board), cell);
        level->killer = cell;
    }
    return score >= node->beta || score_is_win(score);
}

/* The further the estimate lies below alpha, the less likely a late move is to reach it. */
static int late_move_pruning_margin(const Searcher *searcher, Node node, int estimate)
{
    const SearchParams *params = &searcher->params;
    int shortfall = node.alpha > estimate ? min_of(node.alpha - estimate, 4 * SCORE_SCALE) : 0;
    return params->prune_depth - params->prune_per_shortfall * shortfall / SCORE_SCALE +
           (node_on_main_line(node) ? params->prune_main_line : 0);
}

/* Sets the finding's score and move. Its move on entry, from the table, is tried before the policy is run. */
static void search_moves(Searcher *searcher, Node node, int estimate, Finding *best)
{
    const Board *board = searcher->board;
    Colour mover = board_turn(board);
    CellSet moves = tactics_candidates(board);
    Cell hint = best->move;
    table_prefetch(&searcher->table, board_key_after(board, hint));
    best->move = CELL_NONE;
    best->score = tactics_threatened(board) ? -SCORE_WIN + node.ply + 4 : -SCORE_INFINITE;

    int tried = 0;
    if (hint != CELL_NONE && cell_set_has(&moves, hint) && board_allows(board, mover, hint)) {
        int step = node_step(searcher, node, searcher->params.hint_cost, tried++);
        if (weigh_move(searcher, &node, best, hint, node_search_move(searcher, node, hint, step)))
            return;
    }

    int margin = late_move_pruning_margin(searcher, node, estimate);
    Picker picker;
    picker_init(&picker, searcher, node.ply, moves);
    for (Pick pick = picker_next(&picker); pick.cell != CELL_NONE; pick = picker_next(&picker)) {
        if (pick.cell == hint || !board_allows(board, mover, pick.cell))
            continue;
        int step = node_step(searcher, node, pick.cost, tried);
        int excess = step - node.depth - margin;
        /* Skipping moves before one is known to survive must not invent a loss. */
        if (excess > 0 && !score_is_loss(best->score))
            return;
        if (excess > searcher->params.prune_losing_depth && node.alpha >= -SCORE_ESTIMATE_MAX) {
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

static int note_tactic(Searcher *searcher, Node node, Tactic tactic, TableEntry *entry)
{
    if (tactic.plies > 0 && node_on_main_line(node))
        search_line_join(&searcher->levels[node.ply].line, tactic.move, NULL);
    int score = score_of_tactic(node, tactic);
    entry_note_result(entry, node, score, tactic.move, BOUND_EXACT);
    return score;
}

/* A bound teaches only when it lies on the far side of the network's score. */
static void learn_from_result(Searcher *searcher, Node node, int score)
{
    const SearchParams *params = &searcher->params;
    const Level *level = &searcher->levels[node.ply];
    int error = score - level->score - level->correction;
    if (searcher->stopped || error == 0 || (error > 0 ? score <= node.alpha : score >= node.beta))
        return;
    error = error > 0 ? min_of(error, params->correction_limit) : -min_of(-error, params->correction_limit);
    history_note_error(&searcher->history, move_context(searcher->board), error,
                       params->correction_pace * (node.depth > 0 ? node.depth + PLY : PLY) / PLY);
}

static int expand(Searcher *searcher, Node node, TableEntry *entry)
{
    if (!node.expects_cut) /* the policy will be wanted, and the children start from here */
        evaluator_prepare(searcher->evaluator, node.ply);
    if (entry->move == CELL_NONE && node.depth >= UNVISITED_MIN_DEPTH &&
        (node.expects_cut || node_on_main_line(node)))
        node.depth -= min_of(searcher->params.step_unvisited, UNVISITED_MIN_DEPTH - 1);
    searcher->levels[node.ply + 2].killer = CELL_NONE;
    Finding finding = { 0, entry->move };
    search_moves(searcher, node, entry_estimate(searcher, node, entry), &finding);
    learn_from_result(searcher, node, finding.score);
    Bound bound = finding.score > node.alpha ? BOUND_EXACT : BOUND_UPPER;
    entry_note_result(entry, node, finding.score, finding.move,
                      finding.score >= node.beta ? BOUND_LOWER : bound);
    return finding.score;
}

/* A position with a choice of moves. Adds what it learns to `entry`. */
static int search_open_position(Searcher *searcher, Node node, TableEntry *entry)
{
    Level *level = &searcher->levels[node.ply];
    Colour mover = board_turn(searcher->board);
    evaluator_advance(searcher->evaluator, node.ply);
    entry->faces_three = board_has_threat(searcher->board, colour_other(mover), THREAT_OPEN_FOUR);
    if (!entry->scored)
        entry->network_score = (int16_t)(entry_at_horizon(searcher, node, entry)
                                             ? evaluator_score_leaf
                                             : evaluator_score)(searcher->evaluator, node.ply);
    entry->scored = true;
    level->score = entry->network_score;

    int score = entry_settle_by_estimate(searcher, node, entry);
    if (score == SCORE_NONE && !entry->no_vcf) {
        Tactic vcf = horizon_find_vcf(searcher);
        if (vcf.plies)
            return note_tactic(searcher, node, vcf, entry);
        entry->no_vcf = true;
        score = entry_settle_by_estimate(searcher, node, entry);
    }
    return score != SCORE_NONE ? score : expand(searcher, node, entry);
}

static int search_forced_block(Searcher *searcher, Node node, Cell block)
{
    Level *level = &searcher->levels[node.ply];
    table_prefetch(&searcher->table, board_key_after(searcher->board, block));
    evaluator_advance(searcher->evaluator, node.ply);
    level->score = SCORE_NONE;
    int score = node_search_move(searcher, node, block, searcher->params.step_forced);
    if (node_on_main_line(node))
        search_line_join(&level->line, block, &level[1].line);
    return score;
}

static int search_position(Searcher *searcher, Node node, TableEntry entry)
{
    if (searcher->stopped || searcher->board->stone_count == BOARD_POINTS)
        return 0;
    Tactic tactic = tactics_at_once(searcher->board);
    if (tactic.plies == 0 && tactic.move != CELL_NONE)
        return node.ply < SEARCH_MAX_PLY ? search_forced_block(searcher, node, tactic.move) : 0;

    int score = tactic.plies ? note_tactic(searcher, node, tactic, &entry)
                             : search_open_position(searcher, node, &entry);
    if (!searcher->stopped)
        table_store(&searcher->table, board_key(searcher->board), entry);
    return score;
}

static int visit(Searcher *searcher, Node node, Cell cell)
{
    Level *level = &searcher->levels[node.ply];
    level->line.length = 0;
    level->correction =
        history_correction(&searcher->history, &searcher->params, move_context_after(searcher->board, cell));
    TableEntry entry = { .move = CELL_NONE };
    bool known = table_find(&searcher->table, board_key_after(searcher->board, cell), &entry);
    int score = known ? entry_settle(searcher, node, &entry) : SCORE_NONE;
    if (score != SCORE_NONE)
        return score;
    searcher_play(searcher, cell);
    score = search_position(searcher, node, entry);
    board_undo(searcher->board);
    return score;
}

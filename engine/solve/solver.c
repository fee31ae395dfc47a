#include "engine/solve/solver.h"

#include <stdlib.h>

#include "engine/solve/vct.h"

enum { VCF_SHARE = 8 }; /* the VCF table takes one part in this many of the memory */

Solver *solver_create(size_t table_bytes)
{
    Solver *solver = calloc(1, sizeof *solver);
    if (solver && vcf_search_init(&solver->search, table_bytes / VCF_SHARE) &&
        threat_graph_init(&solver->graph, table_bytes - table_bytes / VCF_SHARE)) {
        move_order_init(&solver->move_order);
        return solver;
    }
    solver_destroy(solver);
    return NULL;
}

void solver_destroy(Solver *solver)
{
    if (!solver)
        return;
    vcf_search_free(&solver->search);
    threat_graph_free(&solver->graph);
    free(solver);
}

void solver_set_stop(Solver *solver, const atomic_bool *stop)
{
    solver->stop = stop;
}

static void line_play(MoveList *line, Board *board, Cell cell)
{
    line->cells[line->count++] = cell;
    board_play(board, cell);
}

static void line_play_vcf(MoveList *line, Solver *solver)
{
    Board *board = solver->search.board;
    Vcf vcf;
    vcf_find(&solver->search, solver->effort, &vcf);
    for (int i = 0; !board_has_threat(board, solver->attacker, THREAT_FIVE); i++) {
        line_play(line, board, vcf.fours[i]);
        Cell block = CELL_PASS;
        CELL_SET_FOR_EACH (cell, board_threat_cells(board, solver->attacker, THREAT_FIVE))
            if (board_allows(board, board_turn(board), cell))
                block = cell;
        line_play(line, board, block);
    }
    line_play(line, board, cell_set_first(board_threat_cells(board, solver->attacker, THREAT_FIVE)));
}

/* The defence that lasts longest, or NULL if there is none. A four that only gains time is left out. */
static const GraphEdge *best_defence(const Solver *solver, const GraphNode *node)
{
    const Board *board = solver->search.board;
    CellSet fours = board_four_cells(board, board_turn(board));
    const GraphEdge *edges = threat_graph_edges(&solver->graph, node);
    const GraphEdge *best = NULL;
    int best_worth = 0;
    for (const GraphEdge *edge = edges; edge < edges + node->edge_count; edge++) {
        if (edge->move == CELL_PASS && best)
            continue;
        bool blocks =
            edge->move != CELL_PASS && board_threat(board, solver->attacker, edge->move) >= THREAT_FOUR;
        int worth = 2 * solver->graph.nodes[edge->child].plies + blocks;
        if (!cell_set_has(&fours, edge->move) && edge->move != CELL_PASS)
            worth += 2 * MAX_PLIES;
        if (worth > best_worth) {
            best = edge;
            best_worth = worth;
        }
    }
    return best;
}

static void write_main_line(Solver *solver, MoveList *line)
{
    Board *board = solver->search.board;
    const GraphNode *node = &solver->graph.nodes[solver->root];
    for (;;) {
        bool attacking = board_turn(board) == solver->attacker;
        if (attacking && node->by_vcf)
            break;
        const GraphEdge *edge =
            attacking ? threat_graph_edges(&solver->graph, node) : best_defence(solver, node);
        line_play(line, board, edge ? edge->move : (Cell)CELL_PASS);
        if (!edge)
            break;
        node = &solver->graph.nodes[edge->child];
    }
    line_play_vcf(line, solver);
    for (int i = 0; i < line->count; i++)
        board_undo(board);
}

static Solution solve(Solver *solver, Board *board, Colour attacker, SolveMethod method, uint64_t max_nodes)
{
    solver->attacker = attacker;
    solver->method = method;
    vcf_search_start(&solver->search, board, max_nodes);
    solver->search.stop = solver->stop;
    Solution solution = { .verdict = vct_search(solver) };
    solution.nodes = solver->search.nodes;
    if (solution.verdict == VERDICT_WIN) {
        /* The line repeats VCF searches that are known to succeed, so they need no limit. */
        solver->search.max_nodes = SOLVE_NO_LIMIT;
        solver->search.stop = NULL;
        write_main_line(solver, &solution.line);
    }
    return solution;
}

Solution solver_prove_win(Solver *solver, Board *board, SolveMethod method, uint64_t max_nodes)
{
    return solve(solver, board, board_turn(board), method, max_nodes);
}

Solution solver_prove_loss(Solver *solver, Board *board, SolveMethod method, uint64_t max_nodes)
{
    Colour defender = board_turn(board);
    solver->root = REF_UNTRIED;
    bool pass_draws = board_recent_move(board, 1) == CELL_PASS;
    if (pass_draws || board_has_threat(board, defender, THREAT_FIVE))
        return (Solution){ .verdict = VERDICT_NONE };
    return solve(solver, board, colour_other(defender), method, max_nodes);
}

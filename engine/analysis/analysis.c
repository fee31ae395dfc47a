#include "engine/analysis/analysis.h"

#include <string.h>

#include "engine/search/whole_lines.h"
#include "engine/solve/solver.h"

enum { PROOF_NODES = 500000, SOLVER_BYTES = 16 << 20 };

static void set_continuation(MoveList *moves, const Cell *cells, int count)
{
    memcpy(moves->cells + 1, cells, (size_t)count);
    moves->count = count + 1;
}

static void try_to_prove(Solver *solver, Board *board, AnalysedLine *line)
{
    board_play(board, line->moves.cells[0]);
    line->proved = board_outcome(board) != OUTCOME_UNFINISHED;
    for (SolveMethod method = SOLVE_VCF; method <= SOLVE_VCT && !line->proved; method++) {
        Solution solution = board_turn(board) == line->winner
                                ? solver_prove_win(solver, board, method, PROOF_NODES)
                                : solver_prove_loss(solver, board, method, PROOF_NODES);
        line->proved = solution.verdict == VERDICT_WIN;
        if (line->proved)
            set_continuation(&line->moves, solution.line.cells, solution.line.count);
    }
    board_undo(board);
}

static void describe(Solver *solver, Board *board, const SearchLine *found, AnalysedLine *line)
{
    Colour mover = board_turn(board);
    *line = (AnalysedLine){ .moves.cells = { found->moves[0] },
                            .score = found->score,
                            .winner = EMPTY,
                            .value = score_expectation(mover == BLACK ? found->score : -found->score) };
    set_continuation(&line->moves, found->moves + 1, found->length - 1);
    if (!score_is_decisive(found->score))
        return;
    line->winner = score_is_win(found->score) ? mover : colour_other(mover);
    try_to_prove(solver, board, line);
    line->finish = finish_of_line(board, line->winner, line->moves.cells, line->moves.count);
    finish_trim(&line->moves);
}

bool analysis_run(const Weights *weights, Board *board, SearchLimits limits, Analysis *analysis, Error *err)
{
    Searcher *searcher = searcher_create(weights, search_table_bytes(limits.nodes));
    Solver *solver = solver_create(SOLVER_BYTES);
    bool ready = searcher && solver;
    if (ready) {
        SearchResult found = searcher_run_whole_lines(searcher, board, limits);
        analysis->depth = found.depth;
        analysis->nodes = found.nodes;
        analysis->line_count = found.line_count;
        for (int i = 0; i < found.line_count; i++)
            describe(solver, board, &found.lines[i], &analysis->lines[i]);
    }
    solver_destroy(solver);
    searcher_destroy(searcher);
    return ready || error_out_of_memory(err);
}

#include "engine/service/analysis.h"

#include <string.h>

#include "engine/notation/moves.h"

enum { PROOF_NODES = 500000 };

static void set_continuation(MoveList *moves, const Cell *cells, int count)
{
    memcpy(moves->cells + 1, cells, (size_t)count);
    moves->count = count + 1;
}

static const SearchLine *whole_line(const SearchLine *line, const SearchResult *last_depth)
{
    for (int i = 0; i < last_depth->line_count && !score_is_decisive(line->score); i++) {
        const SearchLine *whole = &last_depth->lines[i];
        if (whole->length > line->length && memcmp(whole->moves, line->moves, (size_t)line->length) == 0)
            return whole;
    }
    return line;
}

void analysis_describe(Analysis *analysis, Colour mover, const SearchResult *found,
                       const SearchResult *last_depth)
{
    *analysis = (Analysis){ .depth = found->depth, .line_count = found->line_count, .nodes = found->nodes };
    for (int i = 0; i < found->line_count; i++) {
        const SearchLine *whole = whole_line(&found->lines[i], last_depth);
        int score = found->lines[i].score;
        AnalysedLine *line = &analysis->lines[i];
        *line = (AnalysedLine){ .moves.cells = { whole->moves[0] },
                                .score = score,
                                .value = score_expectation(mover == BLACK ? score : -score),
                                .winner = EMPTY };
        set_continuation(&line->moves, whole->moves + 1, whole->length - 1);
        if (score != SCORE_NONE && score_is_decisive(score))
            line->winner = score_is_win(score) ? mover : colour_other(mover);
    }
}

void analysed_line_prove(AnalysedLine *line, Solver *solver, Board *board)
{
    if (line->winner == EMPTY)
        return;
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
    line->finish = finish_of_line(board, line->winner, line->moves.cells, line->moves.count);
    finish_trim(&line->moves);
}

json_t *analysed_line_json(const AnalysedLine *line)
{
    return json_pack("{s:s, s:f, s:i, s:s, s:b, s:s?}", "move", cell_text(line->moves.cells[0]).text, "value",
                     line->value, "mover_score", line->score, "line",
                     moves_text(line->moves.cells, line->moves.count).text, "proved", line->proved, "finish",
                     line->finish == FINISH_NONE ? NULL : finish_name(line->finish));
}

json_t *analysis_json(const Analysis *analysis, Colour mover)
{
    json_t *moves = json_array();
    for (int i = 0; i < analysis->line_count; i++)
        moves = json_array_with(moves, analysed_line_json(&analysis->lines[i]));
    return json_pack("{s:s, s:i, s:I, s:o}", "to_move", mover == BLACK ? "black" : "white", "depth",
                     analysis->depth, "nodes", (json_int_t)analysis->nodes, "moves", moves);
}

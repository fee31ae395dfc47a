#include "book/study/frontier.h"

#include <math.h>

#include "base/random.h"
#include "book/model/estimate.h"
#include "engine/notation/openings.h"

enum {
    DEEPEN_FACTOR = 4,
    FIRST_MOVES_ADDED = 2,
    MOVES_ADDED_DEEP = 1,
    PROOF_FACTOR = 8,
    RETRY_FACTOR = 4,        /* over the nodes of the attempt that failed */
    MOST_PROOF_FACTOR = 64,  /* over `expand_nodes` */
    MOST_EFFORT_FACTOR = 16, /* over `expand_nodes`; from there on lines only grow longer */
};

/* A proof is tried where the value is this near to 0 or 1, and is taken to be worth this much error. */
static const double PROOF_MARGIN = 0.03, PROOF_WORTH = 0.04;

static uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static bool is_due_a_proof(const Frontier *frontier, const BookPosition *position)
{
    if (position->ply <= FIFTH_PLY || position->proof != OUTCOME_UNFINISHED || position->proof_nodes ||
        position->search.score == SCORE_NONE)
        return false;
    return score_is_decisive(position->search.score) ||
           (fabs(position->estimate.value - 0.5) > 0.5 - PROOF_MARGIN &&
            position->search.nodes >= frontier->method->expand_nodes);
}

/* Where the solver failed and the moves have been ranked since, the prover tries quiet moves too. */
static bool is_due_the_prover(const Frontier *frontier, const BookPosition *position)
{
    return position->ply > FIFTH_PLY && position->proof == OUTCOME_UNFINISHED && position->expanded &&
           position->proof_nodes &&
           position->proof_nodes < MOST_PROOF_FACTOR * frontier->method->expand_nodes &&
           fabs(position->estimate.value - 0.5) > 0.5 - PROOF_MARGIN;
}

/* A trifle that decides among proved moves: mostly for those whose proofs were hard. */
static double stubbornness(const BookPosition *position, uint64_t seed)
{
    return 1e-18 * (double)position->proof_nodes * (double)(seed % 1000);
}

bool frontier_descend(const Frontier *frontier, MoveList *line, uint64_t seed, bool for_work)
{
    const Book *book = frontier->book;
    for (BookCursor at = book_find(book, line->cells, line->count);;) {
        BookPosition position = book_position(book, &at);
        bool is_proved = position.proof != OUTCOME_UNFINISHED;
        if (!(position.expanded || (is_proved && !for_work)) || (is_proved && at.ply > FIFTH_PLY))
            return false;
        /* Half of the worlds go past the prover's position, whose job may be too long for the round. */
        bool tries_prover = random_derive(seed, book_node_key(book, at.node)) % 2 == 0;
        if (for_work &&
            (is_due_a_proof(frontier, &position) || (tries_prover && is_due_the_prover(frontier, &position))))
            return false;
        double sign = book_position_turn(&position) == BLACK ? 1 : -1;
        double best = -2;
        if (for_work && position_has_outside(&position))
            best =
                sign * estimate_draw(estimate_search(position.outside), ~seed, book_node_key(book, at.node));

        BookMove moves[BOOK_MAX_MOVES];
        int count = book_moves(book, &at, BOOK_MOVES_DISTINCT, moves);
        Cell move = CELL_NONE;
        for (int i = 0; i < count; i++) {
            BookPosition child = book_node_position(book, moves[i].node);
            double value = sign * estimate_draw(child.estimate, seed, book_node_key(book, moves[i].node));
            if (child.proof != OUTCOME_UNFINISHED)
                value += stubbornness(&child, random_derive(seed, moves[i].cell));
            if (position_is_examined(&child) && value > best) {
                best = value;
                move = move_usual_form(&at.key, at.ply, moves[i].cell);
            }
        }
        if (move == CELL_NONE)
            return for_work && position_has_outside(&position);
        line->cells[line->count++] = move;
        at = book_step(book, &at, move);
    }
}

static Work search_work(const BookCursor *at, const MoveList *line, int lines, uint64_t effort, double error)
{
    SearchJob search = { .nodes = effort * (uint64_t)lines, .lines = lines, .distinct = true };
    return (Work){ .job = { .kind = JOB_SEARCH, .start = *line, .search = search },
                   .key = symmetric_key_canonical(&at->key, NULL),
                   .cost = search.nodes,
                   .doubt = error * error,
                   .need = NEED_DOUBT };
}

Work frontier_search(const Frontier *frontier, const MoveList *line, uint64_t nodes)
{
    BookCursor at = book_find(frontier->book, line->cells, line->count);
    return search_work(&at, line, 1, nodes, book_position(frontier->book, &at).estimate.error);
}

Work frontier_expand(const Frontier *frontier, const MoveList *line, uint64_t nodes)
{
    BookCursor at = book_find(frontier->book, line->cells, line->count);
    return search_work(&at, line, 2, nodes, book_position(frontier->book, &at).estimate.error);
}

static CellSet empty_after(const MoveList *line)
{
    CellSet cells = cell_set_whole_board();
    for (int i = 0; i < line->count; i++)
        if (cell_on_board(line->cells[i]))
            cell_set_remove(&cells, line->cells[i]);
    return cells;
}

CellSet distinct_moves_in_square(const MoveList *line, int side)
{
    SymmetricKey key = symmetric_key_of(line->cells, line->count);
    CellSet moves = { 0 };
    CELL_SET_FOR_EACH (cell, empty_after(line))
        if (cell_in_square(cell, side) && move_usual_form(&key, line->count, cell) == cell)
            cell_set_add(&moves, cell);
    return moves;
}

static CellSet unsearched_moves(const Book *book, const BookCursor *at, const MoveList *line)
{
    CellSet cells = empty_after(line);
    BookMove moves[BOOK_MAX_MOVES];
    int count = book_moves(book, at, BOOK_MOVES_ALL, moves);
    for (int i = 0; i < count; i++)
        if (cell_on_board(moves[i].cell) &&
            book_node_position(book, moves[i].node).search.score != SCORE_NONE)
            cell_set_remove(&cells, moves[i].cell);
    return cells;
}

Work frontier_add_moves(const Frontier *frontier, const MoveList *line, int count, bool harder)
{
    const StudyMethod *method = frontier->method;
    BookCursor at = book_find(frontier->book, line->cells, line->count);
    BookPosition position = book_position(frontier->book, &at);
    BookSearch last = position_has_outside(&position) ? position.outside : position.search;
    bool searched = last.score != SCORE_NONE;
    uint64_t effort = searched ? last.nodes : 0;
    if (harder && effort < MOST_EFFORT_FACTOR * method->expand_nodes)
        effort += line->count > FIFTH_PLY ? effort : effort / 2;

    Work work =
        search_work(&at, line, count < SEARCH_MAX_LINES ? count + 1 : SEARCH_MAX_LINES,
                    larger(effort, method->search_nodes), searched ? estimate_search(last).error : 0.3);
    if (position.expanded) {
        work.job.search.restricted = true;
        work.job.search.permitted = unsearched_moves(frontier->book, &at, line);
        /* A search that runs out of moves has met a threat, and up to the fifth move there is none. */
        bool ran_out = !position_has_outside(&position) && line->count > FIFTH_PLY;
        if (ran_out || !cell_set_any(work.job.search.permitted))
            work.doubt = 0;
    }
    return work;
}

void frontier_shorten(Work *work, uint64_t nodes)
{
    SearchJob *search = &work->job.search;
    if (work->job.kind != JOB_SEARCH || work->cost <= nodes || search->lines <= 2)
        return;
    uint64_t effort = search->nodes / (uint64_t)search->lines;
    search->lines = (int)larger(nodes / effort, 2);
    work->cost = search->nodes = effort * (uint64_t)search->lines;
}

Work frontier_prove(const Frontier *frontier, const MoveList *line, uint64_t nodes)
{
    BookCursor at = book_find(frontier->book, line->cells, line->count);
    BookPosition position = book_position(frontier->book, &at);
    bool loses = (position.estimate.value > 0.5) != (book_position_turn(&position) == BLACK);
    double error = fmax(position.estimate.error, PROOF_WORTH);
    return (
        Work){ .job = { .kind = JOB_PROOF, .start = *line, .proof = { SOLVE_VCT, loses, .nodes = nodes } },
               .key = symmetric_key_canonical(&at.key, NULL),
               .cost = nodes,
               .doubt = error * error,
               .need = NEED_DOUBT };
}

bool frontier_is_finished(const Frontier *frontier, const MoveList *line)
{
    Board board;
    board_setup(&board, book_manifest(frontier->book)->game, line->cells, line->count);
    return board_outcome(&board) != OUTCOME_UNFINISHED;
}

Work frontier_deepen(const Frontier *frontier, const MoveList *line)
{
    const StudyMethod *method = frontier->method;
    BookCursor at = book_find(frontier->book, line->cells, line->count);
    BookPosition position = book_position(frontier->book, &at);
    uint64_t effort = larger(position.search.nodes, method->search_nodes);
    if (is_due_a_proof(frontier, &position))
        return frontier_prove(frontier, line, larger(2 * effort, PROOF_FACTOR * method->search_nodes));
    if (is_due_the_prover(frontier, &position)) {
        Work work =
            frontier_prove(frontier, line, RETRY_FACTOR * larger(position.proof_nodes, method->expand_nodes));
        work.job.proof.quiet = true;
        return work;
    }
    if (position.proof != OUTCOME_UNFINISHED || position.expanded || frontier_is_finished(frontier, line))
        return (Work){ .need = NEED_DOUBT };
    if (position.search.score == SCORE_NONE)
        return frontier_add_moves(frontier, line, FIRST_MOVES_ADDED, false);
    if (!score_is_decisive(position.search.score) && effort < method->expand_nodes)
        return frontier_search(frontier, line, DEEPEN_FACTOR * effort);
    Work work = frontier_add_moves(frontier, line, MOVES_ADDED_DEEP, true);
    work.doubt = position.estimate.error * position.estimate.error;
    return work;
}

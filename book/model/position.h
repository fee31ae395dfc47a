/* What a book knows of one position. Evidence, which is measured, is kept apart from what the backup
 * derives from it. Every score, value and result here takes Black's view. */
#ifndef TENGEN_BOOK_MODEL_POSITION_H
#define TENGEN_BOOK_MODEL_POSITION_H

#include <stdlib.h>

#include "engine/eval/score.h"
#include "engine/rules/board.h"

/* Finished games. */
typedef struct {
    uint32_t black_wins, draws, white_wins;
} Tally;

typedef struct {
    int score;      /* for Black; SCORE_NONE if there was no search */
    uint64_t nodes; /* the effort behind it: a search's nodes, shared equally among its lines */
} BookSearch;

typedef struct {
    double value, error; /* Black's expected score, 0 to 1, and its standard error */
    uint64_t nodes;      /* the effort behind it: the greatest search on the line that decides the value */
} Estimate;

/* What a value rests on. Imported games count only where the engine has given nothing. Files store
 * these numbers. */
typedef enum { BASIS_NONE, BASIS_IMPORTED, BASIS_ENGINE } Basis;

typedef struct {
    int ply; /* moves from the empty board; Black is to move when it is even */

    bool from_engine; /* a game, search or proof of ours passed here */
    bool from_import; /* an imported game or tree did */
    Tally selfplay;   /* every game of ours that passed here */
    Tally played;     /* those of them that the engine played from here on, with no move laid down */
    Tally started;    /* those of them that began exactly here */
    Tally imported;
    uint32_t repeats; /* games in `selfplay` that repeat an earlier one, move for move, under symmetry */

    BookSearch search;    /* the greatest search of this position, or of its parent along this move */
    bool expanded;        /* a search of this position has scored some of its moves */
    Cell outside_move;    /* the best move that no search from here had scored, or CELL_NONE */
    BookSearch outside;   /* its score, which is also the most that any other such move is worth */
    Outcome own_proof;    /* by the solver, or a finished game; OUTCOME_UNFINISHED if there is none */
    Cell proof_move;      /* the move that wins, if `own_proof` is for the side to move; or CELL_NONE */
    uint64_t proof_nodes; /* the greatest proof attempt here, whether or not it succeeded */
    const char *comment;  /* UTF-8, or NULL; borrowed until the book next changes or is next read */

    /* Derived by book_back_up(). */
    Outcome proof; /* its own, or one move proved to win, or every legal move proved to lose */
    Basis basis;
    bool valued_by_parent; /* it is examined only as a parent's `outside_move`, and has that search's value */
    Estimate estimate;     /* minimax with no opening rule; meaningless under BASIS_NONE */
} BookPosition;

static inline uint64_t tally_games(Tally tally)
{
    return (uint64_t)tally.black_wins + tally.draws + tally.white_wins;
}

/* Black's mean score. There must be a game. */
static inline double tally_score(Tally tally)
{
    return (tally.black_wins + 0.5 * tally.draws) / (double)tally_games(tally);
}

static inline Tally tally_sum(Tally a, Tally b)
{
    return (Tally){ a.black_wins + b.black_wins, a.draws + b.draws, a.white_wins + b.white_wins };
}

static inline Tally tally_difference(Tally a, Tally b)
{
    return (Tally){ a.black_wins - b.black_wins, a.draws - b.draws, a.white_wins - b.white_wins };
}

static inline bool tally_is_within(Tally part, Tally whole)
{
    return part.black_wins <= whole.black_wins && part.draws <= whole.draws &&
           part.white_wins <= whole.white_wins;
}

/* A position with no evidence. */
static inline BookPosition book_position_blank(int ply)
{
    return (BookPosition){ .ply = ply,
                           .search.score = SCORE_NONE,
                           .outside.score = SCORE_NONE,
                           .outside_move = CELL_NONE,
                           .proof_move = CELL_NONE };
}

static inline Tally tally_of(Outcome outcome)
{
    return (Tally){ outcome == OUTCOME_BLACK_WINS, outcome == OUTCOME_DRAW, outcome == OUTCOME_WHITE_WINS };
}

static inline Colour book_position_turn(const BookPosition *position)
{
    return position->ply % 2 ? WHITE : BLACK;
}

/* Whether a search has judged the position. If so, games alone no longer qualify one of its moves. */
static inline bool position_is_searched(const BookPosition *position)
{
    return position->search.score != SCORE_NONE || position->expanded;
}

/* Whether a search or a proof has valued the position, and not merely games that passed through it. */
static inline bool position_is_examined(const BookPosition *position)
{
    return position_is_searched(position) || position->proof != OUTCOME_UNFINISHED;
}

/* The same, counting a parent's search that knows it as the outside move. */
static inline bool position_is_judged(const BookPosition *position)
{
    return position_is_examined(position) || position->valued_by_parent;
}

/* Self-play and imported games together. */
static inline Tally book_position_tally(const BookPosition *position)
{
    return tally_sum(position->selfplay, position->imported);
}

/* Whether `a` should replace `b`. At equal effort the more decided score wins, so that the order in which
 * searches arrive does not matter. */
static inline bool book_search_outranks(BookSearch a, BookSearch b)
{
    if (a.score == SCORE_NONE || b.score == SCORE_NONE)
        return a.score != SCORE_NONE;
    if (a.nodes != b.nodes)
        return a.nodes > b.nodes;
    return abs(a.score) != abs(b.score) ? abs(a.score) > abs(b.score) : a.score > b.score;
}

/* Black's expected score by the search alone. There must be a score. */
static inline double book_search_value(BookSearch search)
{
    return score_expectation(search.score);
}

#endif

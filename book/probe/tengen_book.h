/* Looks up positions in a Tengen opening book. Compile with `pkg-config --cflags --libs tengen-book`.
 *
 * Opening a book reads its index, and a probe reads a few kilobytes more. The library has no global state:
 * use a TengenBook from one thread at a time, and open one for each thread. */
#ifndef TENGEN_BOOK_H
#define TENGEN_BOOK_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct TengenBook TengenBook;

/* From 0 to 14: a1 is (0, 0), b1 is (1, 0) and h8 is (7, 7). A pass is (-1, -1). Moves come back in the
 * orientation that they were given in, so any corner may serve as the origin. */
typedef struct {
    int x, y;
} TengenPoint;

typedef enum { TENGEN_RENJU, TENGEN_FREESTYLE } TengenGame;

typedef enum {
    TENGEN_VALUE_NONE,      /* the position is only part of a line */
    TENGEN_VALUE_IMPORTED,  /* estimated from imported games alone */
    TENGEN_VALUE_ESTIMATED, /* from Tengen's searches and games */
    TENGEN_VALUE_PROVED,
} TengenValueKind;

typedef struct {
    uint64_t black_wins, draws, white_wins; /* self-play and imported, transpositions included */
    TengenValueKind kind;
    double value; /* Black's expected score, 0 to 1, by minimax with no opening rule */
    double error; /* its standard error */
} TengenStatistics;

typedef struct {
    TengenPoint point;
    TengenStatistics after;
} TengenMove;

enum { TENGEN_MAX_MOVES = 226 };

typedef struct {
    TengenStatistics position;
    int has_best;     /* whether the book knows enough to advise a move */
    TengenPoint best; /* it may be a searched or proved move that `moves` does not list */
    int move_count;
    TengenMove moves[TENGEN_MAX_MOVES]; /* most promising first; symmetric ones are all listed */
} TengenProbe;

/* Returns NULL on failure, and writes the reason to `error` if `error_size` is not 0. */
TengenBook *tengen_book_open(const char *path, char *error, size_t error_size);
void tengen_book_close(TengenBook *book); /* accepts NULL */

TengenGame tengen_book_game(const TengenBook *book);

/* Looks up the position after `count` moves, Black's first. Returns 1 if it is in the book, 0 if not, and -1
 * if a move is off the board or repeated, or the file is damaged. Only 1 leaves anything in `probe`. */
int tengen_book_probe(TengenBook *book, const TengenPoint *moves, size_t count, TengenProbe *probe);

/* Why the last probe returned -1. */
const char *tengen_book_error(const TengenBook *book);

#ifdef __cplusplus
}
#endif

#endif

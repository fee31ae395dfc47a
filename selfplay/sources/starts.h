/* Start positions, as `--openings` and `--file` name them. */
#ifndef TENGEN_SELFPLAY_SOURCES_STARTS_H
#define TENGEN_SELFPLAY_SOURCES_STARTS_H

#include <stddef.h>

#include "selfplay/sources/source.h"

enum { MAX_STARTS = 1000000 };

typedef struct {
    MoveList *items; /* in the order given; repeats are kept */
    size_t count;
} Starts;

/* `argument` is "all", a list of openings such as "D4,I7", a file in any format we read, or one move list.
 * Gives at least one start, each legal and unfinished. A bad line in a list is an error; in a tree or a
 * collection it is skipped, if `options` can warn and are not strict. `options` may be NULL. */
bool starts_load(const char *argument, GameKind game, const SourceOptions *options, Starts *starts,
                 Error *err);

/* The same without repeats or mirror images. It fails as soon as it has read more than `most`. */
bool starts_load_distinct(const char *argument, GameKind game, const SourceOptions *options, size_t most,
                          Starts *starts, Error *err);
void starts_free(Starts *starts);

/* Exactly one of `moves` and `problem` is NULL. The moves pass replay_puzzle(), and the game may be over.
 * `problem` names the file, the place and the cause. Return false, with `err` set, to stop. */
typedef bool PositionVisitor(void *context, const MoveList *moves, const char *problem, Error *err);

/* Visits every position of a file in order, bad ones too. "-" is standard input. Blank lines, comments and
 * a title are not positions; a line of "" is the empty board. `options` may be NULL. */
bool positions_read(const char *path, GameKind game, const SourceOptions *options, PositionVisitor *visit,
                    void *context, Error *err);

#endif

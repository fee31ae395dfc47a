/* Reads any SOURCE: a run's folder, or a file whose format is told from its content.
 *
 * Every source is a stream of lines. A line is a game, an opening, or the way from the root of a tree to
 * one leaf. Each has been replayed and is legal, though its last move may be a losing foul. */
#ifndef TENGEN_SELFPLAY_SOURCES_SOURCE_H
#define TENGEN_SELFPLAY_SOURCES_SOURCE_H

#include <stddef.h>

#include "base/error.h"
#include "engine/rules/board.h"

typedef enum {
    SOURCE_AUTO,
    SOURCE_SELFPLAY, /* Tengen's own games; all others are imported */
    SOURCE_MOVES,
    SOURCE_OFFSETS,
    SOURCE_POS,
    SOURCE_SGF,
    SOURCE_PSQ,
    SOURCE_RIF,
    SOURCE_BINPACK,
    SOURCE_RENLIB,
    SOURCE_YIXIN_DB,
    SOURCE_FORMATS,
} SourceFormat;

const char *source_format_name(SourceFormat format);

/* All zero is the default. */
typedef struct {
    GameKind game;         /* of a file that does not say */
    SourceFormat format;   /* overrides what the content suggests */
    bool strict;           /* a bad game is an error, and not skipped */
    const char *code_page; /* of text that is not Unicode, by its iconv name */
    /* Hears of each bad game and each guess, with file and place. */
    void (*warn)(void *context, const char *message);
    void *warn_context;
} SourceOptions;

enum { SOURCE_NO_SCORE = INT16_MIN };

/* Valid until the visitor returns. */
typedef struct {
    const char *path;
    SourceFormat format;
    GameKind game;
    const MoveList *moves;
    Outcome outcome;   /* OUTCOME_UNFINISHED: no result, so it counts as no game */
    int opening_plies; /* moves that were given, not chosen by the players; 0 if unknown */
    int shared_plies;  /* in a tree: moves that an earlier line already led through */
    /* Indexed by the number of moves played, 0 to moves->count: UTF-8 or NULL. A comment comes with the
     * first line that reaches it. The arrays may be NULL too. */
    const char *const *comments;
    const char *const *labels; /* the author's mark on the move just played; never a proof */
    /* NULL, or for each move its player's score before it, in the writer's units, or SOURCE_NO_SCORE. */
    const int16_t *scores;
    const char *black, *white; /* names, or NULL */
} SourceLine;

typedef struct {
    void *context;
    /* Return false, with `err` set, to stop. */
    bool (*line)(void *context, const SourceLine *line, Error *err);
} SourceVisitor;

typedef struct {
    size_t lines, skipped;
} SourceCounts;

/* "-" is standard input. Adds to `counts`, which may be NULL. Fails if the source cannot be read at all,
 * or if every game in it is bad. */
bool source_read(const char *path, const SourceOptions *options, const SourceVisitor *visitor,
                 SourceCounts *counts, Error *err);

#endif

/* Every file is read as a stream of lines. A line is a game, an opening, or the way from the root of a tree
 * to one leaf. Each has been replayed and is legal, though its last move may be a losing foul. */
#ifndef TENGEN_FORMATS_COMMON_LINE_H
#define TENGEN_FORMATS_COMMON_LINE_H

#include <stddef.h>

#include "base/error.h"
#include "engine/rules/board.h"
#include "engine/search/alternatives.h"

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
    SOURCE_YIXIN_SAV,
    SOURCE_FORMATS,
} SourceFormat;

/* As users spell them; ends with NULL. */
extern const char *const SOURCE_FORMAT_NAMES[SOURCE_FORMATS + 1];

static inline const char *source_format_name(SourceFormat format)
{
    return SOURCE_FORMAT_NAMES[format];
}

/* All zero is the default. */
typedef struct {
    GameKind game;         /* of a file that does not say */
    bool game_given;       /* by the user, so it also stands for a rule that Tengen does not know */
    SourceFormat format;   /* overrides what the content suggests */
    bool strict;           /* a bad game is an error, and not skipped */
    bool strict_lists;     /* the same, but only in a list of one game a line */
    bool puzzles;          /* games are replayed by replay_puzzle() */
    const char *code_page; /* of a file that declares no charset, by its iconv name */
    /* Hears of each bad game and of all that is left out, with file and place. */
    void (*warn)(void *context, const char *message);
    void *warn_context;
} SourceOptions;

static inline bool source_is_strict(const SourceOptions *options, SourceFormat format)
{
    bool list = format == SOURCE_MOVES || format == SOURCE_OFFSETS || format == SOURCE_POS;
    return options->strict || (list && options->strict_lists);
}

/* Valid until the visitor returns. */
typedef struct {
    const char *path;
    const char *place; /* for messages: "games.sgf:12: game 3" */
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
    /* NULL, or for each move its player's score before it, on the scale of score.h, or SCORE_NONE. */
    const int16_t *scores;
    const Alternatives *alternatives; /* NULL, or one for each move, as in GameRecord */
    const char *black, *white;        /* names; NULL or empty if unknown */
    const char *ending;               /* how a game of ours ended, or NULL */
} SourceLine;

typedef struct {
    void *context;
    /* Return false, with `err` set, to stop. */
    bool (*line)(void *context, const SourceLine *line, Error *err);
    /* If set, takes each bad game in its turn, in place of a warning or an error. */
    bool (*bad)(void *context, const char *problem, Error *err);
} LineVisitor;

typedef struct {
    size_t lines, skipped;
} SourceCounts;

#endif

/* Where the reader of one file puts what it finds: checks each game, counts it, and names the bad ones.
 * The functions fail, with a finished message, only when reading must stop. */
#ifndef TENGEN_FORMATS_COMMON_SINK_H
#define TENGEN_FORMATS_COMMON_SINK_H

#include "formats/common/line.h"

/* Zero leaves a part out of messages. */
typedef struct {
    size_t line;
    const char *unit; /* "game", "record" */
    uint64_t number;
} Place;

typedef struct {
    const char *path;
    SourceFormat format;
    const SourceOptions *options;
    LineVisitor visitor;
    Place place; /* the reader keeps it up to date */

    const char *charset; /* see charset.h */
    bool keeps_tabs;     /* in a table, a line's first tab may end an empty field */
    bool charset_is_final, told_of_charset;

    SourceCounts counts;
    bool stopped;    /* by the visitor or by strictness, so the error needs no file name added */
    Error first_bad; /* held back: it is the error if the file has nothing else */
    Board board;     /* the last game checked; readers may use it in between */
} Sink;

/* Replays a game and passes it on, or counts it as bad. Fills in `path`, `place` and `format`.
 * With `judge`, a line without a result takes the one on its board. */
bool sink_game(Sink *sink, SourceLine *line, bool judge, Error *err);

/* The same for a line that the board already holds. */
bool sink_board(Sink *sink, const SourceLine *line, Error *err);

bool sink_bad(Sink *sink, const char *cause, Error *err);

/* Tells the user of something left out that is no fault. */
void sink_note(const Sink *sink, const char *format, ...) PRINTF_LIKE(2, 3);

/* Ends a file that the reader got through, or if not `read`, adds the place to its error. */
bool sink_finish(Sink *sink, bool read, Error *err);

/* Fails with the reason that we give for every other board. */
bool board_size_check(int width, int height, Error *err);

#endif

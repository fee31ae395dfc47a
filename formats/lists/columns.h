/* A table of games whose header names its columns, as spreadsheets and Tengen itself write them. */
#ifndef TENGEN_FORMATS_LISTS_COLUMNS_H
#define TENGEN_FORMATS_LISTS_COLUMNS_H

#include <glib.h>

#include "formats/common/line.h"

typedef enum {
    COLUMN_MOVES,
    COLUMN_RESULT,
    COLUMN_BLACK,
    COLUMN_WHITE,
    COLUMN_RULE,
    COLUMN_ROLES
} ColumnRole;

typedef struct {
    char separator;
    int count;               /* 0 before a header is found */
    int index[COLUMN_ROLES]; /* -1 if there is none */
} Columns;

/* True, and sets `columns`, if the line has several names and one of them is that of moves. */
bool columns_from_header(Columns *columns, const char *line);

/* Whether a quoted field goes on in the next line. */
bool columns_row_is_open(const Columns *columns, const char *row);

/* The fields by role, "" where there is none. Extra fields are moves that were not quoted.
 * NULL if the row is not laid out as the header says. */
GStrv columns_split(const Columns *columns, const char *row);

/* Fills in the result, the rule and the names, which point into `fields`. */
bool columns_describe(GStrv fields, const SourceOptions *options, SourceLine *line, Error *err);

#endif

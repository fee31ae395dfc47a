/* The lines that a study takes up, or that a table has rows for. */
#ifndef TENGEN_BOOK_STUDY_LINES_H
#define TENGEN_BOOK_STUDY_LINES_H

#include "base/array.h"
#include "base/buffer.h"
#include "engine/notation/openings.h"
#include "engine/opening_rules/rule.h"

enum { STUDY_MAX_LINES = 2000 };

typedef ARRAY(MoveList) LineArray;

/* Appends the rule's three-stone openings. */
bool lines_add_openings(LineArray *lines, const OpeningRule *rule, Error *err);

/* Keeps the first of the lines that reach one position, in any orientation. */
bool lines_drop_repeats(LineArray *lines, Error *err);

/* Whether the rule gives a value to a game that starts so. From the fifth move on it has no more to say. */
bool rule_admits_line(const OpeningRule *rule, const MoveList *line, Error *err);

/* The opening that the line is exactly, or NULL. */
const Opening *line_opening(const MoveList *line);

/* Appends that opening's code, or else the moves. */
void line_name(const MoveList *line, Buffer *out);

#endif

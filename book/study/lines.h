/* The lines that a study takes up, or that a table has rows for. */
#ifndef TENGEN_BOOK_STUDY_LINES_H
#define TENGEN_BOOK_STUDY_LINES_H

#include "book/study/planner.h"
#include "engine/notation/openings.h"
#include "selfplay/sources/starts.h"

enum { STUDY_MAX_LINES = 2000 };

typedef ARRAY(MoveList) LineArray;

/* Appends the rule's three-stone openings. */
void lines_add_openings(LineArray *lines, const OpeningRule *rule);

/* Reads openings, a move list or a file of lines, and keeps each once. "all" is the rule's own openings. */
bool lines_load(LineArray *lines, const char *argument, GameKind game, const OpeningRule *rule,
                const SourceOptions *options, Error *err);

/* Each line is taken up where the rule stands after it. The caller frees them. */
Subject *lines_as_subjects(const LineArray *lines, const OpeningRule *rule);

/* Keeps the first of the lines that reach one position, in any orientation. */
void lines_drop_repeats(LineArray *lines);

/* Whether the rule gives a value to a game that starts so. From the fifth move on it has no more to say. */
bool rule_admits_line(const OpeningRule *rule, const MoveList *line, Error *err);

/* The opening that the line is exactly, or NULL. */
const Opening *line_opening(const MoveList *line);

#endif

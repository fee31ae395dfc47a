/* A position as an opening rule sees it, for those who walk a book by its stones alone: the report's board,
 * exports and repertoires. The swaps and declarations between two stones are taken as the book advises. */
#ifndef TENGEN_BOOK_STUDY_VIEW_H
#define TENGEN_BOOK_STUDY_VIEW_H

#include "book/study/advice.h"

typedef struct {
    OpeningSequence sequence; /* at the step that brings the next stone */
    ReportedValue value;      /* for whoever ends as Black */
    char decisions[512];      /* those before the next stone, each with its advice, a line each */
    bool swaps;               /* one of them is to swap */
    bool restricts;           /* the rule has a say in the next stone */
    Advice stones;            /* if so: the moves or offers that the book can value */
} RuleView;

/* NULL where the rule is over. `sequence` stands just after a stone, or at the start. The caller frees the
 * view. */
RuleView *rule_view_create(const Book *book, const OpeningSequence *sequence);

/* The sequence after one more stone. Where the view is NULL, or the rule does not allow the stone, the rule
 * is over. */
OpeningSequence rule_view_after(const RuleView *view, Cell stone);

/* The same for a line, from the start. */
OpeningSequence rule_view_follow(const Book *book, const OpeningRule *rule, const MoveList *line);

/* The choice of this stone or of its mirror image; or NULL. */
const Choice *rule_view_choice(const RuleView *view, Cell stone);

/* The stone that best play leaves on the board: of offers, the one that White keeps. NULL if the book cannot
 * say. */
const Choice *rule_view_best(const RuleView *view);

/* How many of the first choices a repertoire holds: for its own side those advised, and for the other all
 * that are nearly as good. */
int rule_view_repertoire(const RuleView *view, bool is_own_side);

/* An opponent may well play a move that gives up this much. */
#define PLAUSIBLE_LOSS 0.15

#endif

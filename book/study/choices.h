/* What tells openings apart under a rule with a late swap, where each is worth about one half: how much
 * choice it leaves, and which tempting moves lose. */
#ifndef TENGEN_BOOK_STUDY_CHOICES_H
#define TENGEN_BOOK_STUDY_CHOICES_H

#include "book/study/tables.h"

enum { CHOICES_MANY_OFFERS = 10 };

/* A move is playable if its player scores 0.4 or more, and loses at 0.1 or less. It is natural if it touches
 * a stone. A fifth move is taken to be followed by a swap, so only an even one is playable. */
typedef struct {
    bool playable, loses, natural;
    int playable_fifths;
    int offers;            /* that Black can make, and still score 0.4 */
    CellSet losing_fifths; /* the natural ones */
} FourthChoices;

typedef struct {
    int valued_fourths, playable_fourths;
    int playable_fifths;    /* after those */
    CellSet many_offers;    /* the fourth moves that allow CHOICES_MANY_OFFERS */
    CellSet losing_fourths; /* the natural ones */
} OpeningChoices;

bool rule_swaps_late(const OpeningRule *rule);
FourthChoices fourth_choices(const OpeningRow *row, const FourthRow *fourth);
OpeningChoices opening_choices(const OpeningRow *row);

#endif

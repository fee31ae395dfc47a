/* Follows an opening through a rule's steps, and refuses what the rule does not allow.
 *
 * Records often leave things out. A swap that is not mentioned was declined; a declaration or offers that
 * are not mentioned pass unchecked, and set `incomplete`. After a failure the state means nothing. */
#ifndef TENGEN_ENGINE_OPENING_RULES_SEQUENCE_H
#define TENGEN_ENGINE_OPENING_RULES_SEQUENCE_H

#include "base/buffer.h"
#include "engine/opening_rules/rule.h"

typedef struct {
    OpeningRule rule;
    int step;        /* the next one */
    int open_branch; /* a STEP_BRANCH whose other way may still be taken, or -1 */
    MoveList moves;
    int n; /* declared, or 0 */
    Cell offers[RULE_MAX_OFFERS];
    int offer_count;
    bool swapped; /* the player who began now holds White */
    bool incomplete;
} OpeningSequence;

OpeningSequence opening_sequence_start(const OpeningRule *rule);

/* The next stone, or the fifth move kept. Knows nothing of fives or forbidden points. */
bool opening_sequence_place(OpeningSequence *sequence, Cell cell, Error *err);
bool opening_sequence_swap(OpeningSequence *sequence, bool exchange, Error *err);
bool opening_sequence_declare(OpeningSequence *sequence, int n, Error *err);
bool opening_sequence_offer(OpeningSequence *sequence, const Cell *cells, int count, Error *err);

/* Declares `n`, even if the sequence has already passed over the declaration. */
bool opening_sequence_declare_anyway(OpeningSequence *sequence, int n, Error *err);

/* Passes over what may go unmentioned, up to a step of this kind. */
bool opening_sequence_skip_to(OpeningSequence *sequence, StepKind kind, Error *err);

/* Reads moves and the words swap, stay, declare N (or n=N), offer MOVES (or N), keep MOVE and play, as in
 * "D11 n=3 swap h5 offer g8 g7 i9 keep g7 i8", and also checks the moves against the rules of the game. */
bool opening_sequence_read(OpeningSequence *sequence, const char *text, GameKind game, Error *err);

/* Appends a step in words: "White may swap". `n` is the number declared, or 0. */
void rule_step_describe(const OpeningRule *rule, int step, int n, Buffer *out);

#endif

/* What the player whose turn it is under an opening rule should do, by a book. */
#ifndef TENGEN_BOOK_STUDY_ADVICE_H
#define TENGEN_BOOK_STUDY_ADVICE_H

#include "book/study/planner.h"
#include "book/study/tables.h"
#include "engine/opening_rules/sequence.h"

typedef enum { ACT_MOVE, ACT_SWAP, ACT_STAY, ACT_DECLARE, ACT_OFFER, ACT_KEEP } Action;

typedef struct {
    Action action;
    Cell move;            /* to play, offer or keep */
    int n;                /* to declare; for ACT_OFFER without a move, the number that the rule asks for */
    ReportedValue value;  /* for whoever ends as Black */
    double score;         /* for the player advised */
    int offers;           /* the fifth moves offered on the way to that value; 0 if one is simply played */
    uint64_t proof_nodes; /* what it took to prove that value, if it is proved */
    MoveList line;        /* best play afterwards, from the empty board */
} Choice;

typedef struct {
    Colour player;                  /* the colour that the player advised holds now */
    const char *lack;               /* why the book cannot say, or NULL if it can */
    Choice choices[BOOK_MAX_MOVES]; /* best first */
    int choice_count;
    int advised; /* how many of the first choices to take: more than one only for offers */
} Advice;

/* `sequence` is a consultation's, and `book` is backed up. */
void advice_from_book(Advice *advice, const Book *book, const OpeningSequence *sequence);

/* Whether a study of so many nodes in all would know more about the choices advised, or about the next best.
 */
bool advice_is_outdone_by(const Advice *advice, uint64_t nodes);

#endif

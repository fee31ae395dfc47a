/* From a player's question to advice: by a book where that knows enough, or else by a small study on top of
 * it. */
#ifndef TENGEN_BOOK_STUDY_CONSULTATION_H
#define TENGEN_BOOK_STUDY_CONSULTATION_H

#include "book/study/advice.h"
#include "book/study/study.h"

extern const char *const ADVICE_STAGES[]; /* ends with NULL */

typedef struct {
    const char *sequence; /* as opening_sequence_read() takes it */
    const char *offers;   /* or NULL */
    int n;                /* declared, or 0 */
    int stage;            /* the decision to advise on, as an index into ADVICE_STAGES */
    const Book *book;     /* backed up, or NULL */
    bool always_book;     /* take its answer however shallow */
    StudySetup limits;    /* of a search: the budget, the rounds and the weights */
    /* Runs the study's campaign. */
    bool (*search)(void *context, Study *study, Error *err);
    void *context;
} AdviceQuestion;

typedef struct {
    OpeningSequence sequence;
    Advice advice;
    bool searched;
    uint64_t nodes;        /* of that search */
    const char *book_lack; /* why the book could not answer; NULL if it could, or if there is none */
} Consultation;

bool consultation_hold(Consultation *consultation, const AdviceQuestion *question, GameKind game,
                       const OpeningRule *rule, Error *err);

/* Whether a book's advice is too shallow for one who has so many seconds; 0 means the usual time. */
bool consultation_would_search_on(const Advice *advice, double seconds);

/* Fails if the sequence lacks what advice depends on. */
bool consultation_is_possible(const OpeningSequence *sequence, Error *err);

/* What a study must value to advise on the sequence's next step. Returns their number. */
int consultation_subjects(const OpeningSequence *sequence, Subject subjects[RULE_MAX_OFFERS]);

#endif

/* The study as a campaign: the planner's jobs are played, and their results folded into a book. */
#ifndef TENGEN_BOOK_STUDY_STUDY_H
#define TENGEN_BOOK_STUDY_STUDY_H

#include "book/study/setup.h"
#include "selfplay/campaign/campaign.h"

/* Must stay where study_init() put it. */
struct Study {
    StudySetup setup; /* complete */
    Player player;
    Weights *weights;
    Buffer command; /* for the account */
    Book *book;
    Account account;
    Campaign campaign;  /* run this */
    const RunInfo *run; /* while the campaign runs */
    const char *note;   /* the account's name in the book */
    uint64_t base_id;   /* of the book that it grows; 0 for an empty one */
    size_t base_size;   /* its positions */
    bool mid_round;
    uint64_t last_tag; /* of the last result folded, for a round that is cut short */
};

/* Takes over `book`, even on failure: an empty one, one to grow, or NULL for the setup's `base`. Free the
 * study either way. */
bool study_init(Study *study, const StudySetup *setup, Book *book, Error *err);
void study_free(Study *study);

#endif

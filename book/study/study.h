/* The study as a campaign: the planner's jobs are played, and their results folded into a book. */
#ifndef TENGEN_BOOK_STUDY_STUDY_H
#define TENGEN_BOOK_STUDY_STUDY_H

#include "book/study/account.h"
#include "selfplay/campaign/campaign.h"

typedef struct Study Study;

/* Pointers are borrowed for the life of the study. */
typedef struct {
    const char *kind; /* the command's name */
    StudyMethod method;
    StudyGoals goals;
    uint64_t rounds; /* stop after this many in all; 0 for no limit */
    Player player;
    const char *command; /* for the account: repeats the study, given --rounds */
    const char *folder;  /* the run's, or NULL if it is temporary */
    /* Called when the study has met its goals or run out of time, with the book backed up. */
    bool (*finish)(void *context, Study *study, const CampaignReport *report, Error *err);
    void *context;
} StudySetup;

/* Must stay where study_init() put it. */
struct Study {
    StudySetup setup;
    Book *book;
    Account account;
    Campaign campaign; /* run this */
    RunInfo run;
    const char *note; /* the account's name in the book */
    uint64_t base_id; /* of the book that it grows; 0 for an empty one */
    bool mid_round;
    uint64_t last_tag; /* of the last result folded, for a round that is cut short */
};

/* Takes over `book`, which may be empty or one to grow, even on failure. Free the study either way. */
bool study_init(Study *study, const StudySetup *setup, Book *book, Error *err);
void study_free(Study *study);

#endif

/* What is asked of a study, and the defaults for what is left unsaid. */
#ifndef TENGEN_BOOK_STUDY_SETUP_H
#define TENGEN_BOOK_STUDY_SETUP_H

#include "book/file/reader.h"
#include "book/study/tables.h"
#include "selfplay/jobs/player.h"

typedef struct Study Study;

/* Zero takes the default, or sets no limit. Pointers are borrowed for the life of the study. */
typedef struct {
    const char *kind; /* the command's name */
    StudyMethod method;
    StudyGoals goals;
    uint64_t rounds;       /* stop after this many in all */
    double budget;         /* seconds */
    bool asks_minimum;     /* of games, which then ends a study that has no other end */
    const char *weights;   /* a file */
    const char *player;    /* a SPEC */
    bool with_proofs;      /* builds on the shipped proofs */
    bool mix_weights;      /* may add to a book of another strength */
    const char *command;   /* the start of one that repeats the study, before the study's own options */
    const char *folder;    /* the run's, or NULL if it is temporary */
    BookReader *base;      /* a book to grow, which is loaded only if the folder has no state */
    const char *book_path; /* where the book is saved at the end */
    bool updates_book;     /* a book there is replaced only if nothing in it is lost */
    bool brief_tables;     /* are enough for `finish` */
    /* Called after that, with a row for each subject. Only a study that saves its book needs it. */
    bool (*finish)(void *context, const Study *study, const StudyTables *tables, Error *err);
    void *context;
} StudySetup;

/* Fails if the settings contradict each other. */
bool study_setup_check(const StudySetup *setup, Error *err);

/* Fills in the defaults. `player` borrows `*weights`, which the caller destroys whatever the result. */
bool study_setup_complete(StudySetup *setup, const BookManifest *book, Player *player, Weights **weights,
                          Error *err);

/* Appends the command that repeats a complete setup, given --rounds. */
void study_setup_command(const StudySetup *setup, Buffer *out);

#endif

/* A study's account of itself: its settings, its progress by round, and the commands that repeat it.
 * A book keeps it as a note in JSON, so that a report needs nothing but the book. */
#ifndef TENGEN_BOOK_STUDY_ACCOUNT_H
#define TENGEN_BOOK_STUDY_ACCOUNT_H

#include <jansson.h>

#include "book/study/lines.h"
#include "book/study/planner.h"
#include "book/study/tables.h"

#define STUDY_NOTE "study"

typedef struct {
    json_t *note;
    StudyTotals totals;
} Account;

/* `settings` is an object of strings, and is borrowed for the call. Free the account whatever the result. */
bool account_start(Account *account, const StudyMethod *method, json_t *settings, Error *err);
bool account_read(Account *account, const char *text, Error *err);
void account_free(Account *account);

/* Adds a row with the subjects' values in the book now, and notes the command that led to it. */
bool account_add_round(Account *account, const Book *book, const StudyMethod *method, const char *command,
                       Error *err);

/* The command of the last round, or "". Valid until the account changes. */
const char *account_last_command(const Account *account);

/* The last row, which is all zero before the first round. */
RoundRow account_last_round(const Account *account);

bool account_write(const Account *account, Book *book, const char *note_name, Error *err);

/* Appends the lines that the study took up. */
bool account_lines(const Account *account, LineArray *lines, Error *err);

/* Fills the tables' rounds, settings and command. */
bool account_fill_tables(const Account *account, StudyTables *tables, Error *err);

#endif

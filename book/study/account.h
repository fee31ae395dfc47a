/* A study's account of itself: its settings, its progress by round, and the commands that repeat it.
 * A book keeps it as a note in JSON, so that a report needs nothing but the book. */
#ifndef TENGEN_BOOK_STUDY_ACCOUNT_H
#define TENGEN_BOOK_STUDY_ACCOUNT_H

#include "base/json.h"
#include "book/study/lines.h"
#include "book/study/planner.h"

#define STUDY_NOTE "study"

typedef struct {
    json_t *note;
    StudyTotals totals;
} Account;

/* The state of the study after a round. */
typedef struct {
    StudyTotals totals;
    int known;          /* openings with a value */
    double mean_width;  /* of their intervals, high - low */
    double mean_change; /* of their values since the round listed before, in absolute terms */
} RoundRow;

/* Takes over `settings`, an object of strings. Free the account whatever the result. */
bool account_start(Account *account, const StudyMethod *method, json_t *settings, Error *err);
bool account_read(Account *account, const char *text, Error *err);
void account_free(Account *account);

/* Adds a row with the subjects' values in the book now, and notes the command that led to it. */
bool account_add_round(Account *account, const Book *book, const StudyMethod *method, const char *command,
                       Error *err);

/* The command of the last round, or "". Valid until the account changes. */
const char *account_last_command(const Account *account);

size_t account_round_count(const Account *account);
RoundRow account_round(const Account *account, size_t index); /* all zero past the end */
const char *account_rule(const Account *account);             /* the one that the rounds describe */
json_t *account_settings(const Account *account);             /* or NULL */

bool account_write(const Account *account, Book *book, const char *note_name, Error *err);

/* Appends the lines that the study took up, as far as the rule admits them. */
bool account_lines(const Account *account, const OpeningRule *rule, LineArray *lines, Error *err);

/* Appends what repeats the study, quoted for a shell. */
void account_commands(const Account *account, Buffer *out);

#endif

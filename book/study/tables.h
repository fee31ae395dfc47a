/* The study's answers under one opening rule, as plain data for the CSV files, the terminal and the report.
 * Scores and values are Black's expected score unless named otherwise. */
#ifndef TENGEN_BOOK_STUDY_TABLES_H
#define TENGEN_BOOK_STUDY_TABLES_H

#include "book/study/account.h"

enum {
    TABLE_OFFER_COLUMNS = 12,
    TABLE_MAX_RULES = 16,
};

typedef struct {
    bool known; /* if not, the book is too thin and the numbers mean nothing */
    double value, low, high;
    Estimate estimate; /* that those come from */
} ReportedValue;

typedef struct {
    uint64_t games, distinct;
    double black_score; /* the raw mean, if there are games */
} GameCounts;

typedef struct {
    Cell move;
    int rank;     /* from 1, best for Black first; symmetrical offers are listed once */
    bool offered; /* under the rule: among the n offered, or the one played */
    bool kept;    /* the one that stays on the board */
    Outcome proved;
    GameCounts games;
    ReportedValue value;
} FifthRow;

typedef struct {
    Cell move;
    int n;          /* fifth moves offered after it; 0 if unknown */
    Outcome proved; /* with no opening rule */
    GameCounts games;
    ReportedValue value; /* under the rule */
    double player_value; /* the same for the player who places it, after all swaps */
    FifthRow *fifths;
    int fifth_count;
} FourthRow;

typedef struct {
    char *code;             /* "D4"; for a line without a name, its moves */
    const Opening *opening; /* NULL for a line without a name */
    MoveList moves;
    GameCounts games;
    ReportedValue value;
    double opener_value; /* if `value` is known */
    int n;               /* likewise; 1 where nothing is offered */
    const char *note;    /* why the value is missing or provisional, or "" */
    MoveList main_line;  /* `moves`, and best play under the rule as far as the book goes */
    ReportedValue by_offers[TABLE_OFFER_COLUMNS]; /* [n - 1]: White's best fourth move, then n offers */
    ReportedValue by_rule[TABLE_MAX_RULES];       /* under each of StudyTables.rules */
    bool swaps_by_rule[TABLE_MAX_RULES];          /* the swap right after `moves` should be taken */
    FourthRow *fourths;                           /* the best under the rule first, unknown values last */
    int fourth_count;
} OpeningRow;

typedef struct {
    GameKind game;
    OpeningRule rule;
    OpeningRow *openings;      /* in the order of their codes, not of their values */
    const OpeningRow **ranked; /* best for Black first, unknown values last */
    int opening_count;
    OpeningRule rules[TABLE_MAX_RULES];
    int rule_count;
    Account account; /* empty for a book that no study made */
} StudyTables;

/* A row for each of `lines`. If there are none, one for each of the rule's openings and for any other line
 * that the book's study took up. `book` is backed up. Free the tables whatever the result. */
bool study_tables_build(StudyTables *tables, const Book *book, const OpeningRule *rule,
                        const LineArray *lines, Error *err);
/* Much quicker, since it leaves out the values under other rules and numbers of offers. */
bool study_tables_build_brief(StudyTables *tables, const Book *book, const OpeningRule *rule,
                              const LineArray *lines, Error *err);
void study_tables_free(StudyTables *tables);

/* Writes openings.csv, fourths.csv, fifths.csv and rules.csv into a folder that exists. */
bool study_tables_write(const StudyTables *tables, const char *folder, Error *err);

#endif

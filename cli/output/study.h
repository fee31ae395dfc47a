/* How a study's tables reach the user. */
#ifndef TENGEN_CLI_OUTPUT_STUDY_H
#define TENGEN_CLI_OUTPUT_STUDY_H

#include "book/study/setup.h"
#include "cli/args/command.h"

/* What study_publish() writes. */
#define REPORT_FILE_NAMES "openings.csv", "fourths.csv", "fifths.csv", "rules.csv", "report.html"

/* Prints the openings, best for Black first. */
bool study_print_table(const StudyTables *tables, Error *err);

/* Writes the CSV files and the report into a folder that exists, prints the table and names the report. */
bool study_publish(const StudyTables *tables, const Book *book, const char *folder, Invocation *call,
                   Error *err);

/* Says on standard error which of the goals the tables fall short of. */
void study_warn_of_shortfall(const StudyTables *tables, const StudySetup *setup, const Invocation *call);

#endif

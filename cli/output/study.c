#include "cli/output/study.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "base/file.h"
#include "base/format.h"
#include "book/report/report.h"
#include "engine/notation/moves.h"

enum { MAIN_LINE_SHOWN = 7 };

static int by_falling_value(const void *first, const void *second)
{
    const OpeningRow *a = *(const OpeningRow *const *)first;
    const OpeningRow *b = *(const OpeningRow *const *)second;
    double lead = (a->value.known ? a->value.value : -1) - (b->value.known ? b->value.value : -1);
    return lead != 0 ? (lead < 0) - (lead > 0) : (a > b) - (a < b);
}

static void print_row(const OpeningRow *row, int code_width)
{
    printf("%-*s %-9s %9s ", code_width, row->code, row->opening ? row->opening->romaji : "",
           format_count(row->games.games).text);
    if (row->games.games)
        printf("%6.2f", row->games.black_score);
    else
        printf("%6s", "-");
    if (!row->value.known) {
        printf("  %s\n", row->note);
        return;
    }
    int shown = row->main_line.count - row->moves.count;
    printf(" %6.2f  %4.2f-%4.2f %7.2f %3d  %s\n", row->value.value, row->value.low, row->value.high,
           row->opener_value, row->n,
           moves_text_spaced(row->main_line.cells + row->moves.count,
                             shown < MAIN_LINE_SHOWN ? shown : MAIN_LINE_SHOWN)
               .text);
}

bool study_print_table(const StudyTables *tables, Error *err)
{
    size_t count = (size_t)tables->opening_count;
    const OpeningRow **rows = (const OpeningRow **)calloc(count + 1, sizeof(void *));
    if (!rows)
        return error_out_of_memory(err);
    int code_width = (int)strlen("Code");
    for (size_t i = 0; i < count; i++) {
        rows[i] = &tables->openings[i];
        if ((int)strlen(rows[i]->code) > code_width)
            code_width = (int)strlen(rows[i]->code);
    }
    array_sort((void *)rows, count, sizeof(void *), by_falling_value);

    printf("Black's expected score under %s (%s)\n\n", tables->rule.name, tables->rule.summary);
    printf("%-*s %-9s %9s %6s %6s  %-9s %7s %3s  %s\n", code_width, "Code", "Name", "Games", "Raw", "Value",
           "95% range", "Opener", "n", "Best play");
    for (size_t i = 0; i < count; i++)
        print_row(rows[i], code_width);
    printf("\nRaw is the mean of the games. The range allows for noise, not for the engine's blind spots.\n");
    free((void *)rows);
    return true;
}

bool study_publish(const StudyTables *tables, const Book *book, const char *folder, Invocation *call,
                   Error *err)
{
    Path report;
    if (!study_tables_write(tables, folder, err) || !path_join(&report, folder, "report.html", err) ||
        !report_write(tables, book, report.text, call->progress, err) || !study_print_table(tables, err))
        return false;
    printf("Report: %s\n", report.text);
    return true;
}

static bool lacks_games(const OpeningRow *row, const StudyGoals *goals)
{
    bool lacks = row->games.distinct < goals->subject_games;
    for (int i = 0; row->value.known && row->fourth_count && i < row->fourths->fifth_count; i++)
        lacks |=
            row->fourths->fifths[i].offered && row->fourths->fifths[i].games.distinct < goals->offer_games;
    return lacks;
}

void study_warn_of_shortfall(const StudyTables *tables, const StudyGoals *goals, const Invocation *call)
{
    int unknown = 0;
    int imprecise = 0;
    int short_of_games = 0;
    for (const OpeningRow *row = tables->openings; row < tables->openings + tables->opening_count; row++) {
        TableValue value = row->value;
        unknown += !value.known;
        imprecise +=
            value.known && fmax(value.high - value.value, value.value - value.low) > goals->precision;
        short_of_games += lacks_games(row, goals);
    }
    int rows = tables->opening_count;
    if (unknown)
        progress_note(call->progress, "no value yet for %d of %d rows: run again with a higher limit",
                      unknown, rows);
    if (imprecise && goals->precision > 0)
        progress_note(call->progress, "short of the precision asked for: %d of %d rows", imprecise, rows);
    if (short_of_games &&
        (invocation_has(call, "--min-games") || invocation_has(call, "--min-candidate-games")))
        progress_note(call->progress, "short of the distinct games asked for: %d of %d rows", short_of_games,
                      rows);
}

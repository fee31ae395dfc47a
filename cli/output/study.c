#include "cli/output/study.h"

#include <glib.h>
#include <math.h>
#include <stdio.h>

#include "base/file.h"
#include "base/format.h"
#include "book/model/estimate.h"
#include "book/report/report.h"
#include "book/study/choices.h"
#include "cli/output/output.h"
#include "engine/notation/moves.h"

enum { MAIN_LINE_SHOWN = 7 };

static void write_row(Buffer *out, const OpeningRow *row)
{
    buffer_printf(out, "%s\t%s\t%s\t", row->code, row->opening ? row->opening->romaji : "",
                  format_count(row->games.games).text);
    buffer_printf(out, row->games.games ? "%.2f" : "-", row->games.black_score);
    if (!row->value.known) {
        buffer_printf(out, "\t\t%s\n", row->note);
        return;
    }
    int shown = MIN(row->main_line.count - row->moves.count, MAIN_LINE_SHOWN);
    buffer_printf(out, "\t%.2f\t%.2f-%.2f\t%s\t%.2f\t%d\t%s\n", row->value.value, row->value.low,
                  row->value.high, format_effort(row->value.estimate.nodes).text, row->opener_value, row->n,
                  moves_text_spaced(row->main_line.cells + row->moves.count, shown).text);
}

static bool print_choices(const StudyTables *tables, Error *err)
{
    Buffer out = { 0 };
    buffer_append_text(&out,
                       "\nA late swap evens out the values. The openings differ in their playable moves:\n\n"
                       "Code\tFourths\tFifths\tFourths that allow ten offers\tNatural fourths that lose\n");
    for (const OpeningRow *row = tables->openings; row < tables->openings + tables->opening_count; row++) {
        OpeningChoices choices = opening_choices(row);
        Cell losing[BOARD_POINTS];
        int count = cell_set_list(choices.losing_fourths, losing);
        if (choices.valued_fourths)
            buffer_printf(&out, "%s\t%d of %d\t%d\t%d\t%s\n", row->code, choices.playable_fourths,
                          choices.valued_fourths, choices.playable_fifths,
                          cell_set_count(choices.many_offers), moves_text_spaced(losing, count).text);
    }
    return output_table(&out, "lrrrl", err);
}

bool study_print_table(const StudyTables *tables, Error *err)
{
    Buffer out = { 0 };
    buffer_printf(&out, "Black's expected score under %s (%s)\n\n", tables->rule.name, tables->rule.summary);
    buffer_append_text(&out, "Code\tName\tGames\tRaw\tValue\t95% range\tNodes\tOpener\tn\tBest play\n");
    for (int i = 0; i < tables->opening_count; i++)
        write_row(&out, tables->ranked[i]);
    buffer_append_text(
        &out,
        "\nRaw is the mean of the games. The range allows for noise, not for the engine's blind spots.\n");
    return output_table(&out, "llrrrlrrr", err) &&
           (!rule_swaps_late(&tables->rule) || print_choices(tables, err));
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

void study_warn_of_shortfall(const StudyTables *tables, const StudySetup *setup, const Invocation *call)
{
    const StudyGoals *goals = &setup->goals;
    int unknown = 0;
    int imprecise = 0;
    int short_of_games = 0;
    for (const OpeningRow *row = tables->openings; row < tables->openings + tables->opening_count; row++) {
        ReportedValue value = row->value;
        unknown += !value.known;
        imprecise += value.known && estimate_reach(value.estimate) > goals->precision;
        short_of_games += lacks_games(row, goals);
    }
    int rows = tables->opening_count;
    if (unknown)
        progress_note(call->progress, "no value yet for %d of %d rows: run again with a higher limit",
                      unknown, rows);
    if (imprecise && goals->precision > 0)
        progress_note(call->progress, "short of the precision asked for: %d of %d rows", imprecise, rows);
    if (short_of_games && setup->asks_minimum)
        progress_note(call->progress, "short of the distinct games asked for: %d of %d rows", short_of_games,
                      rows);
}

/* The tables as CSV. Columns are only ever added, at the end. */
#include <inttypes.h>
#include <math.h>

#include "base/file.h"
#include "book/model/estimate.h"
#include "book/study/choices.h"
#include "engine/notation/moves.h"

static void append_score(Buffer *out, bool known, double score)
{
    buffer_append_char(out, ',');
    if (known)
        buffer_printf(out, "%.4f", score);
}

static void append_value(Buffer *out, ReportedValue value)
{
    append_score(out, value.known, value.value);
    append_score(out, value.known, value.low);
    append_score(out, value.known, value.high);
}

static void end_with_evidence(Buffer *out, ReportedValue value)
{
    buffer_append_char(out, ',');
    if (value.known)
        buffer_printf(out, "%" PRIu64, value.estimate.nodes);
    double decided = estimate_decided(value.estimate);
    append_score(out, value.known && !isnan(decided), decided);
    buffer_append_char(out, '\n');
}

static void append_opening(Buffer *out, const OpeningRow *row, const char *rule)
{
    buffer_printf(out, "%s,%" PRIu64, row->code, row->games.games);
    append_score(out, row->games.games, row->games.black_score);
    append_value(out, row->value);
    append_score(out, row->value.known, row->opener_value);
    buffer_append_char(out, ',');
    if (row->value.known)
        buffer_printf(out, "%d", row->n);
    buffer_printf(out, ",%" PRIu64 ",%s,%s", row->games.distinct, row->opening ? row->opening->romaji : "",
                  moves_text(row->moves.cells, row->moves.count).text);
    buffer_printf(out, ",%s,%s,%s",
                  row->value.known ? moves_text(row->main_line.cells, row->main_line.count).text : "", rule,
                  row->note);
    end_with_evidence(out, row->value);
}

static void write_openings(Buffer *out, const StudyTables *tables)
{
    buffer_append_text(out, "opening,games,black_score,value,low,high,opener_value,n,"
                            "distinct_games,name,moves,main_line,rule,note,nodes,decided\n");
    for (int i = 0; i < tables->opening_count; i++)
        append_opening(out, &tables->openings[i], tables->rule.name);
}

static void append_fifths(Buffer *out, const OpeningRow *row, const FourthRow *fourth)
{
    static const char *const PROOFS[] = { [OUTCOME_UNFINISHED] = "",
                                          [OUTCOME_BLACK_WINS] = "black",
                                          [OUTCOME_WHITE_WINS] = "white",
                                          [OUTCOME_DRAW] = "draw" };
    bool on_main_line = row->value.known && fourth == row->fourths;
    for (const FifthRow *fifth = fourth->fifths; fifth < fourth->fifths + fourth->fifth_count; fifth++) {
        const Cell *first = row->moves.cells;
        Cell cells[] = { first[0], first[1], first[2], fourth->move, fifth->move };
        buffer_printf(out, "%s,%s,%d,%" PRIu64, row->code, moves_text(cells, FIFTH_PLY + 1).text, fifth->rank,
                      fifth->games.games);
        append_value(out, fifth->value);
        append_score(out, fifth->games.games, fifth->games.black_score);
        buffer_printf(out, ",%" PRIu64 ",%d,%d,%d,%s", fifth->games.distinct, on_main_line, fifth->offered,
                      fifth->kept, PROOFS[fifth->proved]);
        end_with_evidence(out, fifth->value);
    }
}

static void write_fifths(Buffer *out, const StudyTables *tables)
{
    buffer_append_text(out, "opening,moves,rank,games,value,low,high,"
                            "black_score,distinct_games,best_fourth,offered,kept,proved,nodes,decided\n");
    for (const OpeningRow *row = tables->openings; row < tables->openings + tables->opening_count; row++)
        for (int i = 0; i < row->fourth_count; i++)
            append_fifths(out, row, &row->fourths[i]);
}

static void append_fourth(Buffer *out, const OpeningRow *row, const FourthRow *fourth)
{
    const Cell *first = row->moves.cells;
    FourthChoices choices = fourth_choices(row, fourth);
    buffer_printf(out, "%s,%s", row->code,
                  moves_text((Cell[]){ first[0], first[1], first[2], fourth->move }, FIFTH_PLY).text);
    append_value(out, fourth->value);
    append_score(out, fourth->value.known, fourth->player_value);
    Cell losing[BOARD_POINTS];
    int count = cell_set_list(choices.losing_fifths, losing);
    buffer_printf(out, ",%d,%d,%d,%d,%s", choices.playable, choices.natural, choices.playable_fifths,
                  choices.offers, moves_text_spaced(losing, count).text);
    end_with_evidence(out, fourth->value);
}

static void write_fourths(Buffer *out, const StudyTables *tables)
{
    buffer_append_text(out, "opening,moves,value,low,high,player_value,playable,natural,playable_fifths,"
                            "offers,losing_fifths,nodes,decided\n");
    for (const OpeningRow *row = tables->openings; row < tables->openings + tables->opening_count; row++)
        for (int i = 0; i < row->fourth_count; i++)
            append_fourth(out, row, &row->fourths[i]);
}

static void write_rules(Buffer *out, const StudyTables *tables)
{
    buffer_append_text(out, "opening,rule,value,low,high,nodes,decided\n");
    for (const OpeningRow *row = tables->openings; row < tables->openings + tables->opening_count; row++)
        for (int i = 0; i < tables->rule_count; i++) {
            buffer_printf(out, "%s,%s", row->code, tables->rules[i].name);
            append_value(out, row->by_rule[i]);
            end_with_evidence(out, row->by_rule[i]);
        }
}

bool study_tables_write(const StudyTables *tables, const char *folder, Error *err)
{
    static const struct {
        const char *name;
        void (*write)(Buffer *, const StudyTables *);
    } FILES[] = { { "openings.csv", write_openings },
                  { "fourths.csv", write_fourths },
                  { "fifths.csv", write_fifths },
                  { "rules.csv", write_rules } };

    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(FILES); i++) {
        Buffer text = { 0 };
        Path path;
        FILES[i].write(&text, tables);
        ok = path_join(&path, folder, FILES[i].name, err) && file_write_buffer(path.text, &text, err);
        buffer_free(&text);
    }
    return ok;
}

#include "book/study/account.h"

#include <math.h>
#include <string.h>

#include "book/study/row.h"
#include "engine/notation/moves.h"

enum { ACCOUNT_VERSION = 1, MOST_ROUND_ROWS = 2000 };

/* Values are kept in whole ten-thousandths, which read back exactly. */
static const double UNIT = 1e-4;
static const json_int_t NO_VALUE = -1;

static json_int_t to_units(double value)
{
    return (json_int_t)round(value / UNIT);
}

bool account_start(Account *account, const StudyMethod *method, json_t *settings, Error *err)
{
    json_t *lines = json_array();
    for (const Subject *subject = method->subjects; subject < method->subjects + method->subject_count;
         subject++)
        lines =
            json_array_with(lines, json_string(moves_text(subject->moves.cells, subject->moves.count).text));
    *account = (Account){ .note = json_pack("{s:i, s:s, s:o, s:o, s:[], s:[], s:[]}", "version",
                                            ACCOUNT_VERSION, "rule", method->rule.name, "settings", settings,
                                            "lines", lines, "commands", "rounds", "values") };
    return account->note || error_out_of_memory(err);
}

static uint64_t count_at(const json_t *array, size_t index)
{
    return (uint64_t)json_integer_value(json_array_get(array, index));
}

static json_t *totals_json(StudyTotals totals)
{
    return json_pack("[IIIII]", (json_int_t)totals.rounds, (json_int_t)totals.games,
                     (json_int_t)totals.searches, (json_int_t)totals.proofs, (json_int_t)totals.nodes);
}

static StudyTotals totals_of(const json_t *array)
{
    return (StudyTotals){ count_at(array, 0), count_at(array, 1), count_at(array, 2), count_at(array, 3),
                          count_at(array, 4) };
}

bool account_read(Account *account, const char *text, Error *err)
{
    *account = (Account){ .note = json_loads(text ? text : "", 0, NULL) };
    json_int_t version = json_integer_value(json_object_get(account->note, "version"));
    if (version > ACCOUNT_VERSION)
        return error_set(err, "the book's account of its study needs a newer Tengen");
    if (version < 1)
        return error_set(err, "the book's account of its study cannot be read");
    account->totals = totals_of(json_object_get(account->note, "totals"));
    return true;
}

void account_free(Account *account)
{
    json_decref(account->note);
    account->note = NULL;
}

bool account_write(const Account *account, Book *book, const char *note_name, Error *err)
{
    bool ok = !json_object_set_new(account->note, "totals", totals_json(account->totals));
    char *text = ok ? json_dumps(account->note, JSON_COMPACT) : NULL;
    ok = text ? book_set_note(book, note_name, text, err) : error_out_of_memory(err);
    free(text);
    return ok;
}

/* Replaces the last round's values with the book's. */
static bool measure_round(json_t *values, const Book *book, const StudyMethod *method, RoundRow *row,
                          Error *err)
{
    int compared = 0;
    for (int i = 0; i < method->subject_count; i++) {
        ReportedValue value = subject_value(book, &method->rule, &method->subjects[i], method->subject_count);
        if ((size_t)i == json_array_size(values) && json_array_append_new(values, json_integer(NO_VALUE)))
            return error_out_of_memory(err);
        json_t *before = json_array_get(values, (size_t)i);
        if (value.known && json_integer_value(before) != NO_VALUE) {
            compared++;
            row->mean_change += fabs(value.value - UNIT * (double)json_integer_value(before));
        }
        row->known += value.known;
        row->mean_width += value.high - value.low;
        json_integer_set(before, value.known ? to_units(value.value) : NO_VALUE);
    }
    row->mean_width /= fmax(row->known, 1);
    row->mean_change /= fmax(compared, 1);
    return true;
}

/* Each command is listed with the round at which it ended. */
static bool note_command(json_t *commands, const char *command, uint64_t round)
{
    json_t *last = json_array_get(commands, json_array_size(commands) - 1);
    const char *text = json_string_value(json_array_get(last, 0));
    if (text && strcmp(text, command) == 0)
        return !json_integer_set(json_array_get(last, 1), (json_int_t)round);
    return !json_array_append_new(commands, json_pack("[sI]", command, (json_int_t)round));
}

bool account_add_round(Account *account, const Book *book, const StudyMethod *method, const char *command,
                       Error *err)
{
    RoundRow row = { 0 };
    if (!measure_round(json_object_get(account->note, "values"), book, method, &row, err))
        return false;
    json_t *rounds = json_object_get(account->note, "rounds");
    if (json_array_size(rounds) == MOST_ROUND_ROWS)
        json_array_remove(rounds, 0);
    json_t *entry = json_pack("[oiII]", totals_json(account->totals), row.known, to_units(row.mean_width),
                              to_units(row.mean_change));
    return (!json_array_append_new(rounds, entry) &&
            note_command(json_object_get(account->note, "commands"), command, account->totals.rounds)) ||
           error_out_of_memory(err);
}

static const char *text_of(const json_t *value)
{
    return json_is_string(value) ? json_string_value(value) : "";
}

const char *account_last_command(const Account *account)
{
    const json_t *commands = json_object_get(account->note, "commands");
    return text_of(json_array_get(json_array_get(commands, json_array_size(commands) - 1), 0));
}

bool account_lines(const Account *account, const OpeningRule *rule, LineArray *lines, Error *err)
{
    const json_t *texts = json_object_get(account->note, "lines");
    for (size_t i = 0; i < json_array_size(texts) && i < STUDY_MAX_LINES; i++) {
        MoveList line;
        if (!moves_parse(text_of(json_array_get(texts, i)), &line, err))
            return error_context(err, "the book's account of its study");
        if (rule_admits_line(rule, &line, NULL))
            ARRAY_ADD(lines, line);
    }
    return true;
}

size_t account_round_count(const Account *account)
{
    return json_array_size(json_object_get(account->note, "rounds"));
}

RoundRow account_round(const Account *account, size_t index)
{
    const json_t *entry = json_array_get(json_object_get(account->note, "rounds"), index);
    return (RoundRow){ totals_of(json_array_get(entry, 0)), (int)count_at(entry, 1),
                       UNIT * (double)count_at(entry, 2), UNIT * (double)count_at(entry, 3) };
}

const char *account_rule(const Account *account)
{
    return text_of(json_object_get(account->note, "rule"));
}

json_t *account_settings(const Account *account)
{
    return json_object_get(account->note, "settings");
}

void account_commands(const Account *account, Buffer *out)
{
    const json_t *commands = json_object_get(account->note, "commands");
    for (size_t i = 0; i < json_array_size(commands); i++) {
        const json_t *entry = json_array_get(commands, i);
        buffer_printf(out, "%s%s --rounds %llu", i ? " &&\n" : "", text_of(json_array_get(entry, 0)),
                      (unsigned long long)count_at(entry, 1));
    }
}

#include "book/study/tables.h"

#include <string.h>

#include "book/study/account.h"
#include "book/study/row.h"

/* The rules that start on h8, and the tables' own if it is not among them. */
static void list_rules(StudyTables *tables)
{
    bool has_own = false;
    for (int i = 0; i < opening_rule_count() && tables->rule_count < TABLE_MAX_RULES - 1; i++) {
        OpeningRule rule = opening_rule_at(i);
        if (rule.steps[0].size != 1)
            continue;
        has_own |= strcmp(rule.name, tables->rule.name) == 0;
        tables->rules[tables->rule_count++] = rule;
    }
    if (!has_own)
        tables->rules[tables->rule_count++] = tables->rule;
}

static bool usual_lines(const OpeningRule *rule, const Account *account, LineArray *lines, Error *err)
{
    LineArray studied = { 0 };
    bool ok = lines_add_openings(lines, rule, err) && account_lines(account, &studied, err);
    for (size_t i = 0; ok && i < studied.count; i++)
        if (rule_admits_line(rule, &studied.items[i], NULL))
            ok = ARRAY_PUSH(lines, studied.items[i]) || error_out_of_memory(err);
    ARRAY_FREE(&studied);
    return ok && lines_drop_repeats(lines, err);
}

static bool build_rows(StudyTables *tables, const Book *book, const MoveList *lines, int count, Error *err)
{
    tables->openings = calloc((size_t)count + 1, sizeof *tables->openings);
    if (!tables->openings)
        return error_out_of_memory(err);
    for (int i = 0; i < count; i++)
        if (!opening_row_build(&tables->openings[tables->opening_count++], tables, book, &lines[i], err))
            return false;
    return true;
}

bool study_tables_build(StudyTables *tables, const Book *book, const OpeningRule *rule, const MoveList *lines,
                        int line_count, Error *err)
{
    *tables = (StudyTables){ .game = book_manifest(book)->game, .rule = *rule };
    list_rules(tables);
    Account account = { 0 };
    LineArray usual = { 0 };
    const char *note = book_manifest_note(book_manifest(book), STUDY_NOTE);
    bool ok = !note || (account_read(&account, note, err) && account_fill_tables(&account, tables, err));
    if (lines)
        ok = ok && build_rows(tables, book, lines, line_count, err);
    else
        ok = ok && usual_lines(rule, &account, &usual, err) &&
             build_rows(tables, book, usual.items, (int)usual.count, err);
    ARRAY_FREE(&usual);
    account_free(&account);
    return ok;
}

void study_tables_free(StudyTables *tables)
{
    for (int i = 0; i < tables->opening_count; i++)
        opening_row_free(&tables->openings[i]);
    for (int i = 0; i < tables->setting_count; i++) {
        free(tables->settings[i].name);
        free(tables->settings[i].value);
    }
    free(tables->openings);
    free(tables->rounds);
    free(tables->rounds_rule);
    free(tables->settings);
    free(tables->command);
    *tables = (StudyTables){ 0 };
}

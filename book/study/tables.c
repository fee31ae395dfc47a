#include "book/study/tables.h"

#include <glib.h>
#include <string.h>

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
    lines_add_openings(lines, rule);
    bool ok = account_lines(account, rule, lines, err);
    lines_drop_repeats(lines);
    return ok;
}

static int by_falling_value(const void *left, const void *right)
{
    const OpeningRow *a = *(const OpeningRow *const *)left, *b = *(const OpeningRow *const *)right;
    double lead = (a->value.known ? a->value.value : -1) - (b->value.known ? b->value.value : -1);
    return lead != 0 ? (lead < 0) - (lead > 0) : (a > b) - (a < b);
}

static void build_rows(StudyTables *tables, const Book *book, const LineArray *lines)
{
    tables->opening_count = (int)lines->count;
    tables->openings = g_new(OpeningRow, lines->count + 1);
    tables->ranked = g_new(const OpeningRow *, lines->count + 1);
    for (size_t i = 0; i < lines->count; i++) {
        opening_row_build(&tables->openings[i], tables, book, &lines->items[i]);
        tables->ranked[i] = &tables->openings[i];
    }
    array_sort((void *)tables->ranked, lines->count, sizeof(const OpeningRow *), by_falling_value);
}

static bool build(StudyTables *tables, const Book *book, const LineArray *lines, Error *err)
{
    LineArray usual = { 0 };
    const char *note = book_manifest_note(book_manifest(book), STUDY_NOTE);
    bool ok = (!note || account_read(&tables->account, note, err)) &&
              (lines->count || usual_lines(&tables->rule, &tables->account, &usual, err));
    if (ok)
        build_rows(tables, book, lines->count ? lines : &usual);
    ARRAY_FREE(&usual);
    return ok;
}

bool study_tables_build(StudyTables *tables, const Book *book, const OpeningRule *rule,
                        const LineArray *lines, Error *err)
{
    *tables = (StudyTables){ .game = book_manifest(book)->game, .rule = *rule };
    list_rules(tables);
    return build(tables, book, lines, err);
}

bool study_tables_build_brief(StudyTables *tables, const Book *book, const OpeningRule *rule,
                              const LineArray *lines, Error *err)
{
    *tables = (StudyTables){ .game = book_manifest(book)->game, .rule = *rule };
    return build(tables, book, lines, err);
}

void study_tables_free(StudyTables *tables)
{
    for (int i = 0; i < tables->opening_count; i++)
        opening_row_free(&tables->openings[i]);
    g_free(tables->openings);
    g_free((void *)tables->ranked);
    account_free(&tables->account);
    *tables = (StudyTables){ 0 };
}

#include "formats/lists/columns.h"

#include <string.h>

#include "base/array.h"
#include "engine/notation/moves.h"
#include "engine/notation/typed.h"
#include "engine/opening_rules/rule.h"
#include "formats/common/outcome.h"
#include "formats/common/rule_name.h"

/* Lower case, without spaces or underscores. An earlier name wins over a later one. */
static const char *const *const NAMES[COLUMN_ROLES] = {
    [COLUMN_MOVES] = (const char *const[]){ "moves", "movelist", "move", "sequence", "line", "position",
                                            "record", "棋谱", "棋譜", "着法", "opening", "code", NULL },
    [COLUMN_RESULT] = (const char *const[]){ "result", "outcome", "winner", "结果", "結果", NULL },
    [COLUMN_BLACK] = (const char *const[]){ "black", "blackplayer", "黑方", NULL },
    [COLUMN_WHITE] = (const char *const[]){ "white", "whiteplayer", "白方", NULL },
    [COLUMN_RULE] = (const char *const[]){ "rule", "rules", NULL },
};

/* As RFC 4180 has it, with any separator. A run of spaces is one. Sets `*open` if the last quote is not
 * closed. */
static GPtrArray *split(const char *row, char separator, bool *open)
{
    GPtrArray *fields = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) field = g_string_new(NULL);
    bool quoted = false;
    for (const char *at = row;; at++) {
        if (*at == '"' && quoted && at[1] == '"') {
            g_string_append_c(field, *at++);
        } else if (*at == '"' && (quoted || field->len == strspn(field->str, " "))) {
            quoted = !quoted;
        } else if (*at && (quoted || *at != separator)) {
            g_string_append_c(field, *at);
        } else if (separator != ' ' || field->len > 0 || !*at) {
            g_ptr_array_add(fields, g_strstrip(g_strdup(field->str)));
            g_string_truncate(field, 0);
        }
        if (!*at)
            break;
    }
    *open = quoted;
    return fields;
}

static int find_column(const GPtrArray *header, ColumnRole role)
{
    for (const char *const *name = NAMES[role]; *name; name++) {
        for (guint i = 0; i < header->len; i++) {
            g_autoptr(GString) plain = g_string_ascii_down(g_string_new(header->pdata[i]));
            g_string_replace(plain, " ", "", 0);
            g_string_replace(plain, "_", "", 0);
            if (strcmp(plain->str, *name) == 0)
                return (int)i;
        }
    }
    return -1;
}

bool columns_from_header(Columns *columns, const char *line)
{
    for (const char *separator = "\t,;| "; *separator; separator++) {
        bool open = false;
        g_autoptr(GPtrArray) header = split(line, *separator, &open);
        Columns found = { *separator, (int)header->len, { 0 } };
        for (ColumnRole role = COLUMN_MOVES; role < COLUMN_ROLES; role++)
            found.index[role] = find_column(header, role);
        /* Between spaces, a title has such words too. */
        bool is_title =
            *separator == ' ' && (found.index[COLUMN_RESULT] < 0 || found.count > COLUMN_ROLES + 1);
        if (found.count > 1 && found.index[COLUMN_MOVES] >= 0 && !is_title) {
            *columns = found;
            return true;
        }
    }
    return false;
}

bool columns_row_is_open(const Columns *columns, const char *row)
{
    bool open = false;
    g_ptr_array_unref(split(row, columns->separator, &open));
    return open;
}

GStrv columns_split(const Columns *columns, const char *row)
{
    bool open = false;
    g_autoptr(GPtrArray) all = split(row, columns->separator, &open);
    int count = (int)all->len;
    while (count > columns->count && !*(const char *)all->pdata[count - 1])
        count--;
    int extra = MAX(count - columns->count, 0);
    Cell point;
    bool fits = count > MAX(columns->index[COLUMN_MOVES], 1);
    for (int i = 1; fits && i <= extra; i++)
        fits = cell_parse(all->pdata[columns->index[COLUMN_MOVES] + i], &point);
    if (!fits)
        return NULL;
    GStrv fields = g_new0(char *, COLUMN_ROLES + 1);
    for (ColumnRole role = COLUMN_MOVES; role < COLUMN_ROLES; role++) {
        int first = columns->index[role] + (columns->index[role] > columns->index[COLUMN_MOVES] ? extra : 0);
        GString *field = g_string_new(NULL);
        for (int i = first; first >= 0 && i < count && i <= first + (role == COLUMN_MOVES ? extra : 0); i++)
            g_string_append_printf(field, "%s%s", i > first ? " " : "", (const char *)all->pdata[i]);
        fields[role] = g_string_free(field, false);
    }
    return fields;
}

static bool read_result(GStrv fields, Outcome *outcome, Error *err)
{
    const char *result = fields[COLUMN_RESULT];
    bool names_black = strcmp(result, fields[COLUMN_BLACK]) == 0;
    if (!*result || outcome_read_field(result, outcome))
        return true;
    if (names_black == (strcmp(result, fields[COLUMN_WHITE]) == 0))
        return error_set(
            err,
            "the result '%s' could mean more than one thing; write 1-0, 0-1, 1/2-1/2 or black, white, draw",
            typed_excerpt_of(result).text);
    *outcome = outcome_won_by(names_black ? BLACK : WHITE);
    return true;
}

bool columns_describe(GStrv fields, const SourceOptions *options, SourceLine *line, Error *err)
{
    OpeningRule opening_rule; /* Tengen's own tables name one, which says nothing of the game */
    line->black = fields[COLUMN_BLACK];
    line->white = fields[COLUMN_WHITE];
    return read_result(fields, &line->outcome, err) &&
           (!*fields[COLUMN_RULE] ||
            opening_rule_parse(fields[COLUMN_RULE], options->game, &opening_rule, NULL) ||
            rule_name_read(fields[COLUMN_RULE], options, &line->game, err));
}

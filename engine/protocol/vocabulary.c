#include "engine/protocol/vocabulary.h"

#include <glib.h>
#include <string.h>

#include "engine/protocol/words.h"

static const char DATABASE[] = "Yixin's database";
static const char HASH_FILES[] = "saving or loading the hash table";

/* The first that matches counts. Those that a board sends unasked have no `lacking`. */
static const CommandForm FORMS[] = {
    { "BEGIN", .is_request = true },
    { "TURN", .is_request = true },
    { "BOARD", FOLLOWS_STONES, .is_request = true },
    { "YXBOARD", .follows = FOLLOWS_STONES },
    { "YXNBEST", .is_request = true },
    { "YXSEARCHDEFEND", .is_request = true },
    { "YXBALANCE*", .is_request = true },
    { "YXSOOSORVSTEP1", .is_request = true },
    { "YXSOOSORVSTEP*", FOLLOWS_POINTS, .is_request = true },
    { "YXSWAP2STEP*", .is_request = true },
    { "YXBLOCK", .follows = FOLLOWS_POINTS },
    { "YXBLOCKUNDO", .follows = FOLLOWS_POINTS },

    { "SWAP2BOARD", FOLLOWS_MAYBE_POINTS, .lacking = "Swap2 for a manager" },
    { "YXBLOCKPATHRESET", .follows = FOLLOWS_NOTHING },
    { "YXBLOCKPATH*", FOLLOWS_MAYBE_POINTS, .lacking = "blocking a path" },
    { "YXFORBID", .lacking = "forbidding a point by hand" },
    { "YXDRAW", .lacking = "offers of a draw" },
    { "YXRESIGN", .lacking = "resigning" },
    { "YXPRINTFEATURE", .lacking = "printing features" },
    { "YXSHOWHASHUSAGE", .lacking = "showing the hash table's usage" },
    { "YXHASHDUMP", FOLLOWS_PATH, .lacking = HASH_FILES },
    { "YXHASHLOAD", FOLLOWS_PATH, .lacking = HASH_FILES },
    { "YXQUERYDATABASEALL*", .follows = FOLLOWS_MAYBE_POINTS },
    { "YXQUERYDATABASE*", FOLLOWS_MAYBE_POINTS, .lacking = DATABASE },
    { "YXDELETEDATABASE*", FOLLOWS_MAYBE_POINTS, .lacking = DATABASE },
    { "YXSETBESTMOVEDATABASE", FOLLOWS_MAYBE_POINTS, .lacking = DATABASE },
    { "YXCLEARBESTMOVEDATABASE", FOLLOWS_MAYBE_POINTS, .lacking = DATABASE },
    { "YXEDITTEXTDATABASE", FOLLOWS_QUOTE, .lacking = DATABASE },
    { "YXEDIT*", FOLLOWS_MAYBE_POINTS, .lacking = DATABASE },
    { "YXSETDATABASE", FOLLOWS_PATH, .lacking = DATABASE },
    { "YXLIBTODB", FOLLOWS_PATH, .lacking = DATABASE },
    { "YXTXTTODB", FOLLOWS_PATH, .lacking = DATABASE },
    { "YXDBTO*", FOLLOWS_PATH, .lacking = DATABASE },
    { "YXDBMERGE", FOLLOWS_PATH, .lacking = DATABASE },
    { "YXDBSPLIT", FOLLOWS_PATH, .lacking = DATABASE },
    { "YXDB*", .lacking = DATABASE },
    { "YXSAVEDATABASE", .lacking = DATABASE },
    { 0 },
};

static bool names_command(const char *line, const char *name)
{
    size_t stem = strcspn(name, "*");
    return name[stem] ? g_ascii_strncasecmp(line, name, stem) == 0 : protocol_scan_keyword(&line, name);
}

const CommandForm *command_form(const char *line)
{
    const CommandForm *form = FORMS;
    while (form->name && !names_command(line, form->name))
        form++;
    return form;
}

/* Within quotes, a backslash takes the next character with it. */
static bool leaves_quote_open(const char *text)
{
    for (; *text && *text != '"'; text++)
        text += text[0] == '\\' && text[1];
    return !*text;
}

bool protocol_is_free_text(Follows *pending, const char *line)
{
    bool is_text = *pending != FOLLOWS_NOTHING;
    Follows follows = is_text ? *pending : command_form(line)->follows;
    const char *quote = strchr(line, '"');
    if (follows == FOLLOWS_QUOTE && (is_text || quote) && leaves_quote_open(is_text ? line : quote + 1))
        *pending = FOLLOWS_QUOTE;
    else
        *pending = follows == FOLLOWS_PATH && !is_text ? FOLLOWS_PATH : FOLLOWS_NOTHING;
    return is_text;
}

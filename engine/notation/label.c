#include "engine/notation/label.h"

#include <glib.h>
#include <string.h>

#include "engine/notation/moves.h"
#include "engine/notation/openings.h"
#include "engine/notation/typed.h"

#define GAPS " ,;:|=-()[]\""

enum { LABEL_WORDS_MAX = 3 };

typedef struct {
    const char *start, *end;
    const Opening *opening; /* that it names, or NULL */
} Word;

/* The first word of the text, or the last. */
static Word edge_word(const char *text, bool last)
{
    Word word = { text, text, NULL };
    for (const char *at = text; typed_peek(at) && (last || word.end == text);) {
        if (typed_is_among(typed_peek(at), GAPS)) {
            typed_next(&at);
            continue;
        }
        word.start = at;
        while (typed_peek(at) && !typed_is_among(typed_peek(at), GAPS))
            typed_next(&at);
        word.end = at;
    }
    word.opening = word.end > word.start ? opening_find(typed_excerpt(word.start, word.end).text) : NULL;
    return word;
}

/* Whether what lies between a word and the moves is unlike what lies between the moves. */
static bool stands_apart(const char *gap, size_t length, const char *moves)
{
    for (size_t i = 0; i < length; i++)
        if (strchr(":=([)]\t,;|", gap[i]) && !strchr(moves, gap[i]))
            return true;
    return false;
}

/* Cuts a label off one end of `text`. A code that could be a stone is a label only if it is set apart from
 * the moves, or if it names them and comes first or in capitals of its own. */
static bool cut_label(char *text, bool last)
{
    Word word = edge_word(text, last);
    if (!word.opening)
        return false;
    g_autofree char *rest = last ? g_strndup(text, (size_t)(word.start - text)) : g_strdup(word.end);
    Word first = edge_word(rest, false);
    Word final = edge_word(rest, true);
    g_autofree char *core = g_strndup(first.start, (size_t)(final.end - first.start));
    size_t gap = last ? strlen(final.end) : (size_t)(first.start - rest);
    MoveList moves;
    Cell point;
    bool spelt = moves_parse(core, &moves, NULL);
    bool names_them = spelt && opening_recognise(moves.cells, moves.count, NULL) == word.opening;
    bool own_capitals = g_ascii_isupper(*word.start) && strpbrk(core, "abcdefghijklmno");
    bool is_label = !cell_parse(typed_excerpt(word.start, word.end).text, &point) ||
                    (names_them && (!last || own_capitals)) ||
                    (!spelt && (last ? final : first).opening == word.opening) ||
                    ((!spelt || moves.count >= OPENING_PLIES) && (names_them || own_capitals) &&
                     stands_apart(last ? final.end : rest, gap, core));
    if (is_label && *core)
        memcpy(text, core, strlen(core) + 1);
    return is_label && *core;
}

bool labelled_moves_parse(const char *text, MoveList *moves)
{
    size_t digits = strspn(text, "0123456789");
    bool has_row_number = digits > 0 && text[digits] == '.' && g_ascii_isupper(text[digits + 1]);
    g_autofree char *rest = g_strdup(has_row_number ? text + digits + 1 : text);
    int cuts = 0;
    while (cuts < LABEL_WORDS_MAX && (cut_label(rest, false) || cut_label(rest, true)))
        cuts++;
    return cuts > 0 && moves_parse(rest, moves, NULL) && moves->count >= OPENING_PLIES;
}

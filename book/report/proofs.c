/* The table of what the book's proofs claim. */
#include <glib.h>

#include "base/text.h"
#include "book/report/html.h"
#include "engine/notation/openings.h"

static void append_proof(Buffer *html, const BookNote *note)
{
    g_auto(GStrv) words = g_strsplit(note->name + strlen(PROOF_NOTE_PREFIX), " ", 2);
    MoveList moves;
    if (g_strv_length(words) != 2 || !moves_parse(words[0], &moves, NULL))
        return;
    const Opening *opening =
        moves.count == OPENING_PLIES ? opening_recognise(moves.cells, moves.count, NULL) : NULL;
    buffer_append_text(html, "<tr><th>");
    html_open_line_link(html, moves.cells, moves.count);
    if (opening)
        buffer_printf(html, "%s %s</a>", opening->code, opening->romaji);
    else
        buffer_printf(html, "%s</a>",
                      moves.count ? moves_text_spaced(moves.cells, moves.count).text : "The empty board");
    html_element(html, "td", words[1]);
    html_element(html, "td", note->text);
}

void page_proofs(Page *page)
{
    const BookManifest *manifest = book_manifest(page->book);
    Buffer rows = { 0 };
    for (size_t i = 0; i < manifest->note_count; i++)
        if (text_starts_with(manifest->notes[i].name, PROOF_NOTE_PREFIX))
            append_proof(&rows, &manifest->notes[i]);
    if (rows.size == 0)
        buffer_append_text(&page->html, "<p>This book holds no proof of a whole opening.</p>\n");
    else
        buffer_printf(&page->html,
                      "<table id=proofs><caption class=aside>Every defence is refuted, and was "
                      "checked</caption><thead><tr><th>Opening<th>Rule<th>Winner<tbody>%s</table>\n",
                      buffer_text(&rows));
    page->html.failed |= rows.failed;
    buffer_free(&rows);
}

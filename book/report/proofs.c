/* What the book's proofs claim: their table, and which rows they settle. */
#include <glib.h>

#include "base/text.h"
#include "book/report/html.h"
#include "engine/notation/openings.h"

typedef struct {
    MoveList moves;
    const Opening *opening; /* or NULL */
    const char *rule, *winner;
} Claim;

static bool claim_of(const BookNote *note, Claim *claim)
{
    if (!text_starts_with(note->name, PROOF_NOTE_PREFIX))
        return false;
    const char *words = note->name + strlen(PROOF_NOTE_PREFIX), *space = strchr(words, ' ');
    g_autofree char *moves = space ? g_strndup(words, (size_t)(space - words)) : NULL;
    if (!moves || !moves_parse(moves, &claim->moves, NULL))
        return false;
    claim->opening = claim->moves.count == OPENING_PLIES
                         ? opening_recognise(claim->moves.cells, OPENING_PLIES, NULL)
                         : NULL;
    claim->rule = space + 1;
    claim->winner = note->text;
    return true;
}

Outcome page_row_proof(const Page *page, const OpeningRow *row)
{
    BookCursor at = book_find(page->book, row->moves.cells, row->moves.count);
    BookPosition position = book_position(page->book, &at);
    if (!row->value.known || row->value.low != row->value.high || row->value.value != position.estimate.value)
        return OUTCOME_UNFINISHED;
    /* The book's verdict assumes no rule. Offers cannot help Black, but they may undo a win. */
    bool holds = position.proof != OUTCOME_BLACK_WINS || row->n == 1;
    const BookManifest *manifest = book_manifest(page->book);
    Claim claim;
    for (size_t i = 0; i < manifest->note_count && !holds && row->opening; i++)
        holds = claim_of(&manifest->notes[i], &claim) && claim.opening == row->opening &&
                strcmp(claim.rule, page->tables->rule.name) == 0;
    return holds ? position.proof : OUTCOME_UNFINISHED;
}

static void append_claim(Buffer *html, const Claim *claim)
{
    const MoveList *moves = &claim->moves;
    buffer_append_text(html, "<tr><th>");
    html_open_line_link(html, moves->cells, moves->count);
    if (claim->opening)
        buffer_printf(html, "%s %s</a>", claim->opening->code, claim->opening->romaji);
    else
        buffer_printf(html, "%s</a>",
                      moves->count ? moves_text_spaced(moves->cells, moves->count).text : "The empty board");
    html_element(html, "td", claim->rule);
    html_element(html, "td", claim->winner);
}

/* Other positions first, then the openings in their usual order. */
static int compare_claims(const void *a, const void *b)
{
    const Opening *first = ((const Claim *)a)->opening, *second = ((const Claim *)b)->opening;
    return (int)((first ? first - OPENINGS : -1) - (second ? second - OPENINGS : -1));
}

void page_proofs(Page *page)
{
    const BookManifest *manifest = book_manifest(page->book);
    g_autoptr(GArray) claims = g_array_new(false, false, sizeof(Claim));
    Claim claim;
    for (size_t i = 0; i < manifest->note_count; i++)
        if (claim_of(&manifest->notes[i], &claim))
            g_array_append_val(claims, claim);
    g_array_sort(claims, compare_claims);
    Buffer rows = { 0 };
    for (guint i = 0; i < claims->len; i++)
        append_claim(&rows, &g_array_index(claims, Claim, i));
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

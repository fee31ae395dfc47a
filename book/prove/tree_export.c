#include "book/prove/tree_export.h"

#include <glib.h>

#include "engine/eval/score.h"
#include "engine/notation/moves.h"

typedef struct {
    const Certificate *certificate;
    const TreeWriter *writer;
    uint32_t lemmas_shown; /* the first so many have their replies; they are numbered breadth first */
    MoveList moves;
    Buffer *out;
    Error *err;
} Exporter;

static TreeNode node_among(const Exporter *exporter, int index, int count)
{
    return (TreeNode){ exporter->certificate->game, &exporter->moves, count > 1,
                       index + 1 < count,           .title = "",      .notes = "",
                       .score = SCORE_NONE };
}

static bool enter(Exporter *exporter, TreeNode *node, int next_count)
{
    static const NodeMove UNLABELLED[BOARD_POINTS + 1];
    node->next = UNLABELLED;
    node->next_count = MIN(next_count, (int)COUNT_OF(UNLABELLED));
    return exporter->writer->enter(exporter->out, node, exporter->err);
}

static void leave(Exporter *exporter, const TreeNode *node)
{
    if (exporter->writer->leave)
        exporter->writer->leave(exporter->out, node);
    exporter->moves.count -= exporter->moves.count > 0;
}

static uint32_t same_defence(const Reply *replies, uint32_t left)
{
    uint32_t count = 1;
    while (count < left && replies[count].defence == replies[0].defence)
        count++;
    return count;
}

static int defence_count(const Reply *replies, uint32_t count)
{
    int defences = 0;
    for (uint32_t i = 0; i < count; i += same_defence(replies + i, count - i))
        defences++;
    return defences;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than a game is long
static bool write_lemma(Exporter *exporter, uint32_t lemma, TreeNode node);

static bool write_attacks(Exporter *exporter, const Reply *replies, uint32_t count)
{
    const Certificate *certificate = exporter->certificate;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t next = replies[i].lemma;
        exporter->moves.cells[exporter->moves.count++] = replies[i].attack;
        TreeNode node = node_among(exporter, (int)i, (int)count);
        node.label = (ShortText){ "W" };
        if (next != NO_LEMMA && next > 0 &&
            certificate->replies.items + certificate->lemmas.items[next].parent_reply == replies + i) {
            if (!write_lemma(exporter, next, node))
                return false;
            continue;
        }
        MoveList same = certificate_position(certificate, next == NO_LEMMA ? 0 : next);
        g_autofree char *title = g_strconcat("Goes on as ", moves_text(same.cells, same.count).text, NULL);
        node.title = next == NO_LEMMA ? "Five" : title;
        if (!enter(exporter, &node, 0))
            return false;
        leave(exporter, &node);
    }
    return true;
}

static bool write_lemma(Exporter *exporter, uint32_t lemma, TreeNode node)
{
    const Reply *replies = lemma_replies(exporter->certificate, lemma);
    bool shown = lemma < exporter->lemmas_shown;
    uint32_t count = shown ? exporter->certificate->lemmas.items[lemma].reply_count : 0;
    bool attacking = count > 0 && replies[0].defence == CELL_NONE;
    int defences = attacking ? 0 : defence_count(replies, count);
    if (!attacking)
        node.title = !shown  ? "Proved; tengen proof answer has the rest"
                     : count ? "Every other defence loses to a VCT"
                             : "Every defence loses to a VCT";
    if (!enter(exporter, &node, attacking ? (int)count : defences) ||
        (attacking && !write_attacks(exporter, replies, count)))
        return false;
    for (int i = 0; i < defences; i++) {
        uint32_t offers = same_defence(replies, count);
        exporter->moves.cells[exporter->moves.count++] = replies->defence;
        TreeNode defence = node_among(exporter, i, defences);
        if (!enter(exporter, &defence, (int)offers) || !write_attacks(exporter, replies, offers))
            return false;
        leave(exporter, &defence);
        replies += offers;
        count -= offers;
    }
    leave(exporter, &node);
    return true;
}

static bool write_claim(Exporter *exporter)
{
    const MoveList *claim = exporter->certificate->claims.items;
    TreeNode node = node_among(exporter, 0, 1);
    if (exporter->moves.count == claim->count)
        return write_lemma(exporter, 0, node);
    if (!enter(exporter, &node, 1))
        return false;
    exporter->moves.cells[exporter->moves.count] = claim->cells[exporter->moves.count];
    exporter->moves.count++;
    if (!write_claim(exporter))
        return false;
    leave(exporter, &node);
    return true;
}
// NOLINTEND(misc-no-recursion)

bool certificate_export(const Certificate *certificate, const TreeWriter *writer, uint64_t max_nodes,
                        Buffer *out, TreeExportReport *report, Error *err)
{
    if (certificate->claims.count > 1)
        return error_set(err, "it holds the parts of an unfinished proof, and not one tree");
    Exporter exporter = { certificate, writer, .out = out, .err = err };
    *report = (TreeExportReport){ 1 + (uint64_t)certificate->claims.items[0].count, true };
    for (; exporter.lemmas_shown < certificate->lemmas.count && report->is_whole;
         exporter.lemmas_shown += report->is_whole) {
        const Reply *replies = lemma_replies(certificate, exporter.lemmas_shown);
        uint32_t count = certificate->lemmas.items[exporter.lemmas_shown].reply_count;
        uint64_t more =
            count + (count && replies->defence == CELL_NONE ? 0 : (uint64_t)defence_count(replies, count));
        report->is_whole = report->nodes + more <= max_nodes;
        report->nodes += report->is_whole ? more : 0;
    }
    if (writer->begin)
        writer->begin(out, report->nodes);
    return write_claim(&exporter) && buffer_check(out, err);
}

#include "book/tools/proofs.h"

#include <glib.h>

#include "base/hash.h"
#include "book/graph/fold.h"
#include "book/graph/graph.h"
#include "book/prove/demands.h"
#include "engine/notation/moves.h"
#include "engine/notation/openings.h"

static bool loser_is_free(const Certificate *certificate, const MoveList *position)
{
    bool loser_moves = position->count % 2 != (int)certificate->winner;
    if (!loser_moves)
        return demands_are_over(&certificate->rule, position->count + 1);
    return cell_set_count(demands_moves(&certificate->rule, certificate->winner, position)) ==
           BOARD_POINTS + 1;
}

static bool fold_lemma(Book *book, const Certificate *certificate, uint32_t lemma, Error *err)
{
    MoveList line = certificate_position(certificate, lemma);
    Outcome won = outcome_won_by(certificate->winner);
    int last_ply = MAX(book->manifest.depth, certificate->claims.items[0].count + 1);
    if (line.count >= last_ply || !loser_is_free(certificate, &line))
        return true;
    bool ok = book_fold_proof(book, line.cells, line.count, won, CELL_NONE, 0, err);
    const Reply *replies = lemma_replies(certificate, lemma);
    for (uint32_t i = 0; ok && i < certificate->lemmas.items[lemma].reply_count; i++) {
        MoveList after = position_after_reply(line, replies[i]);
        ok = book_fold_proof(book, after.cells, after.count - 1, won, replies[i].attack, 0, err) &&
             (after.count > last_ply ||
              book_fold_proof(book, after.cells, after.count, won, CELL_NONE, 0, err));
    }
    return ok;
}

static bool note_claim(Book *book, const Certificate *certificate, Error *err)
{
    const MoveList *claim = certificate->claims.items;
    if (certificate->claims.count > 1 || claim->count > FIFTH_PLY + 1)
        return true;
    g_autofree char *name = g_strconcat(PROOF_NOTE_PREFIX, moves_text(claim->cells, claim->count).text, " ",
                                        certificate->rule.name, NULL);
    return book_set_note(book, name, colour_name(certificate->winner), err);
}

static bool add_source(Book *book, const Certificate *certificate, Error *err)
{
    BookSource source = {
        .id = hash_text(certificate->rule.name, 0), .imported = true, .kind = "proof", .proofs = 1
    };
    for (size_t i = 0; i < certificate->claims.count; i++)
        source.id = hash_bytes(certificate->claims.items[i].cells, (size_t)certificate->claims.items[i].count,
                               source.id);
    return book_manifest_source(&book->manifest, source.id) ||
           book_manifest_add_source(&book->manifest, &source, err);
}

bool book_add_proof(Book *book, const Certificate *certificate, VerifyOptions options, Error *err)
{
    VerifyReport report;
    bool ok = certificate_verify(certificate, options, &report, err) ||
              error_context(err, "the proof fails its check");
    for (uint32_t lemma = 0; ok && lemma < certificate->lemmas.count; lemma++)
        ok = fold_lemma(book, certificate, lemma, err);
    return ok && note_claim(book, certificate, err) && add_source(book, certificate, err);
}

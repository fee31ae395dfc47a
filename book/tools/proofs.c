#include "book/tools/proofs.h"

#include <glib.h>

#include "base/hash.h"
#include "book/graph/fold.h"
#include "book/graph/graph.h"
#include "book/prove/demands.h"
#include "book/prove/shelf.h"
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

/* For each lemma, the solver's nodes times the lemmas that it brought into the proof, itself included. */
static uint64_t *efforts_of(const Certificate *certificate)
{
    uint64_t *efforts = g_new0(uint64_t, certificate->lemmas.count);
    for (size_t lemma = certificate->lemmas.count; lemma-- > 0;) {
        efforts[lemma] += certificate->leaf_nodes;
        if (lemma >= certificate->claims.count)
            efforts[certificate->lemmas.items[lemma].parent] += efforts[lemma];
    }
    return efforts;
}

static bool fold_lemma(Book *book, const Certificate *certificate, const uint64_t *efforts, uint32_t lemma,
                       Error *err)
{
    MoveList line = certificate_position(certificate, lemma);
    Outcome won = outcome_won_by(certificate->winner);
    if (!loser_is_free(certificate, &line))
        return true;
    bool ok = book_fold_proof(book, line.cells, line.count, won, CELL_NONE, efforts[lemma], err);
    const Reply *replies = lemma_replies(certificate, lemma);
    for (uint32_t i = 0; ok && i < certificate->lemmas.items[lemma].reply_count; i++) {
        MoveList after = position_after_reply(line, replies[i]);
        uint64_t nodes = replies[i].lemma == NO_LEMMA ? 1 : efforts[replies[i].lemma];
        ok = book_fold_proof(book, after.cells, after.count - 1, won, replies[i].attack, nodes, err) &&
             book_fold_proof(book, after.cells, after.count, won, CELL_NONE, nodes, err);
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

static BookSource source_of(const Certificate *certificate)
{
    BookSource source = {
        .id = hash_text(certificate->rule.name, 0), .imported = true, .kind = PROOF_SOURCE_KIND, .proofs = 1
    };
    for (size_t i = 0; i < certificate->claims.count; i++)
        source.id = hash_bytes(certificate->claims.items[i].cells, (size_t)certificate->claims.items[i].count,
                               source.id);
    return source;
}

static bool fold_certificate(Book *book, const Certificate *certificate, Error *err)
{
    g_autofree uint64_t *efforts = efforts_of(certificate);
    bool ok = true;
    for (uint32_t lemma = 0; ok && lemma < certificate->lemmas.count; lemma++)
        ok = fold_lemma(book, certificate, efforts, lemma, err);
    BookSource source = source_of(certificate);
    return ok && note_claim(book, certificate, err) &&
           (book_manifest_source(&book->manifest, source.id) ||
            book_manifest_add_source(&book->manifest, &source, err));
}

bool book_add_proof(Book *book, const Certificate *certificate, VerifyOptions options, Error *err)
{
    VerifyReport report;
    return (certificate_verify(certificate, options, &report, err) ||
            error_context(err, "the proof fails its check")) &&
           fold_certificate(book, certificate, err);
}

static bool is_wanted(const Book *book, const Certificate *certificate, const BookManifest *only)
{
    uint64_t id = source_of(certificate).id;
    return certificate->game == book->manifest.game && (!only || book_manifest_source(only, id)) &&
           !book_manifest_source(&book->manifest, id);
}

static bool add_shipped_proof(Book *book, const char *path, const BookManifest *only, Error *err)
{
    Certificate certificate;
    bool ok = certificate_load(path, &certificate, err) &&
              (!is_wanted(book, &certificate, only) || fold_certificate(book, &certificate, err));
    certificate_free(&certificate);
    return ok;
}

bool book_add_shipped_proofs(Book *book, const BookManifest *only, Error *err)
{
    StringArray paths = { 0 };
    bool ok = proof_paths_in("default", &paths, err);
    for (size_t i = 0; ok && i < paths.count; i++)
        ok = add_shipped_proof(book, paths.items[i], only, err);
    string_array_free(&paths);
    return ok;
}

#include "book/tools/merge.h"

#include <glib.h>
#include <inttypes.h>

#include "base/text.h"
#include "book/graph/fold.h"
#include "book/graph/graph.h"
#include "book/graph/identity.h"
#include "book/model/orientation.h"

bool book_check_one_strength(const BookManifest *manifest, Error *err)
{
    const BookSource *first_run = NULL;
    for (size_t i = 0; i < manifest->source_count; i++) {
        const BookSource *run = &manifest->sources[i];
        if (run->imported)
            continue;
        if (first_run && manifest->weights_count > 1)
            return error_set(err,
                             "the runs were played with different weights (%016" PRIx64 " and %016" PRIx64
                             "); --mix-weights pools them all the same",
                             manifest->weights[0], manifest->weights[1]);
        if (first_run && run->engine_revision != first_run->engine_revision)
            return error_set(err,
                             "the runs were played by different revisions of the engine (%d and %d); "
                             "--mix-weights pools them all the same",
                             first_run->engine_revision, run->engine_revision);
        first_run = run;
    }
    return true;
}

static bool tells_of_proof(const BookNote *note)
{
    return text_starts_with(note->name, PROOF_NOTE_PREFIX);
}

/* A study's account is true only of a book that has no other runs. */
static bool merge_notes(BookManifest *manifest, const BookManifest *other, Error *err)
{
    bool other_has_runs = book_manifest_run_count(other) > 0;
    bool takes_all = other_has_runs && book_manifest_run_count(manifest) == 0;
    for (size_t i = manifest->note_count; other_has_runs && i > 0; i--)
        if (!tells_of_proof(&manifest->notes[i - 1]))
            book_manifest_set_note(manifest, manifest->notes[i - 1].name, NULL, err);
    for (size_t i = 0; i < other->note_count; i++)
        if ((takes_all || tells_of_proof(&other->notes[i])) &&
            !book_manifest_set_note(manifest, other->notes[i].name, other->notes[i].text, err))
            return false;
    return true;
}

static bool merge_manifests(BookManifest *manifest, const BookManifest *other, Error *err)
{
    if (manifest->game != other->game)
        return error_set(err, "a book of %s cannot join one of %s", game_kind_name(other->game),
                         game_kind_name(manifest->game));
    manifest->pruned |= other->pruned || manifest->depth != other->depth;
    if (other->depth > manifest->depth)
        manifest->depth = other->depth;
    if (!merge_notes(manifest, other, err))
        return false;
    for (size_t i = 0; i < other->source_count; i++)
        if (!book_manifest_add_source(manifest, &other->sources[i], err))
            return error_set(err, "%s; 'tengen book build' on the sources themselves counts each game once",
                             err ? err->message : "");
    return book_manifest_add_selfplay(manifest, other, err);
}

static uint64_t games_of(const Book *book)
{
    BookPosition root = book_node_position(book, GRAPH_ROOT);
    return tally_games(root.selfplay) + tally_games(root.imported);
}

static void add_evidence(BookPosition *sum, const BookPosition *other)
{
    sum->from_engine |= other->from_engine;
    sum->from_import |= other->from_import;
    sum->selfplay = tally_sum(sum->selfplay, other->selfplay);
    sum->played = tally_sum(sum->played, other->played);
    sum->started = tally_sum(sum->started, other->started);
    sum->imported = tally_sum(sum->imported, other->imported);
    sum->repeats += other->repeats;
    sum->expanded |= other->expanded;
    sum->comment = other->comment;
    if (book_search_outranks(other->search, sum->search))
        sum->search = other->search;
    if (book_search_outranks(other->outside, sum->outside)) {
        sum->outside = other->outside;
        sum->outside_move = other->outside_move;
    }
    if (other->own_proof != OUTCOME_UNFINISHED)
        sum->own_proof = other->own_proof;
    if (other->proof_move < sum->proof_move)
        sum->proof_move = other->proof_move;
    if (other->proof_nodes > sum->proof_nodes)
        sum->proof_nodes = other->proof_nodes;
}

typedef struct {
    Book *book;
    const Book *other;
    size_t old_size;
    uint8_t *seen; /* a bit for each of the other's nodes */
} Merger;

/* `at` is the same position in our book as `node` in the other. */
static bool merge_from(Merger *merger, BookNode node, const BookCursor *at, Error *err)
{
    Book *book = merger->book;
    if (at->node == BOOK_NO_NODE || merger->seen[node / 8] >> node % 8 & 1)
        return true;
    merger->seen[node / 8] |= (uint8_t)(1 << node % 8);
    BookPosition position = book_node_position(merger->other, node);
    if (at->node < merger->old_size) {
        BookPosition sum = book_node_position(book, at->node);
        add_evidence(&sum, &position);
        position = sum;
    }
    if (!graph_set_position(book, at->node, &position, err))
        return false;
    GRAPH_FOR_MOVES (edge, merger->other, node) {
        BookCursor next = *at;
        if (!graph_advance(book, &next, cell_from_canonical(&at->key, edge->cell), err) ||
            !merge_from(merger, edge->child, &next, err))
            return false;
        if (next.node != BOOK_NO_NODE && edge->cell == position.outside_move)
            graph_mark_stale(book, next.node);
        if (next.node == BOOK_NO_NODE || graph_node(book, next.node)->stale)
            graph_mark_stale(book, at->node);
    }
    if (at->node < merger->old_size)
        graph_mark_stale(book, at->node);
    return true;
}

bool book_merge(Book *book, const Book *other, bool mix_weights, Error *err)
{
    if (games_of(book) + games_of(other) > BOOK_MAX_GAMES)
        return error_set(err, "a book holds at most %d games", BOOK_MAX_GAMES);
    bool pools_runs = book_manifest_run_count(&book->manifest) && book_manifest_run_count(&other->manifest);
    if (!merge_manifests(&book->manifest, &other->manifest, err) ||
        (pools_runs && !mix_weights && !book_check_one_strength(&book->manifest, err)))
        return false;
    g_autofree uint8_t *seen = g_malloc0(book_size(other) / 8 + 1);
    return merge_from(&(Merger){ book, other, book_size(book), seen }, GRAPH_ROOT,
                      &(BookCursor){ .node = GRAPH_ROOT }, err);
}

Book *book_copy_below(const Book *whole, const MoveList *line, Error *err)
{
    Book *book = book_create(whole->manifest.game, whole->manifest.depth, err);
    BookNode top = book_find(whole, line->cells, line->count).node;
    if (!book || top == BOOK_NO_NODE)
        return book;
    BookCursor at = { .node = GRAPH_ROOT };
    bool ok = true;
    while (ok && at.node != BOOK_NO_NODE && at.ply < line->count)
        ok = graph_advance(book, &at, line->cells[at.ply], err);
    g_autofree uint8_t *seen = g_malloc0(book_size(whole) / 8 + 1);
    if (!ok || !merge_from(&(Merger){ book, whole, 0, seen }, top, &at, err)) {
        book_destroy(book);
        return NULL;
    }
    book_back_up(book);
    return book;
}

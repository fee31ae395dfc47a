#include "book/tools/prune.h"

#include "book/graph/fold.h"
#include "book/graph/graph.h"

typedef enum { FATE_UNSEEN, FATE_KEPT, FATE_DROPPED } Fate;

typedef struct {
    const Book *whole;
    const PruneOptions *options;
    uint8_t *fates;
    bool loses_evidence; /* of a source that the filter keeps */
} Pruner;

static BookPosition filtered(BookPosition position, BookFilter filter)
{
    if (filter == BOOK_KEEP_SELFPLAY) {
        position.from_import = false;
        position.imported = (Tally){ 0 };
        position.comment = NULL;
    } else if (filter == BOOK_KEEP_IMPORTED) {
        BookPosition imported = book_position_blank(position.ply);
        imported.from_import = position.from_import;
        imported.imported = position.imported;
        imported.comment = position.comment;
        imported.own_proof = position.proof_nodes ? OUTCOME_UNFINISHED : position.own_proof;
        return imported;
    }
    return position;
}

static bool earns_its_place(const BookPosition *position, const PruneOptions *options)
{
    if (!options->min_games && !options->min_nodes)
        return true;
    return (options->min_games && tally_games(book_position_tally(position)) >= options->min_games) ||
           (position->search.score != SCORE_NONE && position->search.nodes >= options->min_nodes) ||
           (position->own_proof != OUTCOME_UNFINISHED && position->proof_nodes);
}

static bool decide(Pruner *pruner, BookNode node)
{
    if (pruner->fates[node] != FATE_UNSEEN)
        return pruner->fates[node] == FATE_KEPT;
    const PruneOptions *options = pruner->options;
    BookPosition position = filtered(book_node_position(pruner->whole, node), options->filter);
    bool kept = node == GRAPH_ROOT;
    if (position.from_engine || position.from_import) {
        if (!options->depth || position.ply <= options->depth) {
            kept |= earns_its_place(&position, options);
            GRAPH_FOR_MOVES (edge, pruner->whole, node)
                kept |= decide(pruner, edge->child);
        }
        pruner->loses_evidence |= !kept;
    }
    pruner->fates[node] = kept ? FATE_KEPT : FATE_DROPPED;
    return kept;
}

/* The positions that a proof came from may go, so it becomes this position's own. */
static void adopt_proof(const Book *whole, BookNode node, BookPosition *position)
{
    position->own_proof = position->proof;
    if (position->proof != outcome_won_by(book_position_turn(position)))
        return;
    GRAPH_FOR_MOVES (edge, whole, node)
        if (position->proof_move == CELL_NONE && graph_node(whole, edge->child)->proof == position->proof)
            position->proof_move = edge->cell;
}

/* Within one book, keys do tell positions apart. */
static BookNode copy_of(const Book *whole, BookNode node, const Book *book)
{
    return keyed_array_find(&book->nodes, book_node_key(whole, node), UINT64_MAX);
}

static BookNode copy_node(const Pruner *pruner, BookNode node, Book *book, Error *err)
{
    BookPosition position = filtered(book_node_position(pruner->whole, node), pruner->options->filter);
    if (pruner->loses_evidence && position.proof != OUTCOME_UNFINISHED)
        adopt_proof(pruner->whole, node, &position);
    BookNode copy =
        node == GRAPH_ROOT ? node : graph_add(book, book_node_key(pruner->whole, node), position.ply, err);
    return copy != BOOK_NO_NODE && graph_set_position(book, copy, &position, err) ? copy : BOOK_NO_NODE;
}

static bool copy_graph(const Pruner *pruner, Book *book, Error *err)
{
    const Book *whole = pruner->whole;
    for (BookNode node = 0; node < book_size(whole); node++)
        if (pruner->fates[node] == FATE_KEPT && copy_node(pruner, node, book, err) == BOOK_NO_NODE)
            return false;
    for (uint32_t i = 1; i < whole->edges.count; i++) {
        const Edge *edge = graph_edge(whole, i);
        if (pruner->fates[edge->parent] == FATE_KEPT && pruner->fates[edge->child] == FATE_KEPT &&
            !graph_link(book, copy_of(whole, edge->parent, book), edge->cell,
                        copy_of(whole, edge->child, book), err))
            return false;
    }
    return true;
}

static bool copy_manifest(const Pruner *pruner, Book *book, Error *err)
{
    const BookManifest *whole = &pruner->whole->manifest;
    BookManifest *manifest = &book->manifest;
    manifest->pruned = whole->pruned || pruner->loses_evidence;
    for (size_t i = 0; i < whole->source_count; i++)
        if (book_filter_keeps(pruner->options->filter, whole->sources[i].imported) &&
            !book_manifest_add_source(manifest, &whole->sources[i], err))
            return false;
    if (!book_filter_keeps(pruner->options->filter, false))
        return true;
    return book_manifest_add_selfplay(manifest, whole, err) && book_manifest_copy_notes(manifest, whole, err);
}

static Book *prune_once(const Book *whole, const PruneOptions *options, Error *err)
{
    Pruner pruner = { whole, options, calloc(book_size(whole), 1), false };
    if (!pruner.fates) {
        error_write(err, "out of memory");
        return NULL;
    }
    decide(&pruner, GRAPH_ROOT);
    Book *book = book_create(whole->manifest.game, whole->manifest.depth, err);
    if (book && !(copy_graph(&pruner, book, err) && copy_manifest(&pruner, book, err))) {
        book_destroy(book);
        book = NULL;
    }
    free(pruner.fates);
    return book;
}

static void back_up_after_filter(Book *book, BookFilter filter)
{
    bool keeps_engine_values = book->manifest.pruned && filter == BOOK_KEEP_SELFPLAY;
    for (BookNode node = 0; node < book_size(book); node++)
        if (!keeps_engine_values || graph_node(book, node)->basis == BASIS_IMPORTED)
            graph_mark_stale(book, node);
    book_back_up(book);
}

Book *book_prune(const Book *book, const PruneOptions *options, Error *err)
{
    if (options->filter == BOOK_KEEP_ALL)
        return prune_once(book, options, err);

    /* Filter first, while all the evidence for the new values is still there. */
    Book *of_source = prune_once(book, &(PruneOptions){ .filter = options->filter }, err);
    if (!of_source)
        return NULL;
    back_up_after_filter(of_source, options->filter);
    PruneOptions limits = *options;
    limits.filter = BOOK_KEEP_ALL;
    Book *pruned = prune_once(of_source, &limits, err);
    book_destroy(of_source);
    return pruned;
}

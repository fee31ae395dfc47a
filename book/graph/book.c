#include "book/graph/graph.h"
#include "book/model/orientation.h"
#include "engine/notation/openings.h"

Book *book_create(GameKind game, int depth, Error *err)
{
    Book *book = calloc(1, sizeof *book);
    if (book) {
        *book = (Book){ .manifest = { .game = game, .depth = depth },
                        .nodes = keyed_array_of(sizeof(Node)),
                        .edges = paged_array_of(sizeof(Edge)),
                        .details = paged_array_of(sizeof(Detail)),
                        .text = paged_array_of(1),
                        .games = keyed_array_of(sizeof(uint64_t)) };
        book->scratch = aligned_alloc(_Alignof(GraphScratch), sizeof(GraphScratch));
    }
    if (book && book->scratch && paged_array_extend(&book->edges, 1) &&
        paged_array_extend(&book->details, 1) && graph_add(book, 0, 0, err) == GRAPH_ROOT)
        return book;
    book_destroy(book);
    error_write(err, "out of memory");
    return NULL;
}

void book_destroy(Book *book)
{
    if (!book)
        return;
    keyed_array_free(&book->nodes);
    paged_array_free(&book->edges);
    paged_array_free(&book->details);
    paged_array_free(&book->text);
    keyed_array_free(&book->games);
    database_release(book->database);
    book_manifest_free(&book->manifest);
    free(book->scratch);
    free(book);
}

size_t book_size(const Book *book)
{
    return book->nodes.items.count;
}

const BookManifest *book_manifest(const Book *book)
{
    return &book->manifest;
}

bool book_set_note(Book *book, const char *name, const char *text, Error *err)
{
    return book_manifest_set_note(&book->manifest, name, text, err);
}

BookPosition book_position(const Book *book, const BookCursor *at)
{
    if (at->node == BOOK_NO_NODE)
        return book_position_blank(at->ply);
    BookPosition position = book_node_position(book, at->node);
    position_from_canonical(&at->key, &position);
    return position;
}

int book_moves(const Book *book, const BookCursor *at, BookMoveSet set, BookMove *moves)
{
    if (at->node == BOOK_NO_NODE)
        return 0;
    BookNode children[CELL_SLOTS];
    CellSet cells = { 0 };
    GRAPH_FOR_MOVES (edge, book, at->node) {
        CellSet equal = cells_from_canonical(&at->key, edge->cell);
        do {
            Cell cell = cell_set_pop(&equal);
            cell_set_add(&cells, cell);
            children[cell] = edge->child;
        } while (set == BOOK_MOVES_ALL && cell_set_any(equal));
    }
    int count = 0;
    CELL_SET_FOR_EACH (cell, cells)
        moves[count++] = (BookMove){ cell, children[cell] };
    return count;
}

int book_node_moves(const Book *book, BookNode node, BookMove *moves)
{
    int count = 0;
    GRAPH_FOR_MOVES (edge, book, node)
        moves[count++] = (BookMove){ edge->cell, edge->child };
    return count;
}

uint64_t book_node_key(const Book *book, BookNode node)
{
    return graph_node(book, node)->key;
}

/* From the parent with most games, so that the line is one that people would know. */
static const Edge *main_edge_into(const Book *book, BookNode node)
{
    const Edge *best = NULL;
    uint64_t best_games = 0;
    GRAPH_FOR_PARENTS (edge, book, node) {
        GameTotals totals = graph_games(book, edge->parent);
        uint64_t games = tally_games(totals.selfplay) + tally_games(totals.imported);
        if (!best ||
            (edge->parent == best->parent ? edge->cell < best->cell
             : games != best_games        ? games > best_games
                                   : book_node_key(book, edge->parent) < book_node_key(book, best->parent))) {
            best = edge;
            best_games = games;
        }
    }
    return best;
}

void book_node_line(const Book *book, BookNode node, MoveList *line)
{
    line->count = graph_node(book, node)->ply;
    for (int ply = line->count; ply > 0; ply--) {
        const Edge *edge = main_edge_into(book, node);
        if (!edge) { /* its database has failed */
            line->count = 0;
            return;
        }
        line->cells[ply - 1] = edge->cell;
        node = edge->parent;
    }
    SymmetricKey key = { 0 };
    for (int ply = 0; ply < line->count; ply++) {
        line->cells[ply] = move_usual_form(&key, ply, cell_from_canonical(&key, line->cells[ply]));
        key = symmetric_key_after(&key, ply, line->cells[ply]);
    }
}

#include "book/graph/graph.h"
#include "book/model/orientation.h"
#include "engine/notation/openings.h"

Book *book_create(GameKind game, int depth, Error *err)
{
    Book *book = calloc(1, sizeof *book);
    if (book) {
        book->manifest.game = game;
        book->manifest.depth = depth;
        book->scratch = aligned_alloc(_Alignof(GraphScratch), sizeof(GraphScratch));
    }
    if (book && book->scratch && graph_reserve(book, 1, err) && graph_add(book, 0, 0, err) == GRAPH_ROOT)
        return book;
    book_destroy(book);
    error_write(err, "out of memory");
    return NULL;
}

void book_destroy(Book *book)
{
    if (!book)
        return;
    for (size_t i = 0; i < book->details.count; i++)
        free(book->details.items[i].comment);
    ARRAY_FREE(&book->nodes);
    ARRAY_FREE(&book->edges);
    ARRAY_FREE(&book->details);
    key_set_free(&book->games);
    book_manifest_free(&book->manifest);
    free(book->slots);
    free(book->scratch);
    free(book);
}

size_t book_size(const Book *book)
{
    return book->nodes.count;
}

const BookManifest *book_manifest(const Book *book)
{
    return &book->manifest;
}

bool book_set_note(Book *book, const char *name, const char *text, Error *err)
{
    return book_manifest_set_note(&book->manifest, name, text, err);
}

static BookCursor cursor_at(const Book *book, SymmetricKey key, int ply)
{
    return (BookCursor){ graph_find(book, symmetric_key_canonical(&key, NULL), UINT64_MAX), ply, key };
}

BookCursor book_find(const Book *book, const Cell *cells, int count)
{
    return cursor_at(book, symmetric_key_of(cells, count), count);
}

BookCursor book_step(const Book *book, const BookCursor *from, Cell cell)
{
    return cursor_at(book, symmetric_key_after(&from->key, from->ply, cell), from->ply + 1);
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
    return book->nodes.items[node].key;
}

/* From the parent with most games, so that the line is one that people would know. */
static const Edge *main_edge_into(const Book *book, BookNode node)
{
    const Edge *best = graph_edge(book, book->nodes.items[node].first_parent);
    GRAPH_FOR_PARENTS (edge, book, node) {
        const Node *a = &book->nodes.items[edge->parent];
        const Node *b = &book->nodes.items[best->parent];
        uint64_t a_games = tally_games(a->selfplay) + tally_games(a->imported);
        uint64_t b_games = tally_games(b->selfplay) + tally_games(b->imported);
        if (a == b ? edge->cell < best->cell : a_games != b_games ? a_games > b_games : a->key < b->key)
            best = edge;
    }
    return best;
}

void book_node_line(const Book *book, BookNode node, MoveList *line)
{
    line->count = book->nodes.items[node].ply;
    for (int ply = line->count; ply > 0; ply--) {
        const Edge *edge = main_edge_into(book, node);
        line->cells[ply - 1] = edge->cell;
        node = edge->parent;
    }
    SymmetricKey key = { 0 };
    for (int ply = 0; ply < line->count; ply++) {
        line->cells[ply] = move_usual_form(&key, ply, cell_from_canonical(&key, line->cells[ply]));
        key = symmetric_key_after(&key, ply, line->cells[ply]);
    }
}

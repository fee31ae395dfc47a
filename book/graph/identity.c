#include "book/graph/identity.h"

#include "book/graph/graph.h"
#include "book/model/orientation.h"

static void cursor_play(BookCursor *at, Cell cell)
{
    Colour colour = at->ply++ % 2 ? WHITE : BLACK;
    symmetric_key_toggle(&at->key, colour, cell);
    if (cell != CELL_PASS)
        cell_set_add(&at->stones.of[colour], cell);
}

BookCursor cursor_after(const BookCursor *from, Cell cell)
{
    BookCursor at = *from;
    at.node = BOOK_NO_NODE;
    cursor_play(&at, cell);
    return at;
}

static Stones canonical_stones(const BookCursor *at)
{
    int symmetry = 0;
    symmetric_key_canonical(&at->key, &symmetry);
    Stones stones = { 0 };
    for (Colour colour = BLACK; colour <= WHITE; colour++)
        CELL_SET_FOR_EACH (cell, at->stones.of[colour])
            cell_set_add(&stones.of[colour], symmetry_apply(symmetry, cell));
    return stones;
}

bool graph_node_is(const Book *book, BookNode node, const BookCursor *at)
{
    if (graph_node(book, node)->ply != at->ply)
        return false;
    Cell canonical_cells[MAX_PLIES];
    for (int ply = at->ply; ply > 0; ply--) {
        const Edge *edge = graph_edge(book, graph_node(book, node)->first_parent);
        if (!edge)
            return false;
        canonical_cells[ply - 1] = edge->cell;
        node = edge->parent;
    }
    BookCursor own = { 0 };
    while (own.ply < at->ply)
        cursor_play(&own, cell_from_canonical(&own.key, canonical_cells[own.ply]));
    Stones stones[] = { canonical_stones(&own), canonical_stones(at) };
    return stones_equal(&stones[0], &stones[1]);
}

static BookNode candidate_for(const Book *book, const BookCursor *at)
{
    return keyed_array_find(&book->nodes, symmetric_key_canonical(&at->key, NULL), UINT64_MAX);
}

BookNode graph_identify(const Book *book, const BookCursor *at)
{
    BookNode node = candidate_for(book, at);
    return node != BOOK_NO_NODE && graph_node_is(book, node, at) ? node : BOOK_NO_NODE;
}

BookCursor book_find(const Book *book, const Cell *cells, int count)
{
    BookCursor at = { 0 };
    while (at.ply < count)
        cursor_play(&at, cells[at.ply]);
    at.node = graph_identify(book, &at);
    return at;
}

BookCursor book_step(const Book *book, const BookCursor *from, Cell cell)
{
    BookCursor at = cursor_after(from, cell);
    BookNode node = candidate_for(book, &at);
    if (node != BOOK_NO_NODE &&
        (graph_has_edge(book, from->node, cell_to_canonical(&from->key, cell), node) ||
         graph_node_is(book, node, &at)))
        at.node = node;
    return at;
}

bool graph_advance(Book *book, BookCursor *at, Cell cell, Error *err)
{
    BookNode parent = at->node;
    Cell canonical_cell = cell_to_canonical(&at->key, cell);
    cursor_play(at, cell);
    at->node = candidate_for(book, at);
    if (at->node == BOOK_NO_NODE) {
        at->node = graph_add(book, symmetric_key_canonical(&at->key, NULL), at->ply, err);
        return at->node != BOOK_NO_NODE && graph_link(book, parent, canonical_cell, at->node, err);
    }
    if (graph_has_edge(book, parent, canonical_cell, at->node))
        return true;
    if (graph_node_is(book, at->node, at))
        return graph_link(book, parent, canonical_cell, at->node, err);
    at->node = BOOK_NO_NODE;
    return true;
}

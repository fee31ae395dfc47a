#include "book/graph/arrange.h"

#include <string.h>

#include "book/graph/graph.h"

/* Where each item of an array will go. Item 0 stays, so 0 elsewhere means that it has no place yet. */
typedef struct {
    uint32_t *places;
    uint32_t last;
} Renumbering;

typedef struct {
    Renumbering nodes, edges, details;
} Arrangement;

static void place(Renumbering *renumbering, uint32_t item)
{
    if (item)
        renumbering->places[item] = ++renumbering->last;
}

/* Lines are at most a boardful of moves long, which bounds the recursion. */
static void place_below(const Book *book, BookNode node, Arrangement *to)
{
    uint32_t next_child = to->nodes.last + 1;
    for (uint32_t edge = graph_node(book, node)->first_move; edge; edge = graph_edge(book, edge)->next_move) {
        place(&to->edges, edge);
        BookNode child = graph_edge(book, edge)->child;
        if (!to->nodes.places[child]) {
            place(&to->nodes, child);
            place(&to->details, graph_node(book, child)->detail);
        }
    }
    uint32_t last_child = to->nodes.last;
    GRAPH_FOR_MOVES (edge, book, node)
        if (next_child <= last_child && to->nodes.places[edge->child] == next_child) {
            next_child++;
            place_below(book, edge->child, to);
        }
}

static void rewrite_links(Book *book, const Arrangement *to)
{
    for (BookNode number = 0; number < book_size(book); number++) {
        Node *node = graph_node(book, number);
        node->first_move = to->edges.places[node->first_move];
        node->first_parent = to->edges.places[node->first_parent];
        node->detail = to->details.places[node->detail];
    }
    for (uint32_t number = 1; number < book->edges.count; number++) {
        Edge *edge = graph_edge(book, number);
        *edge = (Edge){ to->nodes.places[edge->parent], to->nodes.places[edge->child],
                        to->edges.places[edge->next_move], to->edges.places[edge->next_parent], edge->cell };
    }
}

/* In place, since a copy of a large book would double its memory. */
static void move_items(PagedArray *array, uint32_t *places)
{
    uint8_t held[sizeof(Node) + sizeof(Edge) + sizeof(Detail)];
    for (uint32_t item = 0; item < array->count; item++)
        while (places[item] != item) {
            uint32_t target = places[item];
            memcpy(held, paged_array_at(array, target), array->item_size);
            memcpy(paged_array_at(array, target), paged_array_at(array, item), array->item_size);
            memcpy(paged_array_at(array, item), held, array->item_size);
            places[item] = places[target];
            places[target] = target;
        }
}

bool book_arrange(Book *book, Error *err)
{
    Arrangement to = { .nodes.places = calloc(book_size(book), sizeof(uint32_t)),
                       .edges.places = calloc(book->edges.count, sizeof(uint32_t)),
                       .details.places = calloc(book->details.count, sizeof(uint32_t)) };
    bool ok = to.nodes.places && to.edges.places && to.details.places;
    if (ok) {
        place(&to.details, graph_node(book, GRAPH_ROOT)->detail);
        place_below(book, GRAPH_ROOT, &to);
        rewrite_links(book, &to);
        move_items(&book->nodes.items, to.nodes.places);
        move_items(&book->edges, to.edges.places);
        move_items(&book->details, to.details.places);
    }
    free(to.nodes.places);
    free(to.edges.places);
    free(to.details.places);
    return (ok && keyed_array_reindex(&book->nodes)) || error_out_of_memory(err);
}

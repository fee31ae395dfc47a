#include "book/graph/graph.h"

#include <stdio.h>
#include <string.h>

#include "book/model/rounding.h"

static const Detail BLANK_DETAIL = { .search.score = SCORE_NONE,
                                     .outside.score = SCORE_NONE,
                                     .outside_move = CELL_NONE,
                                     .proof_move = CELL_NONE };

/* A canonical key is the least of eight, so its top bits are not even, and need mixing. */
static size_t first_slot(const Book *book, uint64_t key)
{
    return (size_t)((key >> 32) * UINT64_C(0x9E3779B97F4A7C15) >> 32) & (book->slot_count - 1);
}

void graph_prefetch(const Book *book, uint64_t key)
{
    __builtin_prefetch(&book->slots[first_slot(book, key)]);
}

void graph_prefetch_node(const Book *book, uint64_t key)
{
    BookNode node = book->slots[first_slot(book, key)];
    if (node != BOOK_NO_NODE)
        node_prefetch(&book->nodes.items[node]);
}

void graph_index_from(Book *book, BookNode first)
{
    enum { PREFETCH_AHEAD = 16 };
    for (BookNode node = first; node < book->nodes.count; node++) {
        if (node + PREFETCH_AHEAD < book->nodes.count)
            graph_prefetch(book, book->nodes.items[node + PREFETCH_AHEAD].key);
        size_t slot = first_slot(book, book->nodes.items[node].key);
        while (book->slots[slot] != BOOK_NO_NODE)
            slot = (slot + 1) & (book->slot_count - 1);
        book->slots[slot] = node;
    }
}

bool graph_reserve(Book *book, size_t node_count, Error *err)
{
    if (node_count > BOOK_MAX_POSITIONS)
        return error_set(err, "a book holds at most %d positions", BOOK_MAX_POSITIONS);
    if (!ARRAY_RESERVE(&book->nodes, node_count))
        return error_out_of_memory(err);
    if (node_count * 3 < book->slot_count * 2)
        return true;

    size_t slot_count = 64;
    while (node_count * 3 >= slot_count * 2)
        slot_count *= 2;
    BookNode *slots = malloc(slot_count * sizeof *slots);
    if (!slots)
        return error_out_of_memory(err);
    free(book->slots);
    memset(slots, 0xFF, slot_count * sizeof *slots);
    book->slots = slots;
    book->slot_count = slot_count;
    graph_index_from(book, GRAPH_ROOT);
    return true;
}

BookNode graph_find(const Book *book, uint64_t key, uint64_t mask)
{
    for (size_t slot = first_slot(book, key);; slot = (slot + 1) & (book->slot_count - 1)) {
        BookNode node = book->slots[slot];
        if (node == BOOK_NO_NODE || ((book->nodes.items[node].key ^ key) & mask) == 0)
            return node;
    }
}

BookNode graph_append(Book *book, uint64_t key)
{
    book->nodes.items[book->nodes.count] =
        (Node){ .key = key, .first_move = GRAPH_NONE, .first_parent = GRAPH_NONE, .detail = GRAPH_NONE };
    return (BookNode)book->nodes.count++;
}

BookNode graph_add(Book *book, uint64_t key, int ply, Error *err)
{
    BookNode node = graph_find(book, key, UINT64_MAX);
    if (node != BOOK_NO_NODE || !graph_reserve(book, book->nodes.count + 1, err))
        return node;
    node = graph_append(book, key);
    book->nodes.items[node].ply = (uint8_t)ply;
    graph_index_from(book, node);
    return node;
}

bool graph_link(Book *book, BookNode parent, Cell cell, BookNode child, Error *err)
{
    GRAPH_FOR_PARENTS (edge, book, child)
        if (edge->parent == parent && edge->cell == cell)
            return true;
    Node *nodes = book->nodes.items;
    if (nodes[child].ply != nodes[parent].ply + 1)
        return error_set(err, "two different positions have the same key");
    if (book->edges.count == GRAPH_NONE || !ARRAY_RESERVE(&book->edges, book->edges.count + 1))
        return error_out_of_memory(err);

    Edge *edges = book->edges.items;
    uint32_t *link = &nodes[parent].first_move;
    while (*link != GRAPH_NONE && edges[*link].cell < cell)
        link = &edges[*link].next_move;
    if (*link != GRAPH_NONE && edges[*link].cell == cell)
        return error_set(err, "one move leads to two positions");
    uint32_t added = (uint32_t)book->edges.count++;
    edges[added] = (Edge){ parent, child, *link, nodes[child].first_parent, cell };
    *link = nodes[child].first_parent = added;
    return true;
}

Detail *graph_detail(Book *book, BookNode node, Error *err)
{
    uint32_t *index = &book->nodes.items[node].detail;
    if (*index == GRAPH_NONE) {
        if (!ARRAY_PUSH(&book->details, BLANK_DETAIL)) {
            error_write(err, "out of memory");
            return NULL;
        }
        *index = (uint32_t)book->details.count - 1;
    }
    return &book->details.items[*index];
}

BookPosition book_node_position(const Book *book, BookNode node)
{
    const Node *core = &book->nodes.items[node];
    const Detail *detail = core->detail == GRAPH_NONE ? &BLANK_DETAIL : &book->details.items[core->detail];
    return (BookPosition){
        .ply = core->ply,
        .from_engine = core->from_engine,
        .from_import = core->from_import,
        .selfplay = core->selfplay,
        .played = tally_difference(core->selfplay, detail->laid_down),
        .started = detail->started,
        .imported = core->imported,
        .repeats = core->repeats,
        .search = detail->search,
        .expanded = detail->expanded,
        .outside_move = detail->outside_move,
        .outside = detail->outside,
        .own_proof = detail->own_proof,
        .proof_move = detail->proof_move,
        .proof_nodes = detail->proof_nodes,
        .comment = detail->comment,
        .proof = (Outcome)core->proof,
        .basis = (Basis)core->basis,
        .estimate = estimate_unpack(core->value, core->error),
    };
}

static bool needs_detail(const BookPosition *position)
{
    return tally_games(position->played) != tally_games(position->selfplay) ||
           tally_games(position->started) || position_is_searched(position) ||
           position->outside_move != CELL_NONE || position->own_proof != OUTCOME_UNFINISHED ||
           position->proof_nodes;
}

bool graph_set_position(Book *book, BookNode node, const BookPosition *position, Error *err)
{
    Node *core = &book->nodes.items[node];
    core->from_engine = position->from_engine;
    core->from_import = position->from_import;
    core->selfplay = position->selfplay;
    core->imported = position->imported;
    core->repeats = position->repeats;
    core->proof = position->proof & 3U;
    core->basis = position->basis & 3U;
    core->value = value_pack(position->estimate.value);
    core->error = error_pack(position->estimate.error);
    if (core->detail != GRAPH_NONE || needs_detail(position)) {
        Detail *detail = graph_detail(book, node, err);
        if (!detail)
            return false;
        *detail = (Detail){ .laid_down = tally_difference(position->selfplay, position->played),
                            .started = position->started,
                            .search = position->search,
                            .outside = position->outside,
                            .proof_nodes = position->proof_nodes,
                            .comment = detail->comment,
                            .own_proof = position->own_proof,
                            .outside_move = position->outside_move,
                            .proof_move = position->proof_move,
                            .expanded = position->expanded };
    }
    return !position->comment || graph_add_comment(book, node, position->comment, err);
}

static bool has_lines(const char *text, const char *lines)
{
    size_t length = strlen(lines);
    for (const char *at = strstr(text, lines); at; at = strstr(at + 1, lines))
        if ((at == text || at[-1] == '\n') && (at[length] == '\0' || at[length] == '\n'))
            return true;
    return false;
}

bool graph_add_comment(Book *book, BookNode node, const char *comment, Error *err)
{
    if (!*comment)
        return true;
    Detail *detail = graph_detail(book, node, err);
    if (!detail)
        return false;
    if (detail->comment && has_lines(detail->comment, comment))
        return true;
    size_t old_size = detail->comment ? strlen(detail->comment) : 0;
    size_t added = strlen(comment) + (old_size > 0);
    if (old_size + added > BOOK_MAX_COMMENT_BYTES)
        return error_set(err, "a position's comments pass the limit of %d KiB", BOOK_MAX_COMMENT_BYTES >> 10);
    if (book->comment_bytes + added > BOOK_MAX_ALL_COMMENT_BYTES)
        return error_set(err, "the comments pass the limit of %d MiB", BOOK_MAX_ALL_COMMENT_BYTES >> 20);
    char *joined = realloc(detail->comment, old_size + added + 1);
    if (!joined)
        return error_out_of_memory(err);
    snprintf(joined + old_size, added + 1, "%s%s", old_size ? "\n" : "", comment);
    detail->comment = joined;
    book->comment_bytes += added;
    return true;
}

void graph_mark_stale(Book *book, BookNode node)
{
    if (book->nodes.items[node].stale)
        return;
    book->nodes.items[node].stale = true;
    GRAPH_FOR_PARENTS (edge, book, node)
        graph_mark_stale(book, edge->parent);
}

void graph_mark_all_stale(Book *book)
{
    for (BookNode node = 0; node < book->nodes.count; node++)
        book->nodes.items[node].stale = true;
}

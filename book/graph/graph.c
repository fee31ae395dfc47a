#include "book/graph/graph.h"

#include <stdio.h>
#include <string.h>

#include "book/model/rounding.h"

_Static_assert(sizeof(Node) == 32, "fifty million positions must fit in 4 GiB");

static const Detail BLANK_DETAIL = { .search.score = SCORE_NONE,
                                     .outside.score = SCORE_NONE,
                                     .outside_move = CELL_NONE,
                                     .proof_move = CELL_NONE };

BookNode graph_add(Book *book, uint64_t key, int ply, Error *err)
{
    if (book_size(book) >= BOOK_MAX_POSITIONS) {
        error_write(err, "a book holds at most %d positions", BOOK_MAX_POSITIONS);
        return BOOK_NO_NODE;
    }
    BookNode node = keyed_array_add(&book->nodes, key);
    if (node == BOOK_NO_NODE)
        error_write(err, "out of memory");
    else
        graph_node(book, node)->ply = (uint8_t)ply;
    return node;
}

bool graph_has_edge(const Book *book, BookNode parent, Cell cell, BookNode child)
{
    GRAPH_FOR_PARENTS (edge, book, child)
        if (edge->parent == parent && edge->cell == cell)
            return true;
    return false;
}

bool graph_link(Book *book, BookNode parent, Cell cell, BookNode child, Error *err)
{
    uint32_t number = (uint32_t)book->edges.count;
    Edge *added = number < UINT32_MAX ? paged_array_extend(&book->edges, 1) : NULL;
    if (!added)
        return error_out_of_memory(err);
    Edge *before = NULL;
    uint32_t next = graph_node(book, parent)->first_move;
    for (Edge *edge; (edge = graph_edge(book, next)) && edge->cell <= cell; next = edge->next_move)
        before = edge;
    if (before && before->cell == cell)
        return error_set(err, "one move leads to two positions");
    *added = (Edge){ parent, child, next, graph_node(book, child)->first_parent, cell };
    graph_node(book, child)->first_parent = number;
    if (before)
        before->next_move = number;
    else
        graph_node(book, parent)->first_move = number;
    return true;
}

static const Detail *detail_of(const Book *book, const Node *node)
{
    return node->detail ? paged_array_at(&book->details, node->detail) : &BLANK_DETAIL;
}

GameTotals graph_games(const Book *book, BookNode node)
{
    const Node *core = graph_node(book, node);
    const uint8_t *few = core->few_games;
    return core->detail ? detail_of(book, core)->games
                        : (GameTotals){ { few[0], few[1], few[2] }, { few[3], few[4], few[5] }, 0 };
}

Detail *graph_detail(Book *book, BookNode node, Error *err)
{
    Node *core = graph_node(book, node);
    if (core->detail)
        return paged_array_at(&book->details, core->detail);
    Detail *detail = paged_array_extend(&book->details, 1);
    if (!detail) {
        error_write(err, "out of memory");
        return NULL;
    }
    *detail = BLANK_DETAIL;
    detail->games = graph_games(book, node);
    core->detail = (uint32_t)book->details.count - 1;
    return detail;
}

static bool set_games(Book *book, BookNode node, GameTotals games, Error *err)
{
    const uint32_t counts[] = { games.selfplay.black_wins, games.selfplay.draws, games.selfplay.white_wins,
                                games.imported.black_wins, games.imported.draws, games.imported.white_wins };
    Node *core = graph_node(book, node);
    bool are_few = !core->detail && !games.repeats;
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        are_few &= counts[i] <= UINT8_MAX;
        core->few_games[i] = (uint8_t)counts[i];
    }
    Detail *detail = are_few ? NULL : graph_detail(book, node, err);
    if (detail)
        detail->games = games;
    return are_few || detail;
}

bool graph_add_games(Book *book, BookNode node, GameTotals added, Error *err)
{
    GameTotals games = graph_games(book, node);
    return set_games(book, node,
                     (GameTotals){ tally_sum(games.selfplay, added.selfplay),
                                   tally_sum(games.imported, added.imported), games.repeats + added.repeats },
                     err);
}

static char *comment_of(const Book *book, const Detail *detail)
{
    return detail->comment_size ? paged_array_range(&book->text, detail->comment, detail->comment_size + 1)
                                : NULL;
}

BookPosition book_node_position(const Book *book, BookNode node)
{
    const Node *core = graph_node(book, node);
    const Detail *detail = detail_of(book, core);
    GameTotals games = graph_games(book, node);
    return (BookPosition){
        .ply = core->ply,
        .from_engine = core->from_engine,
        .from_import = core->from_import,
        .selfplay = games.selfplay,
        .played = tally_difference(games.selfplay, detail->laid_down),
        .started = detail->started,
        .imported = games.imported,
        .repeats = games.repeats,
        .search = detail->search,
        .expanded = detail->expanded,
        .outside_move = detail->outside_move,
        .outside = detail->outside,
        .own_proof = detail->own_proof,
        .proof_move = detail->proof_move,
        .proof_nodes = detail->proof_nodes,
        .comment = comment_of(book, detail),
        .proof = (Outcome)core->proof,
        .basis = (Basis)core->basis,
        .valued_by_parent = core->valued_by_parent,
        .estimate = estimate_unpack(core->value, core->error, core->effort, detail->search),
    };
}

static bool needs_detail(const BookPosition *position)
{
    return tally_games(position->played) != tally_games(position->selfplay) ||
           tally_games(position->started) || position_is_searched(position) ||
           position->outside_move != CELL_NONE || position->own_proof != OUTCOME_UNFINISHED ||
           position->proof_nodes;
}

void graph_set_derived(Node *core, const BookPosition *position)
{
    core->proof = position->proof & 3U;
    core->basis = position->basis & 3U;
    core->valued_by_parent = position->valued_by_parent;
    core->value = value_pack(position->estimate.value);
    core->error = error_pack(position->estimate.error);
    core->effort = effort_pack(position->estimate.nodes);
}

void graph_set_outside(Book *book, BookNode node, Cell move, BookSearch search)
{
    Detail *detail = paged_array_at(&book->details, graph_node(book, node)->detail);
    GRAPH_FOR_MOVES (edge, book, node)
        if (edge->cell == move || edge->cell == detail->outside_move)
            graph_mark_stale(book, edge->child);
    detail->outside_move = move;
    detail->outside = search;
}

bool graph_set_position(Book *book, BookNode node, const BookPosition *position, Error *err)
{
    Node *core = graph_node(book, node);
    core->from_engine = position->from_engine;
    core->from_import = position->from_import;
    graph_set_derived(core, position);
    if (core->detail || needs_detail(position)) {
        Detail *detail = graph_detail(book, node, err);
        if (!detail)
            return false;
        graph_set_outside(book, node, position->outside_move, position->outside);
        *detail = (Detail){ .laid_down = tally_difference(position->selfplay, position->played),
                            .started = position->started,
                            .search = position->search,
                            .outside = position->outside,
                            .proof_nodes = position->proof_nodes,
                            .comment = detail->comment,
                            .comment_size = detail->comment_size,
                            .own_proof = position->own_proof,
                            .outside_move = position->outside_move,
                            .proof_move = position->proof_move,
                            .expanded = position->expanded };
    }
    return set_games(book, node, (GameTotals){ position->selfplay, position->imported, position->repeats },
                     err) &&
           (!position->comment || graph_add_comment(book, node, position->comment, err));
}

static bool has_lines(const char *text, const char *lines)
{
    size_t length = strlen(lines);
    for (const char *at = strstr(text, lines); at; at = strstr(at + 1, lines))
        if ((at == text || at[-1] == '\n') && (at[length] == '\0' || at[length] == '\n'))
            return true;
    return false;
}

/* A comment moves only when it has doubled, so that many paragraphs waste little. */
static size_t room_for(size_t comment_size)
{
    return comment_size ? (size_t)2 << (63 - __builtin_clzll(comment_size)) : 0;
}

bool graph_add_comment(Book *book, BookNode node, const char *comment, Error *err)
{
    if (!*comment)
        return true;
    Detail *detail = graph_detail(book, node, err);
    if (!detail)
        return false;
    size_t old_size = detail->comment_size;
    if (old_size && has_lines(comment_of(book, detail), comment))
        return true;
    size_t added = strlen(comment) + (old_size > 0);
    if (old_size + added > BOOK_MAX_COMMENT_BYTES)
        return error_set(err, "a position's comments pass the limit of %d KiB", BOOK_MAX_COMMENT_BYTES >> 10);
    if (book->comment_bytes + added > BOOK_MAX_ALL_COMMENT_BYTES)
        return error_set(err, "the comments pass the limit of %d MiB", BOOK_MAX_ALL_COMMENT_BYTES >> 20);
    if (room_for(old_size + added) > room_for(old_size)) {
        size_t place = book->text.count;
        char *moved = paged_array_extend(&book->text, room_for(old_size + added));
        if (!moved)
            return error_out_of_memory(err);
        memcpy(moved, paged_array_range(&book->text, detail->comment, old_size), old_size);
        detail->comment = (uint32_t)place;
    }
    detail->comment_size += (uint32_t)added;
    snprintf(comment_of(book, detail) + old_size, added + 1, "%s%s", old_size ? "\n" : "", comment);
    book->comment_bytes += added;
    return true;
}

void graph_mark_stale(Book *book, BookNode node)
{
    if (graph_node(book, node)->stale)
        return;
    graph_node(book, node)->stale = true;
    GRAPH_FOR_PARENTS (edge, book, node)
        graph_mark_stale(book, edge->parent);
}

void graph_mark_all_stale(Book *book)
{
    for (BookNode node = 0; node < book_size(book); node++)
        graph_node(book, node)->stale = true;
}

#include "book/export/selection.h"

#include "book/model/estimate.h"
#include "book/study/view.h"

/* A move is plausible too if it was played in this share of the games, and more than once. */
#define PLAUSIBLE_SHARE 0.1

typedef struct {
    const Book *book;
    Colour colour;
    KeySet moves;
} Selector;

static uint64_t times_chosen(const BookPosition *position)
{
    return tally_games(position->played) - tally_games(position->started) + tally_games(position->imported);
}

static int list_plausible(const Book *book, const BookCursor *at, Cell *cells)
{
    BookPosition position = book_position(book, at);
    BookMove moves[BOOK_MAX_MOVES];
    int count = book_moves(book, at, BOOK_MOVES_DISTINCT, moves);
    double games = (double)(tally_games(position.played) + tally_games(position.imported));
    double sign = at->ply % 2 ? -1 : 1;
    int kept = 0;
    for (int i = 0; i < count; i++) {
        BookPosition after = book_node_position(book, moves[i].node);
        bool is_good = position_is_candidate(&position, &after) &&
                       sign * (position.estimate.value - after.estimate.value) <= PLAUSIBLE_LOSS;
        if (is_good || (times_chosen(&after) > 1 && (double)times_chosen(&after) >= PLAUSIBLE_SHARE * games))
            cells[kept++] = moves[i].cell;
    }
    return kept;
}

static int list_moves(const Selector *selector, const BookCursor *at, const RuleView *view, Cell *cells)
{
    bool is_own = at->ply % 2 == (int)selector->colour;
    if (view && view->restricts) {
        int count = rule_view_repertoire(view, is_own);
        for (int i = 0; i < count; i++)
            cells[i] = view->stones.choices[i].move;
        return count;
    }
    if (!is_own)
        return list_plausible(selector->book, at, cells);
    cells[0] = book_best_listed_move(selector->book, at);
    return cells[0] != CELL_NONE;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than a game is long
static void select_from(Selector *selector, const BookCursor *at, const OpeningSequence *sequence)
{
    g_autofree RuleView *view = rule_view_create(selector->book, sequence);
    Cell cells[BOOK_MAX_MOVES];
    int count = list_moves(selector, at, view, cells);
    for (int i = 0; i < count; i++) {
        BookCursor next = book_step(selector->book, at, cells[i]);
        OpeningSequence after = rule_view_after(view, cells[i]);
        /* White needs to know Black's better offers only to remove them. */
        bool is_removed =
            selector->colour == WHITE && view && view->restricts && i < view->stones.advised - 1;
        if (next.node != BOOK_NO_NODE && key_set_add(&selector->moves, move_key(at->node, next.node)) &&
            !is_removed)
            select_from(selector, &next, &after);
    }
}

KeySet repertoire_select(const Book *book, const BookCursor *at, const OpeningSequence *sequence,
                         Colour colour)
{
    Selector selector = { book, .colour = colour };
    select_from(&selector, at, sequence);
    return selector.moves;
}

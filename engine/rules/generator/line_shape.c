#include "engine/rules/generator/line_shape.h"

enum { MIDDLE = PATTERN_REACH, LAST = 2 * PATTERN_REACH, FIVE = 5 };

LineView line_view(unsigned before, unsigned after, GameKind game, Colour colour)
{
    LineView view = { .own = colour == BLACK ? LINE_BLACK : LINE_WHITE,
                      .exact_five = game == GAME_RENJU && colour == BLACK };
    view.cells[MIDDLE] = view.own;
    for (int i = 0; i < PATTERN_REACH; i++) {
        view.cells[MIDDLE - 1 - i] = (LineCell)((before >> 2 * i) & 3U);
        view.cells[MIDDLE + 1 + i] = (LineCell)((after >> 2 * i) & 3U);
    }
    return view;
}

static int run_through_middle(LineView view)
{
    int run = 1;
    for (int i = MIDDLE - 1; i >= 0 && view.cells[i] == view.own; i--)
        run++;
    for (int i = MIDDLE + 1; i <= LAST && view.cells[i] == view.own; i++)
        run++;
    return run;
}

static bool is_five(LineView view)
{
    int run = run_through_middle(view);
    return view.exact_five ? run == FIVE : run >= FIVE;
}

static LineView with_stone(LineView view, int at)
{
    view.cells[at] = view.own;
    return view;
}

unsigned line_view_completions(LineView view)
{
    unsigned completions = 0;
    for (int i = 1; i < LAST; i++)
        if (view.cells[i] == LINE_EMPTY && is_five(with_stone(view, i)))
            completions |= 1U << (i < MIDDLE ? i - 1 : i - 2);
    return completions;
}

static Shape four_shape(LineView view, unsigned completions)
{
    if (!(completions & (completions - 1)))
        return SHAPE_CLOSED_FOUR;
    return run_through_middle(view) == FIVE - 1 ? SHAPE_OPEN_FOUR : SHAPE_DOUBLE_FOUR;
}

/* The shape of which `grown` is the next stage. */
static Shape shape_before(Shape grown)
{
    switch (grown) {
    case SHAPE_OPEN_FOUR:
        return SHAPE_OPEN_THREE;
    case SHAPE_CLOSED_FOUR:
    case SHAPE_DOUBLE_FOUR:
        return SHAPE_CLOSED_THREE;
    case SHAPE_OPEN_THREE:
        return SHAPE_OPEN_TWO;
    case SHAPE_CLOSED_THREE:
        return SHAPE_CLOSED_TWO;
    case SHAPE_OPEN_TWO:
    case SHAPE_CLOSED_TWO:
        return SHAPE_ONE;
    default:
        return SHAPE_DEAD;
    }
}

/* Stones are added from `first` up, so that each set of them is tried once, and four at most. */
static Shape shape_within(LineView view, int first, int stones_left)
{
    if (is_five(view))
        return SHAPE_FIVE;
    if (run_through_middle(view) > FIVE)
        return SHAPE_OVERLINE;
    unsigned completions = line_view_completions(view);
    if (completions)
        return four_shape(view, completions);

    Shape best = SHAPE_DEAD;
    for (int i = first; i < LAST && stones_left > 1; i++) {
        if (view.cells[i] != LINE_EMPTY)
            continue;
        Shape shape = shape_before(shape_within(with_stone(view, i), i + 1, stones_left - 1));
        best = shape > best ? shape : best;
    }
    return best;
}

Shape line_view_shape(LineView view)
{
    return shape_within(view, 1, FIVE - 1);
}

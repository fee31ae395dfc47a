#include "book/study/choices.h"

#include <math.h>

static const double PLAYABLE = 0.4 - VALUE_TIE, LOST = 0.1;

bool rule_swaps_late(const OpeningRule *rule)
{
    return opening_rule_has(rule, opening_rule_step_after(rule, FIFTH_PLY), STEP_SWAP);
}

static bool touches(Cell move, const Cell *stones, int count)
{
    for (int i = 0; i < count; i++)
        if (abs(cell_x(move) - cell_x(stones[i])) <= 1 && abs(cell_y(move) - cell_y(stones[i])) <= 1)
            return true;
    return false;
}

FourthChoices fourth_choices(const OpeningRow *row, const FourthRow *fourth)
{
    const Cell stones[] = { row->moves.cells[0], row->moves.cells[1], row->moves.cells[2], fourth->move };
    FourthChoices choices = { .playable = fourth->value.known && fourth->player_value >= PLAYABLE,
                              .loses = fourth->value.known && fourth->player_value <= LOST,
                              .natural = touches(fourth->move, stones, FIFTH_PLY - 1) };
    for (const FifthRow *fifth = fourth->fifths; fifth < fourth->fifths + fourth->fifth_count; fifth++) {
        if (!fifth->value.known)
            continue;
        double after_swap = fmin(fifth->value.value, 1 - fifth->value.value);
        choices.offers += fifth->value.value >= PLAYABLE;
        choices.playable_fifths += after_swap >= PLAYABLE && cell_in_square(fifth->move, FIFTH_SQUARE);
        if (after_swap <= LOST && touches(fifth->move, stones, FIFTH_PLY))
            cell_set_add(&choices.losing_fifths, fifth->move);
    }
    return choices;
}

OpeningChoices opening_choices(const OpeningRow *row)
{
    OpeningChoices choices = { 0 };
    for (const FourthRow *fourth = row->fourths; fourth < row->fourths + row->fourth_count; fourth++) {
        FourthChoices after = fourth_choices(row, fourth);
        choices.valued_fourths += fourth->value.known;
        choices.playable_fourths += after.playable;
        choices.playable_fifths += after.playable ? after.playable_fifths : 0;
        if (after.offers >= CHOICES_MANY_OFFERS)
            cell_set_add(&choices.many_offers, fourth->move);
        if (after.loses && after.natural)
            cell_set_add(&choices.losing_fourths, fourth->move);
    }
    return choices;
}

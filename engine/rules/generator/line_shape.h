/* Works out a line's Shape from the definitions, slowly. */
#ifndef TENGEN_ENGINE_RULES_GENERATOR_LINE_SHAPE_H
#define TENGEN_ENGINE_RULES_GENERATOR_LINE_SHAPE_H

#include "engine/rules/shape_tables.h"

typedef struct {
    LineCell cells[2 * PATTERN_REACH + 1];
    LineCell own;
    bool exact_five;
} LineView;

/* The line between two sides (nearest cells lowest), with a stone of `colour` in the middle. */
LineView line_view(unsigned before, unsigned after, GameKind game, Colour colour);

Shape line_view_shape(LineView view);

/* As in COMPLETIONS_OF_HALVES. */
unsigned line_view_completions(LineView view);

#endif

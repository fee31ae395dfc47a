#include "book/prove/demands.h"

#include "engine/notation/openings.h"

static RuleStep step_that_moves(const OpeningRule *rule, Colour winner, int ply)
{
    const RuleStep *step = &rule->steps[opening_rule_step_after(rule, ply)];
    while (step->kind == STEP_SWAP || step->kind == STEP_DECLARE ||
           (step->kind == STEP_BRANCH && winner == BLACK))
        step++;
    return *step;
}

int demands_offers(const OpeningRule *rule, Colour winner, int ply)
{
    RuleStep step = step_that_moves(rule, winner, ply);
    if (step.kind != STEP_OFFER || winner != BLACK || ply != FIFTH_PLY)
        return 1;
    for (int i = 0; step.size == RULE_DECLARED && i < RULE_MAX_STEPS; i++)
        if (rule->steps[i].kind == STEP_DECLARE)
            return rule->steps[i].size;
    return step.size;
}

bool demands_check(const OpeningRule *rule, Colour winner, Error *err)
{
    return demands_offers(rule, winner, FIFTH_PLY) <= RULE_MAX_N ||
           error_set(err,
                     "under %s any number of fifth moves may be declared, so no opening is won; soosyrv-N "
                     "asks for N",
                     rule->name);
}

CellSet demands_moves(const OpeningRule *rule, Colour winner, const MoveList *moves)
{
    int ply = moves->count;
    RuleStep step = step_that_moves(rule, winner, ply);
    CellSet allowed = cell_set_whole_board();
    if (step.kind == STEP_PLACE) {
        MoveList line = *moves;
        CELL_SET_FOR_EACH (cell, cell_set_whole_board()) {
            line.cells[ply] = cell;
            if (!opening_rule_allows(rule, step, line.cells, ply + 1))
                cell_set_remove(&allowed, cell);
        }
    }
    bool must_place = step.kind == STEP_PLACE && step.size < BOARD_SIZE;
    if (ply % 2 != (int)winner && ply >= OPENING_PLIES && ply >= rule->stones_before_pass && !must_place)
        cell_set_add(&allowed, CELL_PASS);
    return allowed;
}

bool demands_are_over(const OpeningRule *rule, int ply)
{
    return step_that_moves(rule, BLACK, ply).kind == STEP_END && ply > OPENING_PLIES &&
           ply > rule->stones_before_pass;
}

#include "engine/opening_rules/sequence.h"

#include <string.h>

#include "engine/notation/moves.h"
#include "engine/opening_rules/offers.h"

OpeningSequence opening_sequence_start(const OpeningRule *rule)
{
    return (OpeningSequence){ .rule = *rule, .open_branch = -1 };
}

static int stones_before(const OpeningRule *rule, int step)
{
    int stones = 0;
    for (int i = 0; i < step; i++)
        stones += rule->steps[i].kind == STEP_PLACE;
    return stones;
}

static void describe_offer(int count, Buffer *out)
{
    if (count == 1)
        buffer_append_text(out, "Black offers one fifth move");
    else if (count)
        buffer_printf(out, "Black offers %d fifth moves", count);
    else
        buffer_append_text(out, "Black offers n fifth moves");
}

void rule_step_describe(const OpeningRule *rule, int step, int n, Buffer *out)
{
    RuleStep next = rule->steps[step];
    const char *actor = colour_name(next.actor);
    switch (next.kind) {
    case STEP_END:
        buffer_append_text(out, "ordinary play");
        break;
    case STEP_PLACE:
        buffer_printf(out, "%s places move %d ", actor, stones_before(rule, step) + 1);
        if (next.size == 1 || next.size == BOARD_SIZE)
            buffer_append_text(out, next.size == 1 ? "on h8" : "anywhere");
        else
            buffer_printf(out, "in the central %dx%d", next.size, next.size);
        break;
    case STEP_SWAP:
        buffer_printf(out, "%s may swap", actor);
        break;
    case STEP_DECLARE:
        buffer_printf(out, "%s declares n", actor);
        if (next.size < RULE_MAX_OFFERS)
            buffer_printf(out, ", from 1 to %d", next.size);
        break;
    case STEP_OFFER:
        describe_offer(next.size == RULE_DECLARED ? n : next.size, out);
        break;
    case STEP_PICK:
        buffer_printf(out, "%s keeps one of the offers", actor);
        break;
    case STEP_BRANCH:
        buffer_printf(out, "%s either takes a turn to swap, or stays and offers %d fifth moves", actor,
                      rule->steps[step + next.size].size);
        break;
    }
}

static bool out_of_turn(const OpeningSequence *sequence, int step, StepKind kind, Error *err)
{
    static const char *const NAMES[] = {
        [STEP_PLACE] = "move",  [STEP_SWAP] = "swap",          [STEP_DECLARE] = "declaration",
        [STEP_OFFER] = "offer", [STEP_PICK] = "offer to keep", [STEP_BRANCH] = "choice",
        [STEP_END] = "end",
    };
    Buffer next = { 0 };
    rule_step_describe(&sequence->rule, step, sequence->n, &next);
    error_write(err, "%s has no %s after %d move%s (next: %s)", sequence->rule.name, NAMES[kind],
                sequence->moves.count, sequence->moves.count == 1 ? "" : "s", buffer_text(&next));
    buffer_free(&next);
    return false;
}

static void take_other_branch(OpeningSequence *sequence)
{
    sequence->step = sequence->open_branch + sequence->rule.steps[sequence->open_branch].size;
    sequence->open_branch = -1;
}

bool opening_sequence_skip_to(OpeningSequence *sequence, StepKind kind, Error *err)
{
    int first = sequence->step;
    for (;; sequence->step++) {
        if (sequence->rule.steps[sequence->step].kind == STEP_BRANCH)
            sequence->open_branch = sequence->step;
        if (kind == STEP_OFFER && sequence->open_branch >= 0)
            take_other_branch(sequence);
        StepKind next = sequence->rule.steps[sequence->step].kind;
        if (next == kind || (next == STEP_END && kind == STEP_PLACE))
            return true;
        if (next == STEP_END || next == STEP_PLACE || next == STEP_PICK || next == STEP_OFFER)
            return out_of_turn(sequence, first, kind, err);
        sequence->incomplete |= next == STEP_DECLARE;
    }
}

bool opening_sequence_swap(OpeningSequence *sequence, bool exchange, Error *err)
{
    if (!opening_sequence_skip_to(sequence, STEP_SWAP, err))
        return false;
    sequence->step++;
    sequence->swapped ^= exchange;
    if (exchange)
        sequence->open_branch = -1;
    return true;
}

static bool check_declared(const OpeningRule *rule, int n, Error *err)
{
    for (const RuleStep *step = rule->steps; step < rule->steps + RULE_MAX_STEPS; step++)
        if (step->kind == STEP_DECLARE && (n < 1 || n > step->size))
            return error_set(err, "%s allows 1 to %d fifth moves, not %d", rule->name, step->size, n);
    return true;
}

bool opening_sequence_declare(OpeningSequence *sequence, int n, Error *err)
{
    if (!opening_sequence_skip_to(sequence, STEP_DECLARE, err) || !check_declared(&sequence->rule, n, err))
        return false;
    sequence->n = n;
    sequence->step++;
    return true;
}

bool opening_sequence_declare_anyway(OpeningSequence *sequence, int n, Error *err)
{
    if (!opening_rule_has(&sequence->rule, 0, STEP_DECLARE) ||
        opening_rule_has(&sequence->rule, sequence->step, STEP_DECLARE))
        return opening_sequence_declare(sequence, n, err);
    sequence->n = n;
    return check_declared(&sequence->rule, n, err);
}

static bool check_empty(const OpeningSequence *sequence, Cell cell, Error *err)
{
    if (cell != CELL_PASS && memchr(sequence->moves.cells, cell, (size_t)sequence->moves.count))
        return error_set(err, "move %d: %s is occupied", sequence->moves.count + 1, cell_text(cell).text);
    return true;
}

static bool check_offers(const OpeningSequence *sequence, const Cell *cells, int count, Error *err)
{
    for (int i = 0; i < count; i++) {
        if (!cell_on_board(cells[i]))
            return error_set(err, "a pass cannot be offered");
        if (!check_empty(sequence, cells[i], err))
            return false;
        CellSet twins = offer_twins(sequence->moves.cells, cells[i]);
        for (int j = 0; j < i; j++) {
            if (cells[j] == cells[i])
                return error_set(err, "%s is offered twice", cell_text(cells[i]).text);
            if (cell_set_has(&twins, cells[j]))
                return error_set(err, "the offers %s and %s are symmetrical", cell_text(cells[j]).text,
                                 cell_text(cells[i]).text);
        }
    }
    return true;
}

bool opening_sequence_offer(OpeningSequence *sequence, const Cell *cells, int count, Error *err)
{
    if (!opening_sequence_skip_to(sequence, STEP_OFFER, err))
        return false;
    int wanted = sequence->rule.steps[sequence->step].size;
    if (wanted == RULE_DECLARED)
        wanted = sequence->n;
    if (wanted && count != wanted)
        return error_set(err, "Black must offer %d fifth move%s, not %d", wanted, wanted == 1 ? "" : "s",
                         count);
    if (!check_declared(&sequence->rule, count, err) || !check_offers(sequence, cells, count, err))
        return false;
    memcpy(sequence->offers, cells, (size_t)count);
    sequence->n = sequence->offer_count = count;
    sequence->step++;
    return true;
}

static bool refuse_stone(const OpeningSequence *sequence, Cell cell, Error *err)
{
    int number = sequence->moves.count + 1;
    int side = sequence->rule.steps[sequence->step].size;
    const char *rule = sequence->rule.name;
    if (cell == CELL_PASS)
        return error_set(err, "move %d: %s allows no pass yet", number, rule);
    if (cell_in_square(cell, side))
        return error_set(err, "move %d: %s does not allow the openings D13 and I13", number, rule);
    if (side == 1)
        return error_set(err, "move %d: %s starts on h8, not %s", number, rule, cell_text(cell).text);
    return error_set(err, "move %d: %s is outside the central %dx%d that %s allows", number,
                     cell_text(cell).text, side, side, rule);
}

static bool pass_is_barred(const OpeningSequence *sequence, Cell cell)
{
    return cell == CELL_PASS && sequence->moves.count < sequence->rule.stones_before_pass;
}

/* `cell` is already written after the moves. */
static bool step_past_stone(OpeningSequence *sequence, Cell cell, Error *err)
{
    (void)opening_sequence_skip_to(sequence, STEP_PLACE, NULL); /* stops at an offer or a pick too */
    RuleStep step = sequence->rule.steps[sequence->step];
    if (step.kind == STEP_PLACE &&
        !opening_rule_allows(&sequence->rule, step, sequence->moves.cells, sequence->moves.count + 1)) {
        if (sequence->open_branch < 0)
            return refuse_stone(sequence, cell, err);
        take_other_branch(sequence);
        step = sequence->rule.steps[sequence->step];
    }
    if (pass_is_barred(sequence, cell) || (cell == CELL_PASS && step.kind == STEP_OFFER))
        return refuse_stone(sequence, cell, err);
    if (step.kind == STEP_PICK && !memchr(sequence->offers, cell, (size_t)sequence->offer_count))
        return error_set(err, "move 5: %s was not offered", cell_text(cell).text);
    sequence->incomplete |= step.kind == STEP_OFFER;
    sequence->step += step.kind == STEP_OFFER ? 2 : step.kind != STEP_END;
    sequence->open_branch = -1;
    return true;
}

bool opening_sequence_place(OpeningSequence *sequence, Cell cell, Error *err)
{
    if (sequence->moves.count == MAX_PLIES)
        return error_set(err, "a game has at most %d moves", MAX_PLIES);
    sequence->moves.cells[sequence->moves.count] = cell;
    if (!check_empty(sequence, cell, err) || !step_past_stone(sequence, cell, err))
        return false;
    sequence->moves.count++;
    return true;
}

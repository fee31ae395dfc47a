#include "engine/opening_rules/rule.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "base/parse.h"
#include "base/suggest.h"
#include "engine/notation/openings.h"
#include "engine/rules/symmetry.h"

enum { ANYWHERE = BOARD_SIZE, RULE_N = -1 /* a step's size that the rule's name gives */ };

// clang-format off
#define PLACE(actor, square) { STEP_PLACE, actor, square }
#define SWAP(actor) { STEP_SWAP, actor, 0 }
#define DECLARE(actor, most) { STEP_DECLARE, actor, most }
#define OFFER(count) { STEP_OFFER, BLACK, count }, { STEP_PICK, WHITE, 0 }
#define BRANCH(actor, skip) { STEP_BRANCH, actor, skip }
#define END { STEP_END, BLACK, 0 }
#define LAY_OUT(square) PLACE(BLACK, 1), PLACE(BLACK, 3), PLACE(BLACK, square)
#define ALTERNATE(square) PLACE(BLACK, 1), PLACE(WHITE, 3), PLACE(BLACK, square)
#define FOUR_WITH_SWAPS \
    PLACE(BLACK, 1), SWAP(WHITE), PLACE(WHITE, 3), SWAP(BLACK), PLACE(BLACK, 5), SWAP(WHITE), PLACE(WHITE, 7)
#define FIFTH_WITH_SWAPS SWAP(BLACK), PLACE(BLACK, 9), SWAP(WHITE)
#define YAMAGUCHI DECLARE(BLACK, RULE_MAX_OFFERS), SWAP(WHITE), PLACE(WHITE, ANYWHERE), OFFER(RULE_DECLARED)
#define SOOSYRV(most) \
    LAY_OUT(5), SWAP(WHITE), PLACE(WHITE, ANYWHERE), DECLARE(WHITE, most), SWAP(BLACK), OFFER(RULE_DECLARED)

typedef struct {
    OpeningRule rule;
    int plain_n, official_n; /* for a rule whose name takes a number */
} RuleEntry;

static const RuleEntry RULES[] = {
    { .rule = { "free", "no swap and no offer", .steps = { PLACE(BLACK, 1), PLACE(WHITE, 3) } } },
    { .rule = { "opening-swap", "one of the 26 openings, then a swap", .steps = { LAY_OUT(5), SWAP(WHITE) } } },
    { .rule = { "alternate-swap", "one of 24 openings, played in turn, then a swap", .bars_lost_openings = true,
                .steps = { ALTERNATE(5), SWAP(WHITE) } } },
    { .rule = { "swap", "one of 24 openings, played in turn, a swap, two fifth moves", .bars_lost_openings = true,
                .stones_before_pass = 6,
                .steps = { ALTERNATE(5), SWAP(WHITE), PLACE(WHITE, ANYWHERE), OFFER(2) } } },
    { .rule = { "rif", "one of the 26 openings, a swap, two fifth moves",
                .steps = { LAY_OUT(5), SWAP(WHITE), PLACE(WHITE, ANYWHERE), OFFER(2) } } },
    { .rule = { "yamaguchi", "the opener declares the number of fifth moves, then a swap",
                .steps = { LAY_OUT(5), YAMAGUCHI } } },
    { .rule = { "yamaguchi-52", "Yamaguchi with the third stone in the 7x7",
                .steps = { LAY_OUT(7), YAMAGUCHI } } },
    { .rule = { "yamaguchi-7x7", "Yamaguchi played in turn, with the third stone in the 7x7",
                .steps = { ALTERNATE(7), YAMAGUCHI } } },
    { .rule = { "tarannikov", "five moves in growing squares, with a swap after each",
                .steps = { FOUR_WITH_SWAPS, FIFTH_WITH_SWAPS } } },
    { .rule = { "taraguchi", "Tarannikov, but Black may offer N fifth moves instead of the last two swaps",
                .steps = { FOUR_WITH_SWAPS, BRANCH(BLACK, 5), FIFTH_WITH_SWAPS, END, OFFER(RULE_N) } },
      .plain_n = 5, .official_n = 10 },
    { .rule = { "soosyrv", "a swap, then White declares up to N fifth moves with the fourth, then a swap",
                .steps = { SOOSYRV(RULE_N) } },
      .plain_n = 4, .official_n = 8 },
    { .rule = { "jonsson", "Soosyrv with up to three fifth moves", .steps = { SOOSYRV(3) } } },
    { .rule = { "sakata", "the second player adds moves 4 and 5, and the opener picks a colour",
                .steps = { LAY_OUT(5), PLACE(WHITE, 7), PLACE(WHITE, 9), SWAP(BLACK) } } },
    { .rule = { "freestyle-swap", "any three stones, then a swap",
                .steps = { PLACE(BLACK, ANYWHERE), PLACE(BLACK, ANYWHERE), PLACE(BLACK, ANYWHERE),
                           SWAP(WHITE) } } },
    { .rule = { "none", "any moves from the first on", .steps = { END } } },
};
// clang-format on

static OpeningRule entry_rule(const RuleEntry *entry, int n)
{
    OpeningRule rule = entry->rule;
    if (!entry->plain_n)
        return rule;
    size_t length = strlen(rule.name);
    (void)snprintf(rule.name + length, sizeof rule.name - length, "-%d", n);
    for (int i = 0; i < RULE_MAX_STEPS; i++)
        if (rule.steps[i].size == RULE_N)
            rule.steps[i].size = n;
    return rule;
}

int opening_rule_count(void)
{
    return (int)COUNT_OF(RULES);
}

OpeningRule opening_rule_at(int index)
{
    return entry_rule(&RULES[index], RULES[index].official_n);
}

/* Lower case, with hyphens between words. Cuts a name that is too long to be any rule's. */
static void name_normalise(const char *typed, char *name, size_t size)
{
    size_t length = 0;
    for (typed += strspn(typed, " "); *typed && length + 1 < size; typed++)
        name[length++] = (char)(*typed == ' ' || *typed == '_' ? '-' : tolower((unsigned char)*typed));
    while (length && name[length - 1] == '-')
        length--;
    name[length] = '\0';
}

static bool unknown_rule(const char *typed, const char *name, Error *err)
{
    Suggestion suggestion = { .typed = name };
    OpeningRule rules[COUNT_OF(RULES)];
    char all[COUNT_OF(RULES) * (RULE_NAME_SIZE + 4)];
    size_t length = 0;
    for (int i = 0; i < opening_rule_count(); i++) {
        rules[i] = opening_rule_at(i);
        suggestion_offer(&suggestion, RULES[i].rule.name);
        suggestion_offer(&suggestion, rules[i].name);
        length += (size_t)snprintf(all + length, sizeof all - length, "%s%s%s", i ? ", " : "",
                                   RULES[i].rule.name, RULES[i].plain_n ? "-N" : "");
    }
    if (suggestion.best)
        return error_set(err, "no opening rule is called '%s'; did you mean %s?", typed, suggestion.best);
    return error_set(err, "no opening rule is called '%s'; the rules are %s", typed, all);
}

bool opening_rule_parse(const char *name, GameKind game, OpeningRule *rule, Error *err)
{
    if (!name)
        name = game == GAME_RENJU ? "rif" : "freestyle-swap";
    char plain[2 * RULE_NAME_SIZE];
    name_normalise(name, plain, sizeof plain);
    for (const RuleEntry *entry = RULES; entry < RULES + COUNT_OF(RULES); entry++) {
        size_t length = strlen(entry->rule.name);
        if (strncmp(plain, entry->rule.name, length) != 0 || (plain[length] && !entry->plain_n))
            continue;
        int n = entry->plain_n;
        const char *number = plain + length + (plain[length] == '-');
        if (plain[length] && !parse_int(number, 1, RULE_MAX_N, &n, err))
            return error_context(err, "the N of %s-N", entry->rule.name);
        *rule = entry_rule(entry, n);
        return true;
    }
    return unknown_rule(name, plain, err);
}

bool opening_rule_has(const OpeningRule *rule, int from, StepKind kind)
{
    for (int i = from; i < RULE_MAX_STEPS; i++)
        if (rule->steps[i].kind == kind)
            return true;
    return false;
}

int opening_rule_step_after(const OpeningRule *rule, int stones)
{
    int step = 0;
    for (; stones > 0 && step < RULE_MAX_STEPS - 1; step++)
        stones -= rule->steps[step].kind == STEP_PLACE;
    return step;
}

bool cell_in_square(Cell cell, int side)
{
    return cell_on_board(cell) && abs(cell_x(cell) - cell_x(CELL_CENTRE)) <= side / 2 &&
           abs(cell_y(cell) - cell_y(CELL_CENTRE)) <= side / 2;
}

bool opening_rule_allows(const OpeningRule *rule, RuleStep step, const Cell *cells, int count)
{
    Cell cell = cells[count - 1];
    if (cell == CELL_PASS)
        return step.size == ANYWHERE && count > OPENING_PLIES && count > rule->stones_before_pass;
    if (!cell_in_square(cell, step.size))
        return false;
    if (!rule->bars_lost_openings || count != OPENING_PLIES)
        return true;
    const Opening *opening = opening_recognise(cells, count, NULL);
    return opening != opening_find("D13") && opening != opening_find("I13");
}

static RuleStep third_stone_step(const OpeningRule *rule)
{
    RuleStep step = rule->steps[opening_rule_step_after(rule, OPENING_PLIES) - 1];
    return step.kind == STEP_PLACE && step.size != ANYWHERE ? step : (RuleStep)PLACE(BLACK, 5);
}

int opening_rule_openings(const OpeningRule *rule, Cell openings[RULE_MAX_OPENINGS][3])
{
    RuleStep step = third_stone_step(rule);
    int count = 0;
    for (int i = 0; i < OPENING_COUNT; i++)
        if (opening_rule_allows(rule, step, OPENINGS[i].cells, OPENING_PLIES))
            memcpy(openings[count++], OPENINGS[i].cells, OPENING_PLIES);

    for (int i = 0; i < OPENING_COUNT; i += OPENING_COUNT / 2) { /* the direct and the indirect second move */
        Cell cells[OPENING_PLIES] = { OPENINGS[i].cells[0], OPENINGS[i].cells[1] };
        SymmetricKey key = symmetric_key_of(cells, 2);
        for (int point = 0; point < CELL_SLOTS; point++) {
            cells[2] = (Cell)point;
            if (cell_in_square(cells[2], step.size) && !cell_in_square(cells[2], 5) &&
                move_usual_form(&key, 2, cells[2]) == cells[2])
                memcpy(openings[count++], cells, OPENING_PLIES);
        }
    }
    return count;
}

#include "cli/options/rule.h"
#include "cli/output/output.h"
#include "engine/opening_rules/sequence.h"

typedef struct {
    const char *rule;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_TEXT("RULE", Arguments, rule), .choices = RULE_NAMES, .help = "the rule whose steps to show" },
    { 0 },
};

static bool print_steps(const OpeningRule *rule, Error *err)
{
    Buffer text = { 0 };
    buffer_printf(&text, "%s: %s\n", rule->name, rule->summary);
    for (int step = 0, last = 0; step <= last; step++) {
        RuleStep next = rule->steps[step];
        buffer_printf(&text, "%3d. ", step + 1);
        rule_step_describe(rule, step, 0, &text);
        if (next.kind == STEP_BRANCH)
            buffer_printf(&text, " (step %d)", step + next.size + 1);
        buffer_append_char(&text, '\n');
        if (next.kind != STEP_END && last <= step)
            last = step + (next.kind == STEP_BRANCH ? next.size : 1);
    }
    return output_text(&text, err);
}

static bool run(const void *given, Invocation *call, Error *err)
{
    const Arguments *arguments = given;
    OpeningRule rule;
    if (arguments->rule)
        return rule_argument(arguments->rule, GAME_RENJU, &rule, call, err) && print_steps(&rule, err);
    Buffer text = { 0 };
    for (int i = 0; i < opening_rule_count(); i++)
        buffer_printf(&text, "%s\t%s\n", opening_rule_at(i).name, opening_rule_at(i).summary);
    return output_table(&text, "l", err);
}

const Command rules_command = {
    .name = "rules",
    .summary = "list the opening rules, or the steps of one",
    .description = "Black and White mean whoever holds that colour at the moment.",
    .example = "tengen rules taraguchi-10",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};

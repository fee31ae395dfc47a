#include <stdio.h>

#include "cli/options/game.h"
#include "cli/options/rule.h"
#include "cli/output/output.h"
#include "engine/opening_rules/sequence.h"

typedef struct {
    const char *sequence, *rule;
    int game;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_TEXT("SEQUENCE", Arguments, sequence), .required = true,
      .help = "moves or an opening, with any of: swap, stay, n=N, offer MOVES, keep MOVE" },
    { OPTION_RULE(Arguments, rule) },
    { OPTION_GAME(Arguments, game) },
    { 0 },
};

static bool run(const void *given, Invocation *call, Error *err)
{
    const Arguments *arguments = given;
    OpeningRule rule;
    if (!rule_argument(arguments->rule, (GameKind)arguments->game, &rule, call, err))
        return false;
    OpeningSequence sequence = opening_sequence_start(&rule);
    if (!opening_sequence_read(&sequence, arguments->sequence, (GameKind)arguments->game, err))
        return false;

    Buffer text = { 0 };
    buffer_printf(&text, "legal under %s%s\nThe player who began holds %s. Next: ", rule.name,
                  sequence.incomplete ? ", as far as recorded: a declaration or the offers are left out" : "",
                  colour_name(sequence.swapped ? WHITE : BLACK));
    rule_step_describe(&rule, sequence.step, sequence.n, &text);
    buffer_append_text(&text, ".\n");
    return output_text(&text, err);
}

const Command check_command = {
    .name = "check",
    .summary = "say whether an opening sequence is legal under a rule",
    .description = "An illegal sequence gets the reason, and exit status 1. A swap that is not mentioned was "
                   "declined.",
    .example = "tengen check \"D11 swap h5 offer g8 i9 keep g8\"\n"
               "tengen check \"h8 i9 j10 g8 n=3\" --rule soosyrv-8",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};

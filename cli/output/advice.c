#include "cli/output/advice.h"

#include <stdio.h>

#include "base/format.h"
#include "cli/output/output.h"
#include "engine/notation/moves.h"

enum { OTHER_CHOICES_SHOWN = 7, LINE_SHOWN = 8 };

static const char *const ACTIONS[] = {
    [ACT_MOVE] = "play",       [ACT_SWAP] = "swap",   [ACT_STAY] = "stay",
    [ACT_DECLARE] = "declare", [ACT_OFFER] = "offer", [ACT_KEEP] = "keep"
};

static ShortText choice_text(const Choice *choice)
{
    ShortText words;
    const char *action = ACTIONS[choice->action];
    if (choice->move != CELL_NONE)
        (void)snprintf(words.text, sizeof words.text, "%s %s", action, cell_text(choice->move).text);
    else if (choice->n)
        (void)snprintf(words.text, sizeof words.text, "%s %d", action, choice->n);
    else
        (void)snprintf(words.text, sizeof words.text, "%s", action);
    return words;
}

static void write_verdict(Buffer *out, const Advice *advice)
{
    buffer_append_text(out, choice_text(advice->choices).text);
    for (int i = 1; i < advice->advised; i++)
        buffer_printf(out, " %s", cell_text(advice->choices[i].move).text);
}

static void print_text(const Advice *advice, const OpeningSequence *sequence, const char *step,
                       const char *verdict)
{
    printf("Under %s, %s.\nAdvice to %s: %s\n\n", sequence->rule.name, step, colour_name(advice->player),
           verdict);
    printf("%-11s %7s %9s  %-9s  %s\n", "Choice", "For you", "For Black", "95% range", "Best play");
    for (int i = 0; i < advice->choice_count && i < advice->advised + OTHER_CHOICES_SHOWN; i++) {
        const Choice *choice = &advice->choices[i];
        int shown = choice->line.count - sequence->moves.count;
        printf("%-11s %7.2f %9.2f  %4.2f-%4.2f  %s\n", choice_text(choice).text, choice->score,
               choice->value.value, choice->value.low, choice->value.high,
               moves_text_spaced(choice->line.cells + sequence->moves.count,
                                 shown < LINE_SHOWN ? shown : LINE_SHOWN)
                   .text);
    }
}

static json_t *choice_json(const Choice *choice, bool advised)
{
    return json_pack("{s:s, s:s?, s:o, s:b, s:f, s:f, s:f, s:f, s:s}", "action", ACTIONS[choice->action],
                     "move", choice->move == CELL_NONE ? NULL : cell_text(choice->move).text, "n",
                     choice->n ? json_integer(choice->n) : json_null(), "advised", advised, "player_value",
                     choice->score, "value", choice->value.value, "low", choice->value.low, "high",
                     choice->value.high, "line", moves_text(choice->line.cells, choice->line.count).text);
}

static json_t *advice_json(const Advice *advice, const char *rule, const char *verdict, bool searched)
{
    json_t *choices = json_array();
    for (int i = 0; i < advice->choice_count; i++)
        choices = json_array_with(choices, choice_json(&advice->choices[i], i < advice->advised));
    return json_pack("{s:s, s:s, s:s, s:s, s:o}", "rule", rule, "player",
                     advice->player == BLACK ? "black" : "white", "advice", verdict, "source",
                     searched ? "search" : "book", "choices", choices);
}

bool advice_print(const Advice *advice, const OpeningSequence *sequence, const AdviceSource *source,
                  bool json, Error *err)
{
    Buffer step = { 0 };
    Buffer verdict = { 0 };
    rule_step_describe(&sequence->rule, sequence->step, sequence->n, &step);
    write_verdict(&verdict, advice);
    bool ok = buffer_check(&step, err) && buffer_check(&verdict, err);
    if (ok && json) {
        ok = output_json(advice_json(advice, sequence->rule.name, buffer_text(&verdict), source->searched),
                         err);
    } else if (ok) {
        print_text(advice, sequence, buffer_text(&step), buffer_text(&verdict));
        printf("\n%s.\n", source->words);
    }
    buffer_free(&step);
    buffer_free(&verdict);
    return ok;
}

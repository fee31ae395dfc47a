#include "cli/output/advice.h"

#include <glib.h>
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

static void write_choices(Buffer *out, const Advice *advice, int plies)
{
    buffer_append_text(out, "Choice\tFor you\tFor Black\t95% range\tBest play\n");
    for (int i = 0; i < advice->choice_count && i < advice->advised + OTHER_CHOICES_SHOWN; i++) {
        const Choice *choice = &advice->choices[i];
        buffer_printf(
            out, "%s\t%.2f\t%.2f\t%.2f-%.2f\t%s\n", choice_text(choice).text, choice->score,
            choice->value.value, choice->value.low, choice->value.high,
            moves_text_spaced(choice->line.cells + plies, MIN(choice->line.count - plies, LINE_SHOWN)).text);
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

bool advice_print(const Consultation *consultation, bool json, Error *err)
{
    const Advice *advice = &consultation->advice;
    const OpeningSequence *sequence = &consultation->sequence;
    Buffer text = { 0 };
    if (json) {
        write_verdict(&text, advice);
        bool ok = output_json(
            advice_json(advice, sequence->rule.name, buffer_text(&text), consultation->searched), err);
        buffer_free(&text);
        return ok;
    }
    buffer_printf(&text, "Under %s, ", sequence->rule.name);
    rule_step_describe(&sequence->rule, sequence->step, sequence->n, &text);
    buffer_printf(&text, ".\nAdvice to %s: ", colour_name(advice->player));
    write_verdict(&text, advice);
    buffer_append_text(&text, "\n\n");
    write_choices(&text, advice, sequence->moves.count);
    ShortText nodes = format_count(consultation->nodes);
    if (consultation->book_lack)
        buffer_printf(&text, "\nOutside the book (%s): searched %s nodes.\n", consultation->book_lack,
                      nodes.text);
    else if (consultation->searched)
        buffer_printf(&text, "\nWith no book: searched %s nodes.\n", nodes.text);
    else
        buffer_append_text(&text, "\nFrom the book.\n");
    return output_table(&text, "lrrl", err);
}

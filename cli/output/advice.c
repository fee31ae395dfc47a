#include "cli/output/advice.h"

#include <glib.h>
#include <stdio.h>

#include "base/format.h"
#include "book/study/advice_text.h"
#include "cli/output/output.h"
#include "engine/notation/moves.h"

enum { OTHER_CHOICES_SHOWN = 7, LINE_SHOWN = 8 };

/* Under Taraguchi, which of Black's two ways the value assumes. */
static void write_branch(Buffer *out, const Choice *choice)
{
    if (choice->offers)
        buffer_printf(out, "%d offers\t", choice->offers);
    else
        buffer_append_text(out, "one, then a swap\t");
}

static void write_choices(Buffer *out, const Advice *advice, int plies, bool branches)
{
    buffer_printf(out, "Choice\tFor you\tFor Black\t95%% range\tNodes\t%sBest play\n",
                  branches ? "Fifth move\t" : "");
    int shown =
        advice->choices[0].action == ACT_KEEP ? advice->choice_count : advice->advised + OTHER_CHOICES_SHOWN;
    for (int i = 0; i < MIN(advice->choice_count, shown); i++) {
        const Choice *choice = &advice->choices[i];
        buffer_printf(out, "%s\t%.2f\t%.2f\t%.2f-%.2f\t%s\t", choice_text(choice).text, choice->score,
                      choice->value.value, choice->value.low, choice->value.high,
                      format_effort(choice->value.estimate.nodes).text);
        if (branches)
            write_branch(out, choice);
        buffer_printf(
            out, "%s\n",
            moves_text_spaced(choice->line.cells + plies, MIN(choice->line.count - plies, LINE_SHOWN)).text);
    }
}

bool advice_print(const Consultation *consultation, bool json, Error *err)
{
    const Advice *advice = &consultation->advice;
    const OpeningSequence *sequence = &consultation->sequence;
    if (json)
        return output_json(advice_json(advice, &sequence->rule, consultation->searched), err);
    Buffer text = { 0 };
    buffer_printf(&text, "Under %s, ", sequence->rule.name);
    rule_step_describe(&sequence->rule, sequence->step, sequence->n, &text);
    buffer_printf(&text, ".\nAdvice to %s: ", colour_name(advice->player));
    advice_write_verdict(&text, advice);
    buffer_append_text(&text, "\n\n");
    write_choices(&text, advice, sequence->moves.count,
                  opening_rule_has(&sequence->rule, sequence->step, STEP_BRANCH));
    ShortText nodes = format_count(consultation->nodes);
    if (consultation->book_lack)
        buffer_printf(&text, "\nBeyond the book (%s): searched %s nodes.\n", consultation->book_lack,
                      nodes.text);
    else if (consultation->searched)
        buffer_printf(&text, "\nWith no book: searched %s nodes.\n", nodes.text);
    else
        buffer_append_text(&text, "\nFrom the book.\n");
    return output_table(&text, "lrrlrl", err);
}

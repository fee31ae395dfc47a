#include "book/study/advice_text.h"

#include <glib.h>
#include <math.h>
#include <stdio.h>

#include "book/model/estimate.h"
#include "engine/notation/moves.h"

static const char *const ACTIONS[] = {
    [ACT_MOVE] = "play",       [ACT_SWAP] = "swap",   [ACT_STAY] = "stay",
    [ACT_DECLARE] = "declare", [ACT_OFFER] = "offer", [ACT_KEEP] = "keep"
};

ShortText choice_text(const Choice *choice)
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

void advice_write_verdict(Buffer *out, const Advice *advice)
{
    buffer_append_text(out, choice_text(advice->choices).text);
    for (int i = 1; i < advice->advised; i++)
        buffer_printf(out, " %s", cell_text(advice->choices[i].move).text);
}

/* Only a proof gives 0 or 100. */
static double whole_percent(double score)
{
    return score <= 0 || score >= 1 ? 100 * score : CLAMP(100 * score, 1, 99);
}

void advice_write_sentence(Buffer *out, const Advice *advice)
{
    size_t start = out->size;
    advice_write_verdict(out, advice);
    if (!out->failed)
        out->data[start] = (uint8_t)g_ascii_toupper((char)out->data[start]);
    const Choice *taken = &advice->choices[advice->advised - 1];
    buffer_printf(out, "%s: you would score %.0f%%",
                  taken->action == ACT_OFFER && taken->n ? " fifth moves" : "", whole_percent(taken->score));
    for (int i = 1; taken->move == CELL_NONE && taken->action != ACT_DECLARE && i < advice->choice_count; i++)
        buffer_printf(out, "%s %.0f%% if you %s", i == 1 ? ", against" : " and",
                      whole_percent(advice->choices[i].score), choice_text(&advice->choices[i]).text);
    buffer_append_char(out, '.');
}

static json_t *choice_json(const Choice *choice, bool advised)
{
    double decided = estimate_decided(choice->value.estimate);
    return json_pack(
        "{s:s, s:s?, s:o, s:b, s:f, s:f, s:f, s:f, s:s, s:i, s:I, s:o}", "action", ACTIONS[choice->action],
        "move", choice->move == CELL_NONE ? NULL : cell_text(choice->move).text, "n",
        choice->n ? json_integer(choice->n) : json_null(), "advised", advised, "player_value", choice->score,
        "value", choice->value.value, "low", choice->value.low, "high", choice->value.high, "line",
        moves_text(choice->line.cells, choice->line.count).text, "offers", choice->offers, "nodes",
        (json_int_t)choice->value.estimate.nodes, "decided", json_real_if(!isnan(decided), decided));
}

json_t *advice_json(const Advice *advice, const OpeningRule *rule, bool searched)
{
    json_t *choices = json_array();
    for (int i = 0; i < advice->choice_count; i++)
        choices = json_array_with(choices, choice_json(&advice->choices[i], i < advice->advised));
    Buffer verdict = { 0 };
    Buffer sentence = { 0 };
    advice_write_verdict(&verdict, advice);
    advice_write_sentence(&sentence, advice);
    json_t *whole =
        json_pack("{s:s, s:s, s:s, s:s, s:s, s:o}", "rule", rule->name, "player",
                  advice->player == BLACK ? "black" : "white", "advice", buffer_text(&verdict), "in_words",
                  buffer_text(&sentence), "source", searched ? "search" : "book", "choices", choices);
    buffer_free(&verdict);
    buffer_free(&sentence);
    return whole;
}

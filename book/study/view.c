#include "book/study/view.h"

#include <glib.h>

#include "book/study/advice_text.h"

static StepKind next_kind(const OpeningSequence *sequence)
{
    return sequence->rule.steps[sequence->step].kind;
}

static bool is_decision(StepKind kind)
{
    return kind == STEP_SWAP || kind == STEP_DECLARE || kind == STEP_BRANCH;
}

static void take_decision(RuleView *view, Buffer *words)
{
    OpeningSequence *sequence = &view->sequence;
    const Advice *advice = &view->stones;
    if (advice->lack || advice->choice_count == 0) {
        sequence->step++;
        return;
    }
    buffer_append_text(words, words->size ? "\n" : "");
    rule_step_describe(&sequence->rule, sequence->step, sequence->n, words);
    buffer_append_text(words, ". ");
    advice_write_sentence(words, advice);

    const Choice *best = advice->choices;
    view->swaps |= best->action == ACT_SWAP;
    if (best->action == ACT_DECLARE)
        opening_sequence_declare(sequence, best->n, NULL);
    else if (best->action == ACT_OFFER)
        opening_sequence_skip_to(sequence, STEP_OFFER, NULL);
    else
        opening_sequence_swap(sequence, best->action == ACT_SWAP, NULL);
}

static void advise(RuleView *view, const Book *book)
{
    advice_from_book(&view->stones, book, &view->sequence);
    if (!view->value.known && !view->stones.lack && view->stones.choice_count > 0)
        view->value = rule_view_best(view)->value;
}

RuleView *rule_view_create(const Book *book, const OpeningSequence *sequence)
{
    if (next_kind(sequence) == STEP_END)
        return NULL;
    RuleView *view = g_new0(RuleView, 1);
    view->sequence = *sequence;
    Buffer words = { 0 };
    while (is_decision(next_kind(&view->sequence))) {
        advise(view, book);
        take_decision(view, &words);
    }
    g_strlcpy(view->decisions, buffer_text(&words), sizeof view->decisions);
    buffer_free(&words);
    view->restricts = next_kind(&view->sequence) != STEP_END;
    view->stones.choice_count = 0;
    if (view->restricts)
        advise(view, book);
    return view;
}

OpeningSequence rule_view_after(const RuleView *view, Cell stone)
{
    OpeningSequence sequence = view ? view->sequence : (OpeningSequence){ 0 };
    return view && opening_sequence_place(&sequence, stone, NULL) ? sequence : (OpeningSequence){ 0 };
}

OpeningSequence rule_view_follow(const Book *book, const OpeningRule *rule, const MoveList *line)
{
    OpeningSequence sequence = opening_sequence_start(rule);
    for (int ply = 0; ply < line->count; ply++) {
        /* Before the third stone only swaps are decided, and they change no value. */
        RuleView *view = ply < OPENING_PLIES ? g_new0(RuleView, 1) : rule_view_create(book, &sequence);
        if (ply < OPENING_PLIES)
            view->sequence = sequence;
        sequence = rule_view_after(view, line->cells[ply]);
        g_free(view);
    }
    return sequence;
}

const Choice *rule_view_choice(const RuleView *view, Cell stone)
{
    const MoveList *moves = &view->sequence.moves;
    SymmetricKey key = symmetric_key_of(moves->cells, moves->count);
    for (int i = 0; i < view->stones.choice_count; i++)
        if (view->stones.choices[i].move == move_usual_form(&key, moves->count, stone))
            return &view->stones.choices[i];
    return NULL;
}

const Choice *rule_view_best(const RuleView *view)
{
    const Advice *advice = &view->stones;
    return advice->lack || advice->choice_count == 0 ? NULL : &advice->choices[advice->advised - 1];
}

int rule_view_repertoire(const RuleView *view, bool is_own_side)
{
    const Choice *best = rule_view_best(view);
    int count = best ? view->stones.advised : 0;
    while (best && !is_own_side && count < view->stones.choice_count &&
           view->stones.choices[count].score >= best->score - PLAUSIBLE_LOSS)
        count++;
    return count;
}

#include "book/study/consultation.h"

#include "book/tools/merge.h"
#include "engine/notation/moves.h"
#include "engine/notation/replay.h"

enum { DEFAULT_SECONDS = 5 };

const char *const ADVICE_STAGES[] = { "next", "move", "swap", "declare", "offer", "keep", NULL };
static const StepKind STAGE_STEPS[] = {
    STEP_END, STEP_PLACE, STEP_SWAP, STEP_DECLARE, STEP_OFFER, STEP_PICK
};

/* Unlike n=N in the sequence, --n may come after the moves that followed the declaration. */
static bool take_n(OpeningSequence *sequence, int n, Error *err)
{
    if (sequence->n && sequence->n != n)
        return error_set(err, "--n is %d, but the sequence has %d", n, sequence->n);
    return sequence->n || opening_sequence_declare_anyway(sequence, n, err);
}

static bool needs_declared_n(const OpeningSequence *sequence)
{
    return !sequence->n && opening_rule_has(&sequence->rule, 0, STEP_DECLARE) &&
           !opening_rule_has(&sequence->rule, sequence->step, STEP_DECLARE) &&
           opening_rule_has(&sequence->rule, sequence->step, STEP_OFFER);
}

bool consultation_is_possible(const OpeningSequence *sequence, Error *err)
{
    RuleStep step = sequence->rule.steps[sequence->step];
    if (needs_declared_n(sequence))
        return error_set(
            err, "the advice depends on the number of fifth moves declared: give it with --n, or as n=N");
    if (sequence->n > MOST_OFFERS_WEIGHED && step.kind != STEP_PICK && step.kind != STEP_END)
        return error_set(err, "advice weighs at most %d fifth moves, not %d", MOST_OFFERS_WEIGHED,
                         sequence->n);
    return true;
}

static bool read_sequence(OpeningSequence *sequence, const AdviceQuestion *question, GameKind game,
                          Error *err)
{
    if (!opening_sequence_read(sequence, question->sequence, game, err) ||
        (question->n && !take_n(sequence, question->n, err)))
        return false;
    MoveList offers;
    if (question->offers && !(moves_parse(question->offers, &offers, err) &&
                              opening_sequence_offer(sequence, offers.cells, offers.count, err)))
        return error_context(err, "--offers");
    if (question->stage && !opening_sequence_skip_to(sequence, STAGE_STEPS[question->stage], err))
        return error_context(err, "--stage %s", ADVICE_STAGES[question->stage]);
    Board board;
    board_setup(&board, game, sequence->moves.cells, sequence->moves.count);
    return replay_check_unfinished(&board, err) && consultation_is_possible(sequence, err);
}

int consultation_subjects(const OpeningSequence *sequence, Subject subjects[RULE_MAX_OFFERS])
{
    if (sequence->rule.steps[sequence->step].kind != STEP_PICK) {
        subjects[0] = (Subject){ sequence->moves, sequence->step, sequence->n };
        return 1;
    }
    for (int i = 0; i < sequence->offer_count; i++) {
        subjects[i] = (Subject){ sequence->moves, sequence->step + 1, 0 };
        subjects[i].moves.cells[subjects[i].moves.count++] = sequence->offers[i];
    }
    return sequence->offer_count;
}

static bool search(Consultation *consultation, const AdviceQuestion *question, GameKind game, Error *err)
{
    const OpeningSequence *sequence = &consultation->sequence;
    Subject subjects[RULE_MAX_OFFERS];
    StudySetup setup = question->limits;
    setup.kind = "advise";
    setup.command = "";
    setup.method =
        (StudyMethod){ sequence->rule, subjects, .subject_count = consultation_subjects(sequence, subjects) };
    if (setup.budget == 0 && !setup.rounds)
        setup.budget = DEFAULT_SECONDS;
    Study study = { .book = question->book ? book_copy_below(question->book, &sequence->moves, err)
                                           : book_create(game, BOOK_DEFAULT_DEPTH, err) };
    bool ok = study.book && study_init(&study, &setup, study.book, err) &&
              question->search(question->context, &study, err);
    if (ok)
        advice_from_book(&consultation->advice, study.book, sequence);
    consultation->nodes = study.account.totals.nodes;
    study_free(&study);
    return ok &&
           (!consultation->advice.lack ||
            error_set(err, "the search ended too soon to advise; give it a higher --budget or --rounds"));
}

/* For one thread, so that whether the book answers does not depend on the machine. */
bool consultation_would_search_on(const Advice *advice, double seconds)
{
    SearchLimits limits = { .milliseconds = (int64_t)(1000 * (seconds > 0 ? seconds : DEFAULT_SECONDS)) };
    return advice_is_outdone_by(advice, search_nodes_within(&limits, 1));
}

bool consultation_hold(Consultation *consultation, const AdviceQuestion *question, GameKind game,
                       const OpeningRule *rule, Error *err)
{
    *consultation = (Consultation){ .sequence = opening_sequence_start(rule) };
    if (!read_sequence(&consultation->sequence, question, game, err))
        return false;
    if (question->book)
        advice_from_book(&consultation->advice, question->book, &consultation->sequence);
    consultation->book_lack = consultation->advice.lack;
    if (question->book && !question->always_book && !consultation->book_lack &&
        consultation_would_search_on(&consultation->advice, question->limits.budget))
        consultation->book_lack = "its searches here are shallower than there is time for";
    consultation->searched = !question->book || consultation->book_lack;
    return !consultation->searched || search(consultation, question, game, err);
}

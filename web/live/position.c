/* What the book and the opening rule say of a position. */
#include "book/report/html.h"
#include "book/study/advice_text.h"
#include "book/study/consultation.h"
#include "book/tools/answer_json.h"
#include "engine/notation/replay.h"
#include "web/live/state.h"

enum { DEFAULT_SECONDS = 5, MOST_SECONDS = 1000000, ADVICE_KEPT = 1000 };

const char *call_text(const Call *call, const char *key)
{
    const char *text = json_string_value(json_object_get(call->json, key));
    return text ? text : "";
}

double call_seconds(const Call *call)
{
    double seconds = json_number_value(json_object_get(call->json, "seconds"));
    return seconds > 0 ? CLAMP(seconds, 0.01, MOST_SECONDS) : DEFAULT_SECONDS;
}

static bool follow_rule(const Call *call, GameKind game, LivePosition *position, Error *err)
{
    OpeningSequence *sequence = &position->sequence;
    if (*call_text(call, "sequence") &&
        !opening_sequence_read(sequence, call_text(call, "sequence"), game, err))
        return false;
    for (int ply = sequence->moves.count; ply < position->moves.count; ply++)
        if (!opening_sequence_place(sequence, position->moves.cells[ply], err))
            return false;
    return (sequence->moves.count == position->moves.count &&
            memcmp(sequence->moves.cells, position->moves.cells, (size_t)position->moves.count) == 0) ||
           error_set(err, "the sequence has other moves than the game");
}

bool call_position(Live *live, const Call *call, LivePosition *position, Error *err)
{
    GameKind game = live->settings.game;
    OpeningRule rule;
    OpeningRule none;
    *position = (LivePosition){ 0 };
    if (!opening_rule_parse("none", game, &none, err) ||
        !opening_rule_parse(*call_text(call, "rule") ? call_text(call, "rule") : "none", game, &rule, err) ||
        !moves_parse(call_text(call, "moves"), &position->moves, err) ||
        !replay_puzzle(&live->board, game, &position->moves, NULL, err))
        return false;
    position->sequence = opening_sequence_start(&rule);
    if (!follow_rule(call, game, position, &position->rule_problem)) {
        position->sequence = opening_sequence_start(&none);
        position->sequence.moves = position->moves;
    }
    return true;
}

json_t *handle_about(Live *live, const Call *call, Error *err)
{
    (void)call, (void)err;
    json_t *rules = json_array();
    for (int i = 0; i < opening_rule_count(); i++) {
        OpeningRule rule = opening_rule_at(i);
        rules = json_array_with(rules, json_pack("{ss ss}", "name", rule.name, "summary", rule.summary));
    }
    g_autofree char *own_book =
        live->settings.own_book ? g_filename_display_name(live->settings.own_book) : NULL;
    return json_pack("{sb so so ss?}", "renju", live->settings.game == GAME_RENJU, "rules", rules, "openings",
                     html_openings_json(), "own_book", own_book);
}

static json_t *step_json(const OpeningSequence *sequence)
{
    static const char *const KINDS[] = { "play", "place", "swap", "declare", "offer", "keep", "branch" };
    RuleStep step = sequence->rule.steps[sequence->step];
    Colour actor = step.kind == STEP_END ? (Colour)(sequence->moves.count % 2) : step.actor;
    int size = step.kind == STEP_BRANCH ? sequence->rule.steps[sequence->step + step.size].size
               : step.kind == STEP_OFFER && step.size == RULE_DECLARED ? sequence->n
                                                                       : step.size;
    Buffer text = { 0 };
    rule_step_describe(&sequence->rule, sequence->step, sequence->n, &text);
    json_t *json =
        json_pack("{ss ss si sb ss}", "kind", KINDS[step.kind], "text", buffer_text(&text), "size", size,
                  "is_openers", (actor == BLACK) != sequence->swapped, "offers",
                  moves_text(sequence->offers, step.kind == STEP_PICK ? sequence->offer_count : 0).text);
    buffer_free(&text);
    return json;
}

/* The advice, or in words why there is none. */
static json_t *book_advice_json(const Book *book, const OpeningSequence *sequence)
{
    Error problem;
    if (!consultation_is_possible(sequence, &problem))
        return json_string(
            "the advice depends on the number of fifth moves, up to 40: go back and declare it");
    g_autofree Advice *advice = g_new(Advice, 1);
    advice_from_book(advice, book, sequence);
    if (advice->lack || advice->choice_count == 0)
        return json_string(support_text(SUPPORT_UNSTUDIED));
    return json_object_joined(advice_json(advice, &sequence->rule, false),
                              json_pack("{sb}", "shallow", consultation_would_search_on(advice, 0)));
}

static json_t *kept_advice_json(Live *live, const OpeningSequence *sequence)
{
    if (sequence->rule.steps[sequence->step].kind == STEP_END)
        return json_null();
    char *key = g_strdup_printf("%s %d %d %s %s", sequence->rule.name, sequence->step, sequence->n,
                                moves_text(sequence->moves.cells, sequence->moves.count).text,
                                moves_text(sequence->offers, sequence->offer_count).text);
    json_t *known = g_hash_table_lookup(live->advice, key);
    json_t *advice = known ? json_incref(known) : book_advice_json(live->book, sequence);
    if (g_hash_table_size(live->advice) >= ADVICE_KEPT)
        g_hash_table_remove_all(live->advice);
    g_hash_table_insert(live->advice, key, json_incref(advice));
    return advice;
}

json_t *handle_position(Live *live, const Call *call, Error *err)
{
    LivePosition position;
    if (!call_position(live, call, &position, err))
        return NULL;
    BookCursor at = book_find(live->book, position.moves.cells, position.moves.count);
    g_autofree BookAnswer *answer = g_new(BookAnswer, 1);
    book_answer(live->book, &at, answer);
    g_autofree char *problem = g_utf8_make_valid(position.rule_problem.message, -1);
    return json_pack("{so so so ss}", "book", book_answer_json(answer), "step", step_json(&position.sequence),
                     "advice", kept_advice_json(live, &position.sequence), "rule_problem", problem);
}

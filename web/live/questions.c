/* What takes some seconds, and changes nothing: the engine's reply, advice by a search, and a review. */
#include "book/file/answer.h"
#include "book/model/estimate.h"
#include "book/review/write.h"
#include "book/study/advice_text.h"
#include "book/study/consultation.h"
#include "engine/notation/moves.h"
#include "engine/notation/replay.h"
#include "web/live/state.h"

enum { TABLE_BYTES = 64 << 20, REVIEW_NODES = 100000, SEQUENCE_BYTES = 1 << 14 };

typedef struct {
    Live *live;
    LivePosition position;
    char sequence[SEQUENCE_BYTES];
    double seconds;
    bool only_proofs;
    Board board;
} Inquiry;

static Inquiry *inquiry_of(Live *live, const Call *call, Error *err)
{
    Inquiry *inquiry = g_new0(Inquiry, 1);
    inquiry->live = live;
    inquiry->seconds = call_seconds(call);
    inquiry->only_proofs = json_is_true(json_object_get(call->json, "only_proofs"));
    g_strlcpy(inquiry->sequence, call_text(call, *call_text(call, "sequence") ? "sequence" : "moves"),
              SEQUENCE_BYTES);
    if (!call_position(live, call, &inquiry->position, err)) {
        g_free(inquiry);
        return NULL;
    }
    board_setup(&inquiry->board, live->board.game, live->board.moves.cells, live->board.moves.count);
    return inquiry;
}

static json_t *ask(Live *live, const Call *call, const TaskKind *kind, Error *err)
{
    Inquiry *inquiry = inquiry_of(live, call, err);
    if (!inquiry)
        return NULL;
    task_cancel(&live->question);
    task_start(&live->question, kind, inquiry);
    return task_json(&live->question);
}

static bool configure(Live *live, Error *err)
{
    return engine_configure(live->second_engine,
                            (EngineSetup){ live->weights, .table_bytes = TABLE_BYTES,
                                           .threads = live->settings.threads, .proves = true },
                            err);
}

static bool search_for_advice(void *context, Study *study, Error *err)
{
    Task *task = context;
    const Inquiry *inquiry = task->context;
    bool ok =
        task_run_campaign(task, &study->campaign, study->setup.budget, inquiry->live->settings.threads, err);
    return ok && (!task->stop || error_set(err, "the search was stopped"));
}

static json_t *advise(Task *task, Error *err)
{
    enum { LEAST_SECONDS = 3 };
    const Inquiry *inquiry = task->context;
    const Live *live = inquiry->live;
    const OpeningRule *rule = &inquiry->position.sequence.rule;
    AdviceQuestion question = { inquiry->sequence, .book = live->book,
                                .limits = { .budget = MAX(inquiry->seconds, LEAST_SECONDS),
                                            .weights = live->settings.weights },
                                .search = search_for_advice, .context = task };
    g_autofree Consultation *consultation = g_new(Consultation, 1);
    return consultation_hold(consultation, &question, live->settings.game, rule, err)
               ? advice_json(&consultation->advice, rule, consultation->searched)
               : NULL;
}

static json_t *move_json(Cell move, const char *source)
{
    return json_pack("{ss+ ss}", "advice", "play ", cell_text(move).text, "source", source);
}

static Cell book_move(const Book *book, const Board *board, uint64_t nodes)
{
    BookCursor at = book_find(book, board->moves.cells, board->moves.count);
    g_autofree BookAnswer *answer = g_new(BookAnswer, 1);
    book_answer(book, &at, answer);
    return estimate_is_outdone_by(answer->position.estimate, nodes) ? (Cell)CELL_NONE
                                                                    : book_answer_best_move(answer);
}

static json_t *reply(Task *task, Error *err)
{
    const Inquiry *inquiry = task->context;
    Live *live = inquiry->live;
    const OpeningSequence *sequence = &inquiry->position.sequence;
    if (!replay_check_unfinished(&inquiry->board, err))
        return NULL;
    if (!inquiry->only_proofs && sequence->rule.steps[sequence->step].kind != STEP_END)
        return advise(task, err);
    ProofAnswer proved = proof_shelf_answer(&live->proofs, &inquiry->board);
    if (proved.count > 0)
        return move_json(proved.moves[0], "proof");
    if (inquiry->only_proofs)
        return json_pack("{sn sn}", "advice", "source");
    SearchLimits limits = { .milliseconds = (int64_t)(1000 * inquiry->seconds),
                            .stop = &task->stop,
                            .stop_early = true };
    Cell move =
        book_move(live->book, &inquiry->board, search_nodes_within(&limits, MAX(live->settings.threads, 1)));
    if (move != CELL_NONE)
        return move_json(move, "book");
    if (!configure(live, err))
        return NULL;
    engine_set_position(live->second_engine, &inquiry->board);
    const Analysis *analysis = engine_search(live->second_engine, (EngineRequest){ .limits = limits });
    return move_json(analysis->line_count ? analysis->lines[0].moves.cells[0] : (Cell)CELL_PASS, "search");
}

static json_t *review(Task *task, Error *err)
{
    Inquiry *inquiry = task->context;
    Live *live = inquiry->live;
    Reviewer reviewer = { live->second_engine,
                          live->book,
                          &inquiry->position.sequence.rule,
                          { .nodes = REVIEW_NODES, .stop = &task->stop },
                          &task->progress };
    g_autofree Review *found = g_new(Review, 1);
    if (!configure(live, err) || !review_game(found, &reviewer, &inquiry->board, err))
        return NULL;
    return review_json(found, &(SourceLine){ .outcome = board_outcome(&inquiry->board) });
}

json_t *handle_reply(Live *live, const Call *call, Error *err)
{
    static const TaskKind KIND = { "reply", .work = reply };
    return ask(live, call, &KIND, err);
}

json_t *handle_advise(Live *live, const Call *call, Error *err)
{
    static const TaskKind KIND = { "advise", .work = advise };
    return ask(live, call, &KIND, err);
}

json_t *handle_review(Live *live, const Call *call, Error *err)
{
    static const TaskKind KIND = { "review", .work = review };
    return ask(live, call, &KIND, err);
}

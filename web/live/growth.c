/* Deepening and proving. Each works on a copy of the book, which takes the place of the old one when it is
 * done. */
#include "book/file/file.h"
#include "book/graph/fold.h"
#include "book/prove/lemmas.h"
#include "book/prove/prover.h"
#include "book/prove/standing.h"
#include "book/study/consultation.h"
#include "book/study/delivery.h"
#include "book/tools/proofs.h"
#include "engine/notation/replay.h"
#include "web/live/state.h"

enum { WIDTH_A_THREAD = 10 };

typedef struct {
    Live *live;
    OpeningSequence sequence;
    double seconds;
    /* What it made. */
    Book *book;
    Buffer book_file, proof_file;
    ProofGuide *guide;
} Growth;

static Book *copy_of_book(const Live *live, Error *err)
{
    if (live->book_file.size == 0)
        return book_create(live->settings.game, BOOK_DEFAULT_DEPTH, err);
    return book_load_bytes(live->book_file.data, live->book_file.size, "the book", err);
}

/* Takes over the book. If it cannot be saved, it still serves the page, which can download it. */
static json_t *deliver(Growth *growth, Book *book, const char *verdict, Error *err)
{
    const Live *live = growth->live;
    void *bytes = NULL;
    size_t size = 0;
    if (!book_save_bytes(book, &bytes, &size, err)) {
        book_destroy(book);
        return NULL;
    }
    buffer_append(&growth->book_file, bytes, size);
    free(bytes);
    growth->book = book;
    if (!buffer_check(&growth->book_file, err) ||
        (live->settings.own_book && !study_book_replace(book, 0, live->settings.own_book, err)))
        return NULL;
    return json_pack("{ss sI}", "verdict", verdict, "new_positions",
                     (json_int_t)book_size(book) - (json_int_t)book_size(live->book));
}

static void take_over(Task *task)
{
    Growth *growth = task->context;
    Live *live = growth->live;
    if (growth->book && !growth->book_file.failed) {
        book_destroy(live->book);
        buffer_free(&live->book_file);
        live->book = g_steal_pointer(&growth->book);
        live->book_file = growth->book_file;
        live->book_version++;
        g_hash_table_remove_all(live->advice);
    } else {
        book_destroy(growth->book);
        buffer_free(&growth->book_file);
    }
    if (growth->guide) {
        ARRAY_ADD(&live->proofs, growth->guide);
        buffer_free(&live->last_proof);
        live->last_proof = growth->proof_file;
    } else {
        buffer_free(&growth->proof_file);
    }
}

static json_t *deepen(Task *task, Error *err)
{
    Growth *growth = task->context;
    const LiveSettings *settings = &growth->live->settings;
    g_autofree Subject *subjects = g_new(Subject, RULE_MAX_OFFERS);
    StudySetup setup = { "book grow",
                         { growth->sequence.rule, subjects,
                           consultation_subjects(&growth->sequence, subjects), .seed = 1,
                           .game_percent = 10 },
                         .budget = growth->seconds,
                         .weights = settings->weights,
                         .mix_weights = true,
                         .command = "tengen book grow BOOK LINES --out BOOK" };
    Study study = { .book = copy_of_book(growth->live, err) };
    bool ok = study.book && study_init(&study, &setup, study.book, err) &&
              task_run_campaign(task, &study.campaign, setup.budget, settings->threads, err);
    json_t *result = ok ? deliver(growth, g_steal_pointer(&study.book), "", err) : NULL;
    study_free(&study);
    return result;
}

/* The whole proof, or else the parts that are proved. Both are checked on their way into the book. */
static json_t *deliver_proof(Task *task, Prover *prover, Error *err)
{
    Growth *growth = task->context;
    NodeId root = prover_leading_root(prover);
    bool is_whole = proof_node(&prover->graph, root)->cost == 0;
    char verdict[256];
    proof_standing_describe(&prover->graph, root, verdict, sizeof verdict);
    NodeIds parts = proved_nodes_below(&prover->graph, root);
    if (task->stop || (!is_whole && parts.count == 0)) {
        ARRAY_FREE(&parts);
        return json_pack("{ss+ si}", "verdict", "Not proved. Trying for ", verdict, "new_positions", 0);
    }
    Certificate certificate = certificate_of_nodes(&prover->graph, is_whole ? &root : parts.items,
                                                   is_whole ? 1 : parts.count, prover->settings.leaf_nodes);
    ARRAY_FREE(&parts);
    g_autofree char *words =
        is_whole ? g_strdup_printf("%s wins: proved and checked", colour_name(certificate.winner))
                 : g_strconcat("Not proved. Trying for ", verdict, NULL);
    Book *book = copy_of_book(growth->live, err);
    VerifyOptions options = { growth->live->settings.threads, &task->stop, &task->progress };
    if (!book || !book_add_proof(book, &certificate, options, err) ||
        !certificate_encode(&certificate, &growth->proof_file, err)) {
        book_destroy(book);
        certificate_free(&certificate);
        return NULL;
    }
    growth->guide = proof_guide_of(certificate, NULL);
    return deliver(growth, book, words, err);
}

static json_t *prove(Task *task, Error *err)
{
    const Growth *growth = task->context;
    const Live *live = growth->live;
    ProverSettings settings = { live->settings.game,
                                growth->sequence.rule,
                                growth->sequence.moves,
                                player_builtin(live->weights, PROVER_SEARCH_NODES),
                                PROVER_LEAF_NODES,
                                WIDTH_A_THREAD * (uint64_t)live->settings.threads,
                                .graph_bytes = (size_t)DEFAULT_MEMORY_MIB << 20 };
    Prover prover;
    bool ok = prover_open(&prover, &settings, err);
    Campaign campaign = prover_campaign(&prover);
    json_t *result = ok && task_run_campaign(task, &campaign, growth->seconds, live->settings.threads, err)
                         ? deliver_proof(task, &prover, err)
                         : NULL;
    json_decref(campaign.settings);
    prover_close(&prover);
    return result;
}

static json_t *start(Live *live, const Call *call, const TaskKind *kind, Error *err)
{
    LivePosition position;
    Board *board = &live->board;
    if (live->growth.thread) {
        error_write(err, "the book is being worked on already; stop that first");
        return NULL;
    }
    /* A book holds only games in which no foul has lapsed. */
    if (!call_position(live, call, &position, err) ||
        !replay_moves(board, board->game, position.moves.cells, position.moves.count, err) ||
        !replay_check_unfinished(board, err) || !consultation_is_possible(&position.sequence, err))
        return NULL;
    Growth growth = { live, position.sequence, .seconds = call_seconds(call) };
    task_start(&live->growth, kind, g_memdup2(&growth, sizeof growth));
    return task_json(&live->growth);
}

json_t *handle_deepen(Live *live, const Call *call, Error *err)
{
    static const TaskKind KIND = { "deepen", deepen, take_over };
    return start(live, call, &KIND, err);
}

json_t *handle_prove(Live *live, const Call *call, Error *err)
{
    static const TaskKind KIND = { "prove", prove, take_over };
    return start(live, call, &KIND, err);
}

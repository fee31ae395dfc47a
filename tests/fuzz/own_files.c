#include <stdio.h>
#include <stdlib.h>

#include "base/hash.h"
#include "book/export/export.h"
#include "book/file/file.h"
#include "book/file/reader.h"
#include "book/graph/results.h"
#include "book/prove/tree_export.h"
#include "book/prove/verify.h"
#include "book/study/study.h"
#include "engine/solve/checker.h"
#include "eval-tuning/report/generation.h"
#include "formats/sgf/sgf.h"
#include "selfplay/campaign/checkpoint.h"
#include "selfplay/slurm/chain.h"
#include "selfplay/slurm/status.h"
#include "selfplay/store/block.h"
#include "selfplay/store/folder.h"
#include "selfplay/store/run_info.h"
#include "tests/fuzz/targets.h"

static void write_unsynced(const char *path, const Buffer *input)
{
    (void)remove(path); /* overwriting would make some file systems wait for the disk */
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(input->data, 1, input->size, file) != input->size || fclose(file) != 0)
        abort();
}

static void mend_header_checksums(const Buffer *file)
{
    enum { CHECKED = BLOCK_HEADER_SIZE - sizeof(uint64_t) };
    for (size_t at = 0; at + BLOCK_HEADER_SIZE <= file->size; at++) {
        if (!block_has_magic(file->data + at))
            continue;
        uint64_t checksum = hash_bytes(file->data + at, CHECKED, 0);
        for (size_t i = 0; i < sizeof checksum; i++)
            file->data[at + CHECKED + i] = (uint8_t)(checksum >> 8 * i);
    }
}

static bool fold_result(void *book, const RunInfo *run, const JobResult *result, Error *err)
{
    return book_fold_result(book, run, result, err);
}

void fuzz_games(const Buffer *input)
{
    Error err;
    mend_header_checksums(input);
    fuzz_source(input, SOURCE_SELFPLAY);
    Book *book = book_create(GAME_RENJU, BOOK_DEFAULT_DEPTH, &err);
    if (results_read_bytes("input", input->data, input->size,
                           &(ResultVisitor){ .context = book, .result = fold_result }, &err))
        book_back_up(book);
    book_destroy(book);
}

void fuzz_run(const Buffer *input)
{
    Error err;
    RunInfo run = { 0 };
    if (run_info_decode(input->data, input->size, &run, &err))
        run_info_free(&run);
}

void fuzz_plan(const Buffer *input)
{
    enum { SHARDS = 2 };
    Error err;
    OpenRound round;
    uint64_t missing[SHARDS];
    write_unsynced("run/run.plan", input);
    campaign_open_round("run", &round, SHARDS, missing, &err);
}

void fuzz_state(const Buffer *input)
{
    Error err;
    RunInfo run;
    RunSession session;
    Study study;
    StudySetup setup = { .kind = "run", .method = { .subjects = &(Subject){ 0 }, .subject_count = 1 } };
    write_unsynced("run/run.state", input);
    if (!folder_read_run("run", &run, &err) ||
        !study_init(&study, &setup, book_create(GAME_RENJU, BOOK_DEFAULT_DEPTH, &err), &err))
        abort();
    run_session_open(&session,
                     &(RunOptions){ .folder = "run", .threads = 1, .step = true, .temporary = true }, run);
    Checkpoint checkpoint;
    checkpoint_open(&checkpoint, &session, &study.campaign, &(FoldPosition){ 0 }, &err);
    checkpoint_close(&checkpoint);
    study_free(&study);
    run_session_close(&session);
}

/* The run is marked as cancelled, so that its status asks nothing of Slurm. */
void fuzz_slurm(const Buffer *input)
{
    Error err;
    RunStatus status;
    if (!path_exists("run/slurm/" CHAIN_CANCELLED) &&
        !(folder_create("run/slurm", &err) && file_write("run/slurm/" CHAIN_CANCELLED, "", 0, &err)))
        abort();
    write_unsynced("run/slurm/chain.json", input);
    run_status_read("run", &status, &err);
    run_status_free(&status);
    chain_log_ending("run/slurm/chain.json");
}

static void follow_best_moves(BookReader *reader)
{
    enum { PLIES = 8 };
    Error err;
    Cell cells[PLIES] = { 0 };
    BookAnswer answer;
    for (int ply = 0;
         ply < PLIES && book_reader_query(reader, cells, ply, &answer, &err) && answer.move_count > 0;
         ply++) {
        book_answer_best_move(&answer);
        cells[ply] = answer.moves[0].cell;
    }
}

static void use_book(Book *book, ExportFormat format)
{
    Error err;
    ExportReport report;
    ExportSettings settings = {
        .format = format, .limits = { MAX_PLIES, 0 }, .max_nodes = 200, .scale = 200
    };
    book_export(book, &settings, "/dev/null", &report, &err);

    Account account = { 0 };
    LineArray lines = { 0 };
    OpeningRule rule;
    if (opening_rule_parse("none", GAME_RENJU, &rule, &err) &&
        account_read(&account, book_manifest_note(book_manifest(book), STUDY_NOTE), &err))
        account_lines(&account, &rule, &lines, &err);
    ARRAY_FREE(&lines);
    account_free(&account);
}

void fuzz_book(const Buffer *input)
{
    Error err;
    BookReader *reader = book_reader_open_bytes(input->data, input->size, "input", &err);
    if (reader)
        follow_best_moves(reader);
    book_reader_close(reader);

    Book *book = book_load_bytes(input->data, input->size, "input", &err);
    if (book)
        use_book(book, (ExportFormat)(hash_bytes(input->data, input->size, 0) % EXPORT_FORMATS));
    book_destroy(book);
}

void fuzz_weights(const Buffer *input)
{
    Error err;
    Weights *weights = weights_decode("input", input->data, input->size, &err);
    Searcher *searcher = weights ? searcher_create(weights, search_table_bytes(1)) : NULL;
    if (searcher) {
        static const Cell START[] = { CELL_CENTRE, CELL_CENTRE + 1, CELL_CENTRE + CELL_STRIDE };
        Board board;
        board_setup(&board, weights->game, START, (int)COUNT_OF(START));
        searcher_run(searcher, &board, (SearchLimits){ .nodes = 100 });
    }
    searcher_destroy(searcher);
    weights_destroy(weights);
}

void fuzz_fit(const Buffer *input)
{
    Error err;
    Generation generation = { 0 };
    write_unsynced("input.fit", input);
    generation_load_fit(&generation, "input.fit", &err);
    ARRAY_FREE(&generation.losses);
}

/* A lemma's own replies are checked; its leaves would take the solver too long. */
void fuzz_certificate(const Buffer *input)
{
    Error err;
    Certificate certificate;
    if (certificate_decode("input", input->data, input->size, &certificate, &err)) {
        for (uint32_t lemma = 0; lemma < certificate.lemmas.count && lemma < 100; lemma++)
            lemma_unlisted_defences(&certificate, lemma);
        Buffer tree = { 0 };
        certificate_export(&certificate, &SGF_WRITER, 1000, &tree, &(TreeExportReport){ 0 }, &err);
        buffer_free(&tree);
    }
    certificate_free(&certificate);
}

void fuzz_proof(const Buffer *input)
{
    Error err;
    Proof proof = { 0 };
    uint64_t defences = 0;
    if (proof_parse(buffer_text(input), input->size, &proof, &err))
        proof_check(&proof, &defences, &err);
    proof_free(&proof);
}

#include "book/study/study.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/format.h"
#include "base/hash.h"
#include "base/random.h"
#include "base/version.h"
#include "book/file/file.h"
#include "book/file/working.h"
#include "book/graph/arrange.h"
#include "book/graph/results.h"
#include "book/model/estimate.h"
#include "book/study/delivery.h"
#include "book/tools/proofs.h"
#include "engine/notation/moves.h"
#include "selfplay/store/folder.h"
#include "selfplay/store/run_info.h"

/* Raised by every change to the planner, with ENGINE_REVISION, so that a folder records where its rules
 * changed. */
enum { PLANNER_REVISION = 7 };

static const char *const ENGINE_SETTINGS[] = { "planner", NULL };

/* Growing a book leaves the account of the study that made it as it was. */
#define GROWTH_NOTE "growth"

/* Marks a round's jobs with the command that planned them, since a later one may finish them. */
static uint64_t command_tag(const char *command)
{
    return hash_text(command, 0) % (1 << 21);
}

static const BookManifest *base_manifest(const Study *study)
{
    return study->book ? book_manifest(study->book) : book_reader_manifest(study->setup.base);
}

static bool open_run(void *context, const RunInfo *run, Error *err)
{
    Study *study = context;
    const StudySetup *setup = &study->setup;
    study->run = run;
    return !setup->updates_book ||
           study_book_may_replace(base_manifest(study), run->id, setup->book_path, err);
}

static void add_jobs(const Study *study, const Pending *pending, Plan *plan)
{
    const StudySetup *setup = &study->setup;
    if (setup->rounds && study->account.totals.rounds + (pending != NULL) >= setup->rounds)
        return;
    book_back_up(study->book);
    JobArray jobs = planner_plan(study->book, &setup->method, &setup->goals, study->account.totals, pending);
    plan_add_player(plan, &study->player);
    if (setup->goals.minimum_nodes) {
        Player quick = study->player;
        quick.nodes = setup->goals.minimum_nodes;
        plan_add_player(plan, &quick);
    }
    for (size_t i = 0; i < jobs.count; i++) {
        Job *job = &jobs.items[i];
        job->tag = command_tag(buffer_text(&study->command));
        job->seed = setup->method.seed ^ study->base_id;
        if (job->kind == JOB_GAME)
            job->game.style = game_style_selfplay();
        plan_add_job(plan, job);
    }
    ARRAY_FREE(&jobs);
}

static bool plan_round_jobs(void *context, Plan *plan, Error *err)
{
    (void)err;
    add_jobs(context, NULL, plan);
    return true;
}

static bool plan_ahead(void *context, const Plan *before, Plan *plan, Error *err)
{
    (void)err;
    Pending pending = { 0 };
    for (uint64_t i = 0; i < plan_job_count(before); i++) {
        Job job;
        plan_job(before, plan_first_job(before) + i, &job);
        pending_add(&pending, &job);
    }
    add_jobs(context, &pending, plan);
    pending_free(&pending);
    return true;
}

static bool fold_result(void *context, const RunInfo *run, const JobResult *result, Error *err)
{
    Study *study = context;
    StudyTotals *totals = &study->account.totals;
    study->mid_round = true;
    study->last_tag = result->tag;
    if (result->kind == JOB_GAME) {
        totals->games++;
    } else if (result->kind == JOB_SEARCH) {
        totals->searches++;
        totals->nodes += result->search.found.nodes;
    } else {
        totals->proofs++;
        totals->nodes += result->proof.solution.nodes;
    }
    return book_fold_result(study->book, run, result, err);
}

static bool fold(void *context, const Job *job, const JobResult *result, Error *err)
{
    (void)job;
    Study *study = context;
    return fold_result(study, study->run, result, err);
}

static bool add_round(Study *study, uint64_t tag, Error *err)
{
    study->account.totals.rounds++;
    study->mid_round = false;
    book_back_up(study->book);
    const char *last = account_last_command(&study->account);
    const char *command = *last && command_tag(last) == tag ? last : buffer_text(&study->command);
    return account_add_round(&study->account, study->book, &study->setup.method, command, err);
}

static bool end_round(void *context, const Plan *plan, Error *err)
{
    Study *study = context;
    Job first;
    plan_job(plan, plan_first_job(plan), &first);
    return add_round(study, first.tag, err);
}

static bool store(void *context, Database *database, Error *err)
{
    Study *study = context;
    return account_write(&study->account, study->book, study->note, err) &&
           book_store(study->book, database, err);
}

static bool take_proofs(Study *study, Error *err)
{
    const StudySetup *setup = &study->setup;
    if (setup->with_proofs)
        return book_add_shipped_proofs(study->book, NULL, err);
    return !setup->updates_book || study_book_keep_proofs(study->book, setup->book_path, err);
}

static bool resume_with(Study *study, Book *book, Error *err)
{
    if (!book)
        return false;
    book_destroy(study->book);
    study->book = book;
    account_free(&study->account);
    return account_read(&study->account, book_manifest_note(book_manifest(book), study->note), err) &&
           take_proofs(study, err);
}

static bool restore(void *context, Database *database, Error *err)
{
    return resume_with(context, book_restore(database, err), err);
}

static bool load(void *context, const void *bytes, size_t size, Error *err)
{
    return resume_with(context, book_load_bytes(bytes, size, "the saved study", err), err);
}

static bool begin(void *context, Error *err)
{
    Study *study = context;
    if (study->book)
        return take_proofs(study, err);
    study->book = book_reader_load(study->setup.base, err);
    return study->book && take_proofs(study, err) && book_arrange(study->book, err);
}

static bool deliver(const Study *study, Error *err)
{
    const StudySetup *setup = &study->setup;
    LineArray lines = { 0 };
    for (int i = 0; i < setup->method.subject_count; i++)
        ARRAY_ADD(&lines, setup->method.subjects[i].moves);
    StudyTables tables = { 0 };
    bool ok = (setup->updates_book ? study_book_replace(study->book, study->run->id, setup->book_path, err)
                                   : book_save(study->book, setup->book_path, err)) &&
              (setup->brief_tables ? study_tables_build_brief : study_tables_build)(
                  &tables, study->book, &setup->method.rule, &lines, err) &&
              setup->finish(setup->context, study, &tables, err);
    study_tables_free(&tables);
    ARRAY_FREE(&lines);
    return ok;
}

/* The book gets every result in the folder, so that `book build` makes the same positions of it. */
static bool finish(void *context, const CampaignReport *report, Error *err)
{
    Study *study = context;
    const StudySetup *setup = &study->setup;
    if (report->status == CAMPAIGN_OUT_OF_TIME) {
        ResultVisitor visitor = { .context = study, .result = fold_result };
        study->mid_round = report->jobs_missing < report->round_jobs;
        if (setup->folder &&
            !results_read_range(setup->folder, report->jobs_folded, UINT64_MAX, &visitor, err))
            return false;
        if (study->mid_round && !add_round(study, study->last_tag, err))
            return false;
    }
    book_back_up(study->book);
    return account_write(&study->account, study->book, study->note, err) &&
           (!setup->book_path || deliver(study, err));
}

static void describe(void *context, char *text, size_t size)
{
    const Study *study = context;
    StudyTotals totals = study->account.totals;
    RoundRow last = account_round(&study->account, account_round_count(&study->account) - 1);
    int length = snprintf(text, size, "round %" PRIu64 ", %s games", totals.rounds + 1,
                          format_count(totals.games).text);
    if (last.known && length > 0 && (size_t)length < size)
        (void)snprintf(text + length, size - (size_t)length, ", intervals %.2f wide", last.mean_width);
}

static json_t *hex_json(uint64_t id)
{
    return json_sprintf("%016" PRIx64, id);
}

static uint64_t subjects_id(const StudyMethod *method)
{
    uint64_t id = 0;
    for (const Subject *subject = method->subjects; subject < method->subjects + method->subject_count;
         subject++)
        id = hash_text(moves_text(subject->moves.cells, subject->moves.count).text, id + 1);
    return id;
}

/* Two studies that grow different books play different jobs, so they must not pass for one run. A book that
 * was grown in its place holds the folder's own run, which is no part of what that run began from. */
static uint64_t base_id_of(const BookManifest *manifest, const char *folder)
{
    RunInfo own = { 0 };
    bool has_run = folder && folder_read_run(folder, &own, NULL);
    uint64_t id = 0;
    for (size_t i = 0; i < manifest->source_count; i++)
        if (!has_run || manifest->sources[i].id != own.id)
            id = random_derive(id ^ manifest->sources[i].id, book_source_size(&manifest->sources[i]));
    run_info_free(&own);
    return id;
}

static json_t *campaign_settings(const Study *study)
{
    const StudyMethod *method = &study->setup.method;
    return json_pack("{s:i, s:s, s:o, s:o, s:o, s:I, s:I, s:i, s:o}", "planner", PLANNER_REVISION, "rule",
                     method->rule.name, "openings", hex_json(subjects_id(method)), "seed",
                     json_sprintf("%" PRIu64, method->seed), "player", player_settings(&study->player),
                     "search-nodes", (json_int_t)method->search_nodes, "expand-nodes",
                     (json_int_t)method->expand_nodes, "game-share", method->game_percent, "book",
                     hex_json(study->base_id));
}

static json_t *settings_in_words(const Study *study, GameKind game)
{
    const StudyMethod *method = &study->setup.method;
    json_t *engine = player_is_outside(&study->player)
                         ? json_string("an outside engine")
                         : json_sprintf("Tengen %s, search revision %d", TENGEN_VERSION, ENGINE_REVISION);
    return json_pack("{s:s, s:s, s:o, s:o, s:o, s:s, s:s, s:s, s:o}", "game", game_kind_name(game), "rule",
                     method->rule.name, "seed", json_sprintf("%" PRIu64, method->seed), "engine", engine,
                     "weights", hex_json(study->player.weights_id), "nodes a move in games",
                     format_count(method->game_nodes).text, "nodes a line in a first search",
                     format_count(method->search_nodes).text, "nodes a line before it is extended",
                     format_count(method->expand_nodes).text, "share of games",
                     json_sprintf("%d%%", method->game_percent));
}

bool study_init(Study *study, const StudySetup *setup, Book *book, Error *err)
{
    *study = (Study){ .setup = *setup, .book = book };
    const BookManifest *base = base_manifest(study);
    study->note = base->source_count ? GROWTH_NOTE : STUDY_NOTE;
    study->base_id = base_id_of(base, setup->folder);
    study->base_size = book ? book_size(book) : book_reader_size(setup->base);
    if (!study_setup_complete(&study->setup, base, &study->player, &study->weights, err))
        return false;
    study_setup_command(&study->setup, &study->command);
    study->campaign = (Campaign){ .kind = setup->kind,
                                  .game = base->game,
                                  .settings = campaign_settings(study),
                                  .context = study,
                                  .engine_settings = ENGINE_SETTINGS,
                                  .open = open_run,
                                  .plan = plan_round_jobs,
                                  .plan_ahead = plan_ahead,
                                  .fold = fold,
                                  .end_round = end_round,
                                  .store = store,
                                  .restore = restore,
                                  .load = load,
                                  .state_version = BOOK_LAYOUT_VERSION | ESTIMATE_REVISION << 16,
                                  .begin = begin,
                                  .finish = finish,
                                  .describe = describe };
    if (!study->campaign.settings || study->command.failed)
        return error_out_of_memory(err);
    return account_start(&study->account, &study->setup.method, settings_in_words(study, base->game), err);
}

void study_free(Study *study)
{
    account_free(&study->account);
    json_decref(study->campaign.settings);
    book_destroy(study->book);
    weights_destroy(study->weights);
    buffer_free(&study->command);
    *study = (Study){ 0 };
}

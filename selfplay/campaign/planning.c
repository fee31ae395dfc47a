#include <glib.h>
#include <inttypes.h>

#include "base/machine.h"
#include "selfplay/campaign/driver.h"
#include "selfplay/store/folder.h"

enum { SAVE_COST_RATIO = 50 }; /* saving the state takes at most one part in this many of the time */

static Plan *empty_plan(const Driver *driver)
{
    return plan_create(driver->campaign->game, driver->position.round, driver->position.first_job);
}

static bool store_weights(const Driver *driver, const Plan *plan, bool replace, Error *err)
{
    for (int i = 0; i < plan_player_count(plan); i++) {
        const Player *player = plan_player(plan, i);
        if (i > 0 && player->weights_id == plan_player(plan, i - 1)->weights_id)
            continue;
        Path path;
        if (!folder_weights_path(&path, driver->session.options.folder, player->weights_id, err) ||
            (player->weights && (replace || !path_exists(path.text)) &&
             !weights_save(player->weights, path.text, err)))
            return false;
    }
    return true;
}

static bool ask_for_plan(const Driver *driver, Plan *plan, Error *err)
{
    return driver->campaign->plan(driver->campaign->context, plan, err) &&
           checkpoint_check(&driver->checkpoint, err) && plan_check(plan, err);
}

/* The planner has the originals of any weights whose copies are damaged. */
bool driver_ensure_weights(Driver *driver, Error *err)
{
    Runner *runner = driver->session.runner;
    if (runner_load_weights(runner, driver->open.plan, NULL))
        return true;
    Plan *scratch = empty_plan(driver);
    bool ok = ask_for_plan(driver, scratch, err) && store_weights(driver, scratch, true, err);
    plan_destroy(scratch);
    return ok && runner_load_weights(runner, driver->open.plan, err);
}

/* A plan made again, after its stored copy was lost, must be the one that the results came from. */
static bool check_against_results(const Driver *driver, const Plan *plan, uint64_t first_job, Error *err)
{
    const Index *index = &driver->session.index;
    size_t at = index_find_round(index, plan_round(plan));
    if (at == index->blocks.count || plan_job_count(plan) == 0)
        return true;
    const IndexedBlock *block = &index->blocks.items[at];
    if (plan_first_job(plan) == first_job &&
        (block->header.round != plan_round(plan) || block->header.plan_id == plan_id(plan)))
        return true;
    return error_set(err,
                     "%s holds round %" PRIu32
                     " of a plan that this command does not make; to recover, repeat "
                     "the command with the limits that it first had, or delete that file and the later ones",
                     index->files.items[block->file].path, block->header.round);
}

/* A run of one round is extended by this engine's players, under the id that its results already have. */
static void continue_single_round(const Driver *driver, Plan *plan)
{
    const RunSession *session = &driver->session;
    if (driver->campaign->single_round && session->run.upgrades && session->index.blocks.count > 0)
        plan_set_id(plan, session->index.blocks.items[0].header.plan_id);
}

static bool store_plan(Driver *driver, const Plan *plan, Error *err)
{
    RunSession *session = &driver->session;
    const IndexedBlock *stored = index_find_plan(&session->index, plan_round(plan));
    uint64_t count = plan_job_count(plan);
    if (count == 0 || driver->read_only)
        return true;
    return store_weights(driver, plan, false, err) &&
           ((stored && stored->header.last_job >= plan_first_job(plan) + count - 1) ||
            journal_write_plan(&session->journal, plan, run_session_elapsed_ms(session), err));
}

static bool read_stored_plan(Driver *driver, uint32_t round, Plan **plan, Error *err)
{
    Index *index = &driver->session.index;
    do {
        if (!driver_rescan(driver, err) || !index_read_plan(index, round, plan, err))
            return false;
    } while (!*plan && index->stale);
    return true;
}

static bool find_plan(Driver *driver, Plan **plan, Error *err)
{
    const Campaign *campaign = driver->campaign;
    if (!*plan && !campaign->single_round && !read_stored_plan(driver, driver->position.round, plan, err))
        return false;
    bool is_new = !*plan;
    if (is_new)
        *plan = empty_plan(driver);
    continue_single_round(driver, *plan);
    if (driver_is_decided(driver))
        driver_stop(driver, CAMPAIGN_DONE);
    else if (is_new && !campaign->single_round)
        driver->stopped = run_session_must_stop(&driver->session, &driver->status);
    return driver->stopped || ((!is_new || ask_for_plan(driver, *plan, err)) &&
                               check_against_results(driver, *plan, driver->position.first_job, err) &&
                               (!is_new || store_plan(driver, *plan, err)));
}

bool driver_open_round(Driver *driver, Error *err)
{
    Plan *plan = g_steal_pointer(&driver->ahead.plan);
    round_free(&driver->ahead);
    bool found = find_plan(driver, &plan, err);
    if (!round_set_plan(&driver->open, plan, found ? err : NULL) || !found)
        return false;
    driver->holds_save &= !round_has_jobs(&driver->open);
    return driver->stopped || round_has_jobs(&driver->open) || driver_stop(driver, CAMPAIGN_DONE);
}

bool driver_save(Driver *driver, Error *err)
{
    if (!driver->unsaved || driver->holds_save)
        return true;
    double before = clock_wall();
    if (!checkpoint_save(&driver->checkpoint, driver->position, err))
        return false;
    double after = clock_wall();
    driver->save_due = after + SAVE_MIN_SECONDS + SAVE_COST_RATIO * (after - before);
    driver->unsaved = false;
    return true;
}

static bool ask_ahead(Driver *driver, Plan *plan, Error *err)
{
    const Campaign *campaign = driver->campaign;
    return campaign->plan_ahead(campaign->context, driver->open.plan, plan, err) &&
           checkpoint_check(&driver->checkpoint, err) && plan_check(plan, err) &&
           check_against_results(driver, plan, driver->open.done.end, err) && store_plan(driver, plan, err);
}

/* If a limit or an interruption leaves the next round unplanned, the state is stored as it is now. A later
 * command can then plan it from the same state as a run that went straight on. */
bool driver_plan_ahead(Driver *driver, Error *err)
{
    FoldPosition at = driver->position;
    Plan *plan = NULL;
    if (!driver->campaign->plan_ahead)
        return true;
    if (!read_stored_plan(driver, at.round + 1, &plan, err))
        return false;
    bool is_unfolded = at.next_job == at.first_job;
    bool ok = true;
    if (!plan && is_unfolded && !run_session_must_stop(&driver->session, NULL)) {
        plan = plan_create(driver->campaign->game, at.round + 1, driver->open.done.end);
        ok = ask_ahead(driver, plan, err);
    }
    if (ok && plan && plan_job_count(plan) > 0)
        return round_set_plan(&driver->ahead, plan, err);
    plan_destroy(plan);
    ok = ok && (!is_unfolded || driver_save(driver, err));
    driver->holds_save = is_unfolded;
    return ok;
}

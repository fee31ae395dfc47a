#include "selfplay/campaign/checkpoint.h"

#include <glib.h>
#include <unistd.h>

#include "base/sealed.h"
#include "selfplay/store/cursor.h"
#include "selfplay/store/run_info.h"

enum { HEAD_ROW = 0, FORMAT_VERSION = 1, OLD_STATE_VERSION = 1 };

static const SealedKind OLD_STATE_FILE = {
    .magic = "TENGENST", .name = "state file", .version = 1, .max_size = (size_t)1 << 35
};

bool checkpoint_check(const Checkpoint *checkpoint, Error *err)
{
    Error problem;
    if (database_check(checkpoint->database, &problem))
        return true;
    bool damaged = database_health(checkpoint->database) == DATABASE_DAMAGED;
    return error_set(err, "%s%s", problem.message, damaged ? "; repeat the command, which rebuilds it" : "");
}

bool checkpoint_save(Checkpoint *checkpoint, FoldPosition position, Error *err)
{
    const Campaign *campaign = checkpoint->campaign;
    if (!checkpoint->database)
        return true;
    Buffer head = { 0 };
    buffer_append_u32(&head, FORMAT_VERSION);
    buffer_append_u64(&head, checkpoint->session->run.id);
    buffer_append_u32(&head, campaign->state_version);
    buffer_append_u32(&head, position.round);
    buffer_append_u64(&head, position.first_job);
    buffer_append_u64(&head, position.next_job);
    database_write(checkpoint->database, HEAD_ROW, head.data, head.size);
    bool ok = buffer_check(&head, err) && campaign->store(campaign->context, checkpoint->database, err) &&
              database_commit(checkpoint->database, err);
    buffer_free(&head);
    if (ok)
        unlink(checkpoint->old_path.text);
    return checkpoint_check(checkpoint, err) && ok;
}

/* A step or a shard is one of many, so it trusts the old rounds and reads only what is new. */
static bool trusts_old_rounds(const RunSession *session)
{
    return session->options.step || session->options.shard.count > 0;
}

static bool has_every_result(Index *index, uint64_t end_job, bool *complete, Error *err)
{
    Cursor cursor = cursor_over_run(index, 0, end_job);
    JobResult result;
    CursorStatus status = CURSOR_RESULT;
    uint64_t count = 0;
    while ((status = cursor_next(&cursor, &result, err)) == CURSOR_RESULT)
        count++;
    cursor_free(&cursor);
    *complete = count == end_job;
    return status == CURSOR_END;
}

/* A round that is partly folded cannot be planned again, so its plan must be there. Nor can one that was
 * planned ahead, from a state that has since moved on. */
static bool needs_plan(const Index *index, const Campaign *campaign, FoldPosition position, uint32_t round)
{
    bool is_partly_folded = position.next_job > position.first_job;
    if (round == position.round && is_partly_folded)
        return !campaign->single_round;
    return campaign->plan_ahead && (round == position.round || is_partly_folded) &&
           index_find_round(index, round) < index->blocks.count;
}

static bool has_history(RunSession *session, const Campaign *campaign, FoldPosition position, bool *complete,
                        Error *err)
{
    *complete = true;
    for (uint32_t round = position.round; *complete && round <= position.round + 1; round++) {
        if (!needs_plan(&session->index, campaign, position, round))
            continue;
        Plan *plan = NULL;
        if (!index_read_plan(&session->index, round, &plan, err))
            return false;
        *complete = plan != NULL;
        plan_destroy(plan);
    }
    return !*complete || trusts_old_rounds(session) ||
           has_every_result(&session->index, position.next_job, complete, err);
}

static bool read_position(const Checkpoint *checkpoint, Reader *in, uint32_t state_version,
                          FoldPosition *position, bool *usable, Error *err)
{
    RunSession *session = checkpoint->session;
    *usable = reader_u64(in) == session->run.id && reader_u32(in) == state_version;
    FoldPosition saved = { .round = reader_u32(in) };
    saved.first_job = reader_u64(in);
    saved.next_job = reader_u64(in);
    *usable &= !in->failed;
    if (!*usable)
        return true;
    if (!has_history(session, checkpoint->campaign, saved, usable, err))
        return false;
    if (*usable)
        *position = saved;
    else
        progress_note(session->options.progress, "some results in %s are lost; folding again from the start",
                      session->options.folder);
    return true;
}

static bool load_old_state(const Checkpoint *checkpoint, FoldPosition *position, bool *loaded, Error *err)
{
    const Campaign *campaign = checkpoint->campaign;
    const char *path = checkpoint->old_path.text;
    if (!campaign->load || !path_exists(path))
        return true;
    Buffer bytes = { 0 };
    Error problem;
    if (!sealed_read(&OLD_STATE_FILE, path, &bytes, NULL, &problem)) {
        progress_note(checkpoint->session->options.progress, "%s; folding again from the start",
                      problem.message);
        buffer_free(&bytes);
        return true;
    }
    Reader in = reader_of(bytes.data, bytes.size);
    bool ok = read_position(checkpoint, &in, OLD_STATE_VERSION, position, loaded, err);
    size_t size = reader_left(&in);
    if (ok && *loaded && !campaign->load(campaign->context, reader_bytes(&in, size), size, &problem))
        ok = error_set(err, "%s: %s; to recover, delete it and repeat the command", path, problem.message);
    buffer_free(&bytes);
    return ok;
}

void checkpoint_scan(const Checkpoint *checkpoint)
{
    if (checkpoint->database && trusts_old_rounds(checkpoint->session)) /* or else it was read at the start */
        database_scan(checkpoint->database);
}

static void open_database(Checkpoint *checkpoint)
{
    size_t cache_bytes = (size_t)run_info_memory_mib(&checkpoint->session->run) << 20;
    checkpoint->database = database_open(checkpoint->path.text, cache_bytes);
}

static bool restore(Checkpoint *checkpoint, FoldPosition *position, bool *restored, Error *err)
{
    const Campaign *campaign = checkpoint->campaign;
    const Progress *progress = checkpoint->session->options.progress;
    open_database(checkpoint);
    if (!trusts_old_rounds(checkpoint->session))
        database_scan(checkpoint->database);
    __attribute__((cleanup(buffer_free))) Buffer head = { 0 };
    database_read(checkpoint->database, HEAD_ROW, &head);

    DatabaseHealth health = database_health(checkpoint->database);
    if (health == DATABASE_LOCKED) {
        progress_note(progress, "%s cannot be locked; folding in memory, from the start",
                      checkpoint->path.text);
        g_clear_pointer(&checkpoint->database, database_release);
        return true;
    }
    if (health == DATABASE_DAMAGED) {
        progress_note(progress, "%s is damaged; folding again from the start", checkpoint->path.text);
        checkpoint_close(checkpoint);
        open_database(checkpoint);
    }
    Reader in = reader_of(head.data, head.size);
    if (reader_u32(&in) == FORMAT_VERSION &&
        !read_position(checkpoint, &in, campaign->state_version, position, restored, err))
        return false;
    if (!*restored)
        database_clear(checkpoint->database);
    bool ok = !*restored || campaign->restore(campaign->context, checkpoint->database, err);
    return checkpoint_check(checkpoint, err) && ok;
}

bool checkpoint_open(Checkpoint *checkpoint, RunSession *session, const Campaign *campaign,
                     FoldPosition *position, Error *err)
{
    *checkpoint = (Checkpoint){ session, .campaign = campaign };
    bool resumed = false;
    return path_join(&checkpoint->path, session->options.folder, "run.db", err) &&
           path_join(&checkpoint->old_path, session->options.folder, "run.state", err) &&
           (!campaign->store || session->options.temporary || restore(checkpoint, position, &resumed, err)) &&
           (resumed || load_old_state(checkpoint, position, &resumed, err)) &&
           (resumed || !campaign->begin || campaign->begin(campaign->context, err));
}

void checkpoint_close(Checkpoint *checkpoint)
{
    if (checkpoint->database && database_health(checkpoint->database) == DATABASE_DAMAGED)
        database_remove(checkpoint->path.text);
    g_clear_pointer(&checkpoint->database, database_release);
}

#include "selfplay/campaign/checkpoint.h"

#include "base/sealed.h"
#include "selfplay/store/cursor.h"

static const char FILE_NAME[] = "run.state";
static const SealedKind STATE_FILE = {
    .magic = "TENGENST", .name = "state file", .version = 1, .max_size = (size_t)1 << 35, .level = 1
};

bool checkpoint_save(const RunSession *session, const Campaign *campaign, FoldPosition position, Error *err)
{
    void *state = NULL;
    size_t size = 0;
    if (!campaign->save(campaign->context, &state, &size, err))
        return false;
    Buffer out = { 0 };
    buffer_append_u64(&out, session->run.id);
    buffer_append_u32(&out, campaign->state_version);
    buffer_append_u32(&out, position.round);
    buffer_append_u64(&out, position.first_job);
    buffer_append_u64(&out, position.next_job);
    buffer_append(&out, state, size);
    free(state);
    Path path;
    bool ok = path_join(&path, session->options.folder, FILE_NAME, err) &&
              sealed_write(&STATE_FILE, path.text, &out, err);
    buffer_free(&out);
    return ok;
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

/* A step or a shard is one of many, so it trusts the old rounds and reads only what is new. A round that
 * is partly folded cannot be planned again, so its plan must be there. */
static bool has_history(RunSession *session, const Campaign *campaign, FoldPosition position, bool *complete,
                        Error *err)
{
    const RunOptions *options = &session->options;
    *complete = true;
    if (!campaign->single_round && position.next_job > position.first_job) {
        Plan *plan = NULL;
        if (!index_read_plan(&session->index, position.round, &plan, err))
            return false;
        *complete = plan != NULL;
        plan_destroy(plan);
    }
    return !*complete || options->step || options->shard.count > 0 ||
           has_every_result(&session->index, position.next_job, complete, err);
}

static bool restore(RunSession *session, const Campaign *campaign, Reader *in, FoldPosition *position,
                    Error *err)
{
    bool usable = reader_u64(in) == session->run.id && reader_u32(in) == campaign->state_version;
    FoldPosition saved = { .round = reader_u32(in) };
    saved.first_job = reader_u64(in);
    saved.next_job = reader_u64(in);
    if (!usable || in->failed)
        return true;
    if (!has_history(session, campaign, saved, &usable, err))
        return false;
    if (!usable) {
        progress_note(session->options.progress, "some results in %s are lost; folding again from the start",
                      session->options.folder);
        return true;
    }
    *position = saved;
    size_t size = reader_left(in);
    Error problem;
    return campaign->load(campaign->context, reader_bytes(in, size), size, &problem) ||
           error_set(err, "%s/%s: %s; to recover, delete it and repeat the command", session->options.folder,
                     FILE_NAME, problem.message);
}

bool checkpoint_restore(RunSession *session, const Campaign *campaign, FoldPosition *position, Error *err)
{
    Path path;
    if (!path_join(&path, session->options.folder, FILE_NAME, err))
        return false;
    if (!campaign->load || !path_exists(path.text))
        return true;
    Buffer bytes = { 0 };
    Error problem;
    bool ok = true;
    if (sealed_read(&STATE_FILE, path.text, &bytes, NULL, &problem)) {
        Reader in = reader_of(bytes.data, bytes.size);
        ok = restore(session, campaign, &in, position, err);
    } else {
        progress_note(session->options.progress, "%s; folding again from the start", problem.message);
    }
    buffer_free(&bytes);
    return ok;
}

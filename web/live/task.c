#include "web/live/task.h"

#include "base/format.h"
#include "base/temporary.h"
#include "book/tools/aids.h"

static void note_progress(void *context, const ProgressUpdate *update)
{
    Task *task = context;
    g_autoptr(GString) words =
        g_string_new(update->detail && *update->detail ? update->detail : update->task);
    if (update->seconds_left > 0)
        g_string_append_printf(words, "; %s left", format_duration(update->seconds_left).text);
    g_mutex_lock(&task->lock);
    g_strlcpy(task->detail, words->str, sizeof task->detail);
    task->share_done =
        update->total && update->seconds_left == 0 ? (double)update->done / (double)update->total : -1;
    g_mutex_unlock(&task->lock);
}

static void ignore_note(void *context, const char *line)
{
    (void)context, (void)line;
}

static void *run(void *context)
{
    Task *task = context;
    task->result = task->kind->work(task, &task->error);
    task->ended = true;
    return NULL;
}

void task_start(Task *task, const TaskKind *kind, void *context)
{
    g_clear_pointer(&task->result, json_decref);
    task->kind = kind;
    task->context = context;
    task->number++;
    task->stop = task->ended = false;
    task->progress = (Progress){ note_progress, ignore_note, task };
    task->detail[0] = task->error.message[0] = '\0';
    task->share_done = -1;
    task->thread = g_thread_new(kind->name, run, task);
}

void task_collect(Task *task)
{
    if (!task->thread)
        return;
    g_thread_join(g_steal_pointer(&task->thread));
    if (task->kind->finish)
        task->kind->finish(task);
    g_clear_pointer(&task->context, g_free);
}

void task_cancel(Task *task)
{
    task->stop = true;
    task_collect(task);
}

json_t *task_json(Task *task)
{
    if (!task->kind)
        return json_null();
    json_t *json = json_pack("{si ss sb}", "number", task->number, "kind", task->kind->name, "running",
                             task->thread != NULL);
    if (!task->thread && task->result)
        return json_object_with(json, "result", json_incref(task->result));
    if (!task->thread) {
        g_autofree char *message = g_utf8_make_valid(task->error.message, -1);
        return json_object_with(json, "error", json_string(message));
    }
    g_mutex_lock(&task->lock);
    json = json_object_joined(json, json_pack("{ss so}", "detail", task->detail, "share_done",
                                              json_real_if(task->share_done >= 0, task->share_done)));
    g_mutex_unlock(&task->lock);
    return json;
}

bool task_run_campaign(Task *task, const Campaign *campaign, double seconds, int threads, Error *err)
{
    Path folder;
    if (!temporary_folder_create(&folder, err))
        return false;
    RunOptions options = { folder.text,
                           threads,
                           .budget_ms = (int64_t)(1000 * seconds),
                           .aids = &BOOK_AIDS,
                           .temporary = true,
                           .stop = &task->stop,
                           .progress = &task->progress };
    CampaignReport report;
    bool ok = campaign_run(campaign, &options, &report, err);
    folder_remove(folder.text, NULL);
    return ok;
}

/* Work on a thread of its own, which the page asks after. All but `work` runs on the server's thread. */
#ifndef TENGEN_WEB_LIVE_TASK_H
#define TENGEN_WEB_LIVE_TASK_H

#include <glib.h>

#include "base/json.h"
#include "selfplay/campaign/campaign.h"

typedef struct Task Task;

typedef struct {
    const char *name;
    json_t *(*work)(Task *task, Error *err); /* NULL on failure */
    void (*finish)(Task *task); /* hands over what the work made, whether or not it failed; may be NULL */
} TaskKind;

/* Start from all zeros. */
struct Task {
    const TaskKind *kind;
    void *context; /* from GLib's allocator; freed after finish() */
    int number;    /* counts the tasks, so that the page can tell its own */
    GThread *thread;
    atomic_bool stop, ended;
    Progress progress;
    json_t *result;
    Error error;

    GMutex lock; /* guards the next two */
    char detail[256];
    double share_done;
};

/* The last task must have been collected. */
void task_start(Task *task, const TaskKind *kind, void *context);

/* Both wait for the thread and call finish(); the second stops the work first. */
void task_collect(Task *task);
void task_cancel(Task *task);

json_t *task_json(Task *task);

/* For `work`: runs a campaign in a temporary folder, for so long or until the task is stopped. */
bool task_run_campaign(Task *task, const Campaign *campaign, double seconds, int threads, Error *err);

#endif

#include <inttypes.h>
#include <stdio.h>

#include "base/format.h"
#include "cli/args/command.h"
#include "cli/output/output.h"
#include "selfplay/slurm/status.h"

enum { LOGS_SHOWN = 5 };

typedef struct {
    const char *folder;
    bool wait, json;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_PATH("DIR", Arguments, folder), .required = true, .help = "the run's folder" },
    { OPTION_FLAG("--wait", Arguments, wait),
      .help = "wait for a run on Slurm to end, and fail unless it finished" },
    { OPTION_FLAG("--json", Arguments, json), .help = "print JSON" },
    { 0 },
};

static void print_progress(const RunStatus *status)
{
    const OpenRound *round = &status->round;
    printf("rounds      %" PRIu32 " finished", round->round);
    if (round->jobs > 0)
        printf("; %s of %s jobs played in the next", format_count(round->jobs_done).text,
               format_count(round->jobs).text);
    printf("\njobs        %s in %s", format_count(round->first_job + round->jobs_done).text,
           format_duration((double)round->elapsed_ms / 1000).text);
    if (status->jobs_per_second >= 0)
        printf(", %.1f a second", status->jobs_per_second);
    printf("\n");
    if (status->shards > 0)
        printf("shards      %d done, %d running, %d queued, %d failed\n", status->shards_done,
               status->shards_running, status->shards_queued, status->shards_failed);
    if (status->state != RUN_FINISHED && round->jobs > 0)
        printf("time left   %s\n",
               status->seconds_left < 0 ? "not known" : format_duration(status->seconds_left).text);
}

static void print_text(const RunStatus *status)
{
    printf("state       %s%s%s\n",
           status->state == RUN_LOCAL ? "not on Slurm" : run_state_name(status->state),
           status->reason.message[0] ? ": " : "", status->reason.message);
    if (status->job_name[0])
        printf("job name    %s\n", status->job_name);
    if (status->has_round)
        print_progress(status);
    const StringArray *logs = &status->failed_logs;
    for (size_t i = logs->count > LOGS_SHOWN ? logs->count - LOGS_SHOWN : 0; i < logs->count; i++)
        printf("failed task %s\n", logs->items[i]);
    if (status->result.text[0])
        printf("result      %s\n", status->result.text);
}

static json_t *figure_or_null(double figure)
{
    return figure < 0 ? json_null() : json_real(figure);
}

static json_t *text_or_null(const char *text)
{
    return *text ? json_string(text) : json_null();
}

static json_t *json_of(const RunStatus *status)
{
    const OpenRound *round = &status->round;
    json_t *logs = json_array();
    for (size_t i = 0; i < status->failed_logs.count; i++)
        json_array_append_new(logs, json_string(status->failed_logs.items[i]));
    return json_pack(
        "{s:s, s:o, s:o, s:I, s:I, s:I, s:I, s:{s:i, s:i, s:i, s:i}, s:f, s:o, s:o, s:o, s:o}", "state",
        run_state_name(status->state), "reason", text_or_null(status->reason.message), "job_name",
        text_or_null(status->job_name), "rounds", (json_int_t)round->round, "jobs",
        (json_int_t)round->first_job + (json_int_t)round->jobs_done, "round_jobs", (json_int_t)round->jobs,
        "round_jobs_done", (json_int_t)round->jobs_done, "shards", "done", status->shards_done, "running",
        status->shards_running, "queued", status->shards_queued, "failed", status->shards_failed,
        "seconds_used", (double)round->elapsed_ms / 1000, "jobs_per_second",
        figure_or_null(status->jobs_per_second), "seconds_left", figure_or_null(status->seconds_left),
        "failed_logs", logs, "result", text_or_null(status->result.text));
}

static bool show_status(const void *given, Invocation *call, Error *err)
{
    (void)call;
    const Arguments *arguments = given;
    if (arguments->wait && !run_status_await(arguments->folder, err))
        return false;

    RunStatus status;
    bool ok = run_status_read(arguments->folder, &status, err);
    if (ok && arguments->json)
        ok = output_json(json_of(&status), err);
    else if (ok)
        print_text(&status);
    if (ok && arguments->wait && status.state != RUN_FINISHED)
        ok =
            error_set(err, "%s did not finish on Slurm; the run's own command resumes it", arguments->folder);
    run_status_free(&status);
    return ok;
}

const Command status_command = {
    .name = "status",
    .summary = "show how far a run has got, on Slurm or on this machine",
    .description = "A job is one game, search or proof attempt. Times leave out waiting in Slurm's queue.",
    .example = "tengen status study\ntengen status study --wait",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = show_status,
};

#include "selfplay/slurm/client.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/machine.h"
#include "base/process.h"
#include "base/text.h"

enum { MAX_RETRIES = 16, TERMINAL_RETRIES = 3 };

/* From Slurm's table of errors and its option parser: what no wait will mend. Anything else may pass. */
static const char *const FINAL[] = {
    "invalid",
    "unrecognized option",
    "is ambiguous",
    "requires an argument",
    "denied",
    "not permitted",
    "than permitted",
    "No partition specified",
    "not in this partition",
    "node configuration is not available",
    "Job violates accounting/QOS policy",
    "Job dependency problem",
    "can not be satisfied",
    "Could not establish a configuration source",
    NULL,
};
static const char *const OVER_LIMIT[] = {
    "MaxSubmitJob",
    "GrpSubmitJob",
    "Invalid job array specification",
    "Resource temporarily unavailable",
    "Unable to create job record",
    NULL,
};

static bool mentions(const char *text, const char *const *phrases)
{
    for (; *phrases; phrases++)
        if (strcasestr(text, *phrases))
            return true;
    return false;
}

bool slurm_client_back_off(int attempt)
{
    if (attempt >= MAX_RETRIES)
        return false;
    clock_sleep(fmin(ldexp(0.5, attempt), 60));
    return true;
}

static SlurmAnswer explain(const char *program, ProcessResult *result, Error *err)
{
    const char *complaint =
        result->errors.size ? g_strstrip(g_strdelimit((char *)result->errors.data, "\n", ' ')) : "no message";
    error_write(err, "%s failed: %s", program, complaint);
    return mentions(complaint, OVER_LIMIT) ? SLURM_OVER_LIMIT : SLURM_FAILED;
}

/* A job outwaits a controller's restart. A person at a terminal is told within seconds. */
static bool may_retry(int attempt)
{
    return (getenv("SLURM_JOB_ID") || attempt < TERMINAL_RETRIES) && slurm_client_back_off(attempt);
}

/* SQUEUE_ and SCANCEL_ variables would hide the run's jobs. The others would reach the jobs submitted, and
 * set their threads by this machine's, or turn them into arrays. */
static char **slurm_environment(void)
{
    char **environment = g_get_environ();
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++)
        if (g_regex_match_simple(
                "^(SQUEUE_.*|SCANCEL_.*|SLURM_(CPUS|TRES)_PER_TASK|OMP_NUM_THREADS|SBATCH_(ARRAY_INX|WAIT))$",
                *name, G_REGEX_RAW, 0))
            environment = g_environ_unsetenv(environment, *name);
    const char *clusters = getenv("SBATCH_CLUSTERS"); /* which squeue and scancel do not read */
    return clusters ? g_environ_setenv(environment, "SLURM_CLUSTERS", clusters, true) : environment;
}

static SlurmAnswer run(const char *const *words, const char *input, Buffer *output, Error *err)
{
    g_auto(GStrv) environment = slurm_environment();
    for (int attempt = 0;; attempt++) {
        ProcessResult result = { 0 };
        SlurmAnswer answer = SLURM_FAILED;
        bool ran = process_run_in(environment, words, input, &result, err);
        if (!ran)
            error_write_context(err, "this needs Slurm's commands");
        else
            answer = result.status == 0 ? SLURM_ACCEPTED : explain(words[0], &result, err);
        bool busy = ran && answer == SLURM_FAILED && !mentions(buffer_text(&result.errors), FINAL);
        if (answer == SLURM_ACCEPTED && output)
            buffer_append_text(output, buffer_text(&result.output));
        process_result_free(&result);
        if (!busy || !may_retry(attempt))
            return answer;
    }
}

/* A site's wrapper may print notices around the job's number. */
static uint64_t find_job_number(Buffer *output)
{
    Lines lines = lines_of(output);
    for (const char *line = lines_next(&lines); line; line = lines_next(&lines)) {
        char *end = NULL;
        uint64_t job = strtoull(line, &end, 10);
        if (job > 0 && (*end == '\0' || *end == ';'))
            return job;
    }
    return 0;
}

SlurmAnswer slurm_client_submit(const GPtrArray *words, const char *script, uint64_t *job, Error *err)
{
    Buffer output = { 0 };
    SlurmAnswer answer = run((const char *const *)words->pdata, script, &output, err);
    *job = find_job_number(&output);
    if (answer == SLURM_ACCEPTED && *job == 0) {
        error_write(err, "sbatch gave no job number");
        answer = SLURM_FAILED;
    }
    buffer_free(&output);
    return answer;
}

/* Reads "job|task|state|reason", where a job that is no array has the task N/A. */
static bool parse_queued(char *line, QueuedJob *job)
{
    const char *fields[4];
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (!(fields[i] = strsep(&line, "|")))
            return false;
    char *end = NULL;
    long task = strtol(fields[1], &end, 10);
    *job = (QueuedJob){ .job = strtoull(fields[0], NULL, 10),
                        .task = end == fields[1] ? -1 : (int)task,
                        .running = strcmp(fields[2], "RUNNING") == 0 };
    (void)snprintf(job->reason, sizeof job->reason, "%s", fields[3]);
    return true;
}

typedef struct {
    char name[96], user[32];
} Selection;

static Selection select_named(const char *name)
{
    Selection selection;
    (void)snprintf(selection.name, sizeof selection.name, "--name=%s", name);
    (void)snprintf(selection.user, sizeof selection.user, "--user=%u", (unsigned)getuid());
    return selection;
}

bool slurm_client_queue(const char *name, JobQueue *queue, Error *err)
{
    Selection selection = select_named(name);
    const char *const words[] = {
        "squeue",       "--noheader",           "--all",
        "--array",      "--format=%F|%K|%T|%r", "--states=PENDING,RUNNING,SUSPENDED,CONFIGURING",
        selection.name, selection.user,         NULL
    };
    Buffer output = { 0 };
    bool ok = run(words, NULL, &output, err) == SLURM_ACCEPTED;
    Lines lines = lines_of(&output);
    for (char *line = lines_next(&lines); ok && line; line = lines_next(&lines)) {
        QueuedJob job;
        ok = !parse_queued(line, &job) || ARRAY_PUSH(queue, job) || error_out_of_memory(err);
    }
    buffer_free(&output);
    return ok;
}

bool slurm_client_count(const char *name, size_t *jobs, Error *err)
{
    JobQueue queue = { 0 };
    bool ok = slurm_client_queue(name, &queue, err);
    *jobs = queue.count;
    ARRAY_FREE(&queue);
    return ok;
}

bool slurm_client_cancel_job(uint64_t job, Error *err)
{
    g_autofree char *number = g_strdup_printf("%" PRIu64, job);
    return run((const char *const[]){ "scancel", "--quiet", number, NULL }, NULL, NULL, err) ==
           SLURM_ACCEPTED;
}

bool slurm_client_cancel_named(const char *name, Error *err)
{
    Selection selection = select_named(name);
    const char *const words[] = { "scancel", "--quiet", selection.name, selection.user, NULL };
    return run(words, NULL, NULL, err) == SLURM_ACCEPTED;
}

static int lower_to_setting(int most, const char *config, const char *key)
{
    const char *setting = strstr(config, key);
    const char *equals = setting ? strchr(setting, '=') : NULL;
    long value = equals ? strtol(equals + 1, NULL, 10) : 0;
    return value > 0 && value < most ? (int)value : most;
}

/* Without an answer, the first array that is too large finds the limit. */
int slurm_client_array_limit(int most)
{
    Buffer config = { 0 };
    run((const char *const[]){ "scontrol", "show", "config", NULL }, NULL, &config, NULL);
    most = lower_to_setting(most, buffer_text(&config), "MaxArraySize");
    most = lower_to_setting(most, buffer_text(&config), "max_array_tasks");
    buffer_free(&config);
    return most;
}

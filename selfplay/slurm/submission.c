#include "selfplay/slurm/submission.h"

#include <inttypes.h>
#include <string.h>

#include "base/asset.h"
#include "base/escape.h"

ASSET_DECLARE(scripts_slurm_fold_sh);
ASSET_DECLARE(scripts_slurm_play_sh);

static const struct {
    const char *name;
    char letter;
} RESERVED[] = {
    { "--array", 'a' }, { "--job-name", 'J' }, { "--output", 'o' },     { "--error", 'e' },
    { "--chdir", 'D' }, { "--wait", 'W' },     { "--dependency", 'd' }, { "--clusters", 'M' },
    { "--wrap", 0 },    { "--quiet", 'Q' },    { "--test-only", 0 },
};

/* sbatch takes any start of a long option, and several short ones in a word if they have no value. */
static bool spells(const char *option, const char *name, char letter)
{
    size_t length = strcspn(option, "= ");
    if (option[1] == '-')
        return length > 2 && strncmp(option, name, length) == 0;
    return letter && memchr(option + 1, letter, strspn(option + 1, "HOsvQW") + 1);
}

bool slurm_add_option(GPtrArray *options, const char *option, Error *err)
{
    if (option[0] != '-')
        return error_set(err, "'%s' is not an sbatch option, such as --mem=4G", option);
    size_t length = strcspn(option, "= ");
    for (size_t i = 0; i < COUNT_OF(RESERVED); i++)
        if (spells(option, RESERVED[i].name, RESERVED[i].letter))
            return error_set(err, "sbatch's %s cannot be passed on: Tengen's chain of jobs depends on it",
                             RESERVED[i].name);

    /* "--mem 4G" and "-C avx2" become one word each. */
    const char *value = option + length + strspn(option + length, " ");
    const char *joint = option[length] == ' ' && option[1] == '-' ? "=" : "";
    g_ptr_array_add(options, g_strdup_printf("%.*s%s%s", (int)length, option, joint, value));
    return true;
}

#define add_word(submission, ...) g_ptr_array_add((submission)->words, g_strdup_printf(__VA_ARGS__))

static void add_words(Submission *submission, const GPtrArray *words)
{
    for (size_t i = 0; i < words->len; i++)
        add_word(submission, "%s", (const char *)words->pdata[i]);
}

static void add_arguments(Buffer *line, const char *const *arguments, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        buffer_append_char(line, ' ');
        escape_shell(line, arguments[i]);
    }
}

/* In a log's path, the folder's part included, Slurm reads % as the start of a pattern. */
static void add_log(Submission *submission, const char *option, const char *path, const char *pattern)
{
    g_autoptr(GString) escaped = g_string_new(path);
    g_string_replace(escaped, "%", "%%", 0);
    add_word(submission, "%s=%s%s", option, escaped->str, pattern);
}

/* Options go on the command line, which has no quoting rules and outranks SBATCH_ variables. */
static bool begin(Submission *submission, const SlurmRequest *request, const ChainFolder *folder,
                  const char *name, Error *err)
{
    Path here;
    Path program;
    if (strchr(folder->slurm.text, '\\'))
        return error_set(err, "Slurm cannot write logs under %s: it drops the backslash", folder->run.text);
    if (!path_absolute(&here, ".", err) || !path_of_program(&program, err))
        return false;

    submission->words = g_ptr_array_new_null_terminated(0, g_free, true);
    add_word(submission, "sbatch");
    add_word(submission, "--parsable");
    add_word(submission, "--job-name=%s", name);
    add_word(submission, "--ntasks=1");
    add_word(submission, "--requeue");
    add_word(submission, "--open-mode=append");
    if (request->cpus_per_task)
        add_word(submission, "--cpus-per-task=%d", request->cpus_per_task);
    add_words(submission, request->options);
    buffer_append_text(&submission->script, "#!/bin/sh\nset --");
    add_arguments(&submission->script, (const char *const[]){ here.text, program.text }, 2);
    return true;
}

static bool finish(Submission *submission, const char *template, Error *err)
{
    buffer_append_text(&submission->script, strchr(template, '\n'));
    return buffer_check(&submission->script, err);
}

bool submission_of_fold(Submission *submission, const SlurmRequest *request, const ChainFolder *folder,
                        int64_t step, const char *after, Error *err)
{
    if (!begin(submission, request, folder, folder->job_name, err))
        return false;
    add_words(submission, request->fold_options);
    add_log(submission, "--output", chain_path(folder, CHAIN_RESULT).text, "");
    add_log(submission, "--error", chain_path(folder, CHAIN_FOLD_LOG).text, "");
    add_word(submission, "--dependency=singleton%s%s", after ? ",afterany:" : "", after ? after : "");
    buffer_printf(&submission->script, " %" PRId64, step);
    add_arguments(&submission->script, (const char *const *)request->command->pdata, request->command->len);
    return finish(submission, ASSET_TEXT(scripts_slurm_fold_sh), err);
}

static void add_array_ranges(Submission *submission, int shards, const uint64_t *missing)
{
    g_autoptr(GString) ranges = g_string_new("");
    for (int first = 0, end = 0; first < shards; first = end + 1) {
        for (end = first; end < shards && (!missing || missing[end]);)
            end++;
        if (end > first)
            g_string_append_printf(ranges, "%s%d-%d", ranges->len ? "," : "", first, end - 1);
    }
    add_word(submission, "--array=%s", ranges->str);
}

bool submission_of_array(Submission *submission, const SlurmRequest *request, const ChainFolder *folder,
                         const TaskArray *array, const char *after, const uint64_t *missing, Error *err)
{
    if (!begin(submission, request, folder, array->ahead ? folder->ahead_name : folder->job_name, err))
        return false;
    Path log = chain_task_log_prefix(folder, array);
    add_array_ranges(submission, array->shards, missing);
    if (after) /* the second is for a task whose forerunner failed */
        add_word(submission, "--dependency=aftercorr:%s?afterany:%s", after, after);
    add_log(submission, "--output", log.text, "%a.log");
    add_arguments(&submission->script, (const char *const[]){ folder->run.text, log.text }, 2);
    buffer_printf(&submission->script, " %d", array->shards);
    if (array->ahead)
        buffer_printf(&submission->script, " --round %" PRId64, array->round);
    if (request->threads)
        buffer_printf(&submission->script, " --threads %d", request->threads);
    return finish(submission, ASSET_TEXT(scripts_slurm_play_sh), err);
}

void submission_free(Submission *submission)
{
    g_clear_pointer(&submission->words, g_ptr_array_unref);
    buffer_free(&submission->script);
}

void submission_print(const Submission *submission, Buffer *out)
{
    buffer_append_text(out, submission->words->pdata[0]);
    add_arguments(out, (const char *const *)submission->words->pdata + 1, submission->words->len - 1);
    buffer_printf(out, " <<'END_OF_SCRIPT'\n%sEND_OF_SCRIPT\n", buffer_text(&submission->script));
}

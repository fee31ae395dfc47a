/* What a private cluster cannot show, such as limits that need an accounting database, with scripts in
 * place of Slurm's commands. tests/cluster/ has the rest, against real Slurm. */
#include <stdlib.h>
#include <sys/stat.h>

#include "base/file.h"
#include "selfplay/slurm/chain.h"
#include "tests/support/support.h"

#define SELFPLAY "selfplay", "--openings", "D4", "--games", "40", "--nodes", "50", "--out", test_path("run")

static Error err;

static void install(const char *name, const char *body)
{
    const char *path = test_write(name, test_format("#!/bin/sh\ncd \"${0%%/*}\" || exit\n%s\n", body));
    cr_assert_eq(chmod(path, 0700), 0);
}

/* It accepts what `gate` lets through, and keeps the script as fold.sh or array.sh. */
static void install_sbatch(const char *gate)
{
    install("sbatch", test_format("%s\necho \"$*\" >>calls\n"
                                  "case \"$*\" in *--array*) cat >array.sh ;; *) cat >fold.sh ;; esac\n"
                                  "echo 'Welcome to the cluster'; echo '77;name'",
                                  gate));
}

static void pretend_slurm(void)
{
    install_sbatch("");
    install("squeue", "cat queue 2>/dev/null; true");
    install("scancel", "rm -f queue");
    install("scontrol", "echo 'MaxArraySize            = 12'");
    setenv("PATH", test_format("%s:%s", test_path(""), getenv("PATH")), 1);
}

/* A fold writes fold.sh anew while it runs. */
static TestRun run_script(const char *name, int task)
{
    setenv("SLURM_ARRAY_TASK_ID", test_format("%d", task), 1);
    return test_run((const char *const[]){ "sh", "-c", test_read(test_path(name)), NULL }, NULL);
}

static const char *calls(void)
{
    return test_read(test_path("calls"));
}

static const char *status(void)
{
    return TENGEN_OK("status", test_path("run")).out;
}

TestSuite(slurm, .init = pretend_slurm);

Test(slurm, a_dry_run_prints_the_scripts_and_touches_nothing)
{
    const char *out = TENGEN_OK(SELFPLAY, "--slurm", "--dry-run", "--partition", "long", "--account", "a b",
                                "--time", "2:00:00", "--cpus-per-task", "8", "--tasks", "5",
                                "--sbatch=--mem 4G", "--sbatch=-C avx2", "--sbatch-fold=--mem=9G")
                          .out;
    assert_contains(out, "'--cpus-per-task=8' '--partition=long' '--account=a b' '--time=2:00:00'");
    assert_contains(out, "'--mem=4G' -Cavx2 '--array=0-4'");
    assert_contains(out, "-Cavx2 '--mem=9G'");
    assert_contains(out, "\"$tengen\" play");
    cr_assert_null(strstr(out, "--dry-run"));
    cr_assert_not(path_exists(test_path("run")) || path_exists(test_path("calls")));
}

Test(slurm, refuses_wrong_usage)
{
    assert_contains(test_expect_status(TENGEN(SELFPLAY, "--dry-run"), 2).err, "needs --slurm");
    assert_contains(test_expect_status(TENGEN(SELFPLAY, "--slurm", "--shard", "0/2"), 2).err, "itself");
    assert_contains(test_expect_status(TENGEN(SELFPLAY, "--slurm", "--sbatch=-Jmine"), 2).err, "--job-name");
    assert_contains(test_expect_status(TENGEN(SELFPLAY, "--slurm", "--sbatch=mem"), 2).err, "'mem'");
    assert_contains(test_expect_status(TENGEN("cancel", test_path("")), 1).err, "not the folder of a run");
}

Test(slurm, passes_on_a_refusal)
{
    install_sbatch("echo 'sbatch: error: invalid partition specified: x' >&2; exit 1");
    assert_contains(test_expect_status(TENGEN(SELFPLAY, "--slurm"), 1).err, "invalid partition");
    assert_contains(status(), "failed: sbatch failed: ");
}

Test(slurm, retries_a_busy_controller)
{
    install_sbatch("mkdir once && { echo 'Unable to contact slurm controller' >&2; exit 1; }");
    assert_contains(TENGEN_OK(SELFPLAY, "--slurm").err, "the first job is 77");
}

Test(slurm, retries_whatever_is_not_known_to_be_final)
{
    install_sbatch("mkdir 1 && { echo 'MaxJobCount limit reached' >&2; exit 1; }\n"
                   "mkdir 2 && { echo 'Required partition not available (inactive or drain)' >&2; exit 1; }");
    assert_contains(TENGEN_OK(SELFPLAY, "--slurm").err, "the first job is 77");
    install_sbatch(
        "echo try >>tries; echo 'Invalid account or account/partition combination specified' >&2; exit 1");
    test_expect_status(TENGEN(SELFPLAY, "--slurm"), 1);
    cr_assert_str_eq(test_read(test_path("tries")), "try\n");
}

Test(slurm, knows_a_reserved_option_however_it_is_spelled)
{
    const char *const REFUSED[] = { "--cluster=b", "--job=x", "--dep x", "--quiet",
                                    "-Q",          "-vQ",     "-HJx",    "--test" };
    for (size_t i = 0; i < COUNT_OF(REFUSED); i++)
        assert_contains(
            test_expect_status(TENGEN(SELFPLAY, "--slurm", test_format("--sbatch=%s", REFUSED[i])), 2).err,
            "cannot be passed on");
    TENGEN_OK(SELFPLAY, "--slurm", "--sbatch=--wait-all-nodes=1", "--sbatch=-pJade", "--sbatch=--exclusive",
              "--sbatch=-H");
}

Test(slurm, keeps_from_slurm_the_variables_that_would_mislead_it)
{
    const char *const NAMES[] = { "SQUEUE_PARTITION", "SCANCEL_STATE", "SLURM_CPUS_PER_TASK",
                                  "OMP_NUM_THREADS", "SBATCH_ACCOUNT" };
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        setenv(NAMES[i], "1", 1);
    install_sbatch("env >>seen");
    install("squeue", "env >>seen");
    TENGEN_OK(SELFPLAY, "--slurm");
    test_expect_status(run_script("fold.sh", 0), 0);
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        cr_assert_eq(strstr(test_read(test_path("seen")), NAMES[i]) != NULL, i == 4, "%s", NAMES[i]);
}

Test(slurm, shrinks_an_array_to_the_limits)
{
    install_sbatch("case \"$*\" in *--array=0-[0-5]' '*) ;; *--array*) echo \"$*\" >>refused;"
                   " echo 'sbatch: error: QOSMaxSubmitJobPerUserLimit' >&2; exit 1 ;; esac");
    TENGEN_OK(SELFPLAY, "--slurm", "--tasks", "1000");
    test_expect_status(run_script("fold.sh", 0), 0);
    assert_contains(test_read(test_path("refused")), "--array=0-11 ");
    cr_assert_null(strstr(test_read(test_path("refused")), "--array=0-39 "));
    assert_contains(calls(), "--array=0-5 ");
    assert_contains(calls(), "--dependency=singleton,afterany:77");
}

Test(slurm, shows_shards_and_never_takes_a_missing_one_for_finished)
{
    TENGEN_OK(SELFPLAY, "--slurm", "--tasks", "4");
    test_expect_status(run_script("fold.sh", 0), 0);
    test_expect_status(run_script("array.sh", 0), 0);
    test_write("queue", "77|1|RUNNING|None\n77|2|PENDING|Priority\n78|N/A|PENDING|Dependency\n");
    test_write("run/slurm/play-1-1.log", "playing");
    const char *log = test_write("run/slurm/play-1-3.log", "");
    assert_contains(status(), "10 of 40 jobs");
    assert_contains(status(), "1 done, 1 running, 1 queued, 1 failed");
    assert_contains(status(), log);
    cr_assert_null(strstr(status(), "play-1-1"));
    assert_contains(TENGEN_OK("status", test_path("run"), "--json").out, "\"state\": \"playing\"");

    assert_contains(run_script("fold.sh", 0).err, "attempt 2: 30 jobs in 3 shards");
    for (int task = 0; task < 3; task++)
        test_expect_status(run_script("array.sh", task), 0);
    test_expect_status(run_script("fold.sh", 0), 0);
    assert_contains(status(), "state       finished");
    assert_contains(status(), "jobs        40 ");
}

Test(slurm, gives_up_on_a_round_with_slurms_reason)
{
    TENGEN_OK(SELFPLAY, "--slurm");
    for (int attempt = 0; attempt < 3; attempt++)
        test_expect_status(run_script("fold.sh", 0), 0);
    test_write("run/slurm/play-3-0.log",
               "slurmstepd: *** JOB 9 ON a CANCELLED DUE TO TIME LIMIT ***\ninterrupted\n");
    test_expect_status(run_script("fold.sh", 0), 1);
    assert_contains(test_expect_status(TENGEN("status", test_path("run"), "--wait"), 1).out,
                    "DUE TO TIME LIMIT");
}

Test(slurm, a_fold_does_nothing_after_a_cancel)
{
    TENGEN_OK(SELFPLAY, "--slurm");
    test_write("queue", "77|N/A|PENDING|Priority\n");
    assert_contains(status(), "queued: Priority");
    assert_contains(TENGEN_OK("cancel", test_path("run")).out, "Cancelled 1 job.");
    test_expect_status(run_script("fold.sh", 0), 0);
    cr_assert_null(strstr(calls(), "--array"));
    assert_contains(status(), "cancelled");
}

Test(slurm, the_status_follows_a_run_off_the_cluster_and_back)
{
    TENGEN_OK(SELFPLAY, "--slurm");
    TENGEN_OK("cancel", test_path("run"));
    test_expect_status(TENGEN(SELFPLAY, "--seed", "99"), 1);
    assert_contains(status(), "cancelled");
    TENGEN_OK(SELFPLAY);
    assert_contains(status(), "not on Slurm");
    assert_contains(status(), "jobs        40 ");
    TENGEN_OK(SELFPLAY, "--slurm");
    test_write("queue", "77|N/A|PENDING|Priority\n");
    assert_contains(status(), "queued");
}

Test(slurm, opens_the_first_format_and_refuses_damage)
{
    ChainFolder folder;
    Chain chain;
    assert_ok(folder_create(test_path("run/slurm"), &err) && chain_folder(&folder, test_path("run"), &err),
              err);
    test_write("run/slurm/chain.json", test_read("tests/fixtures/chain-1.json"));
    assert_ok(chain_load(&folder, &chain, &err), err);
    cr_assert(chain.step == 3 && chain.array.shards == 15 && chain.jobs_missing == 120);

    test_write("run/slurm/chain.json", "{\"format\": 1, \"st");
    assert_contains(test_expect_status(TENGEN("status", test_path("run")), 1).err, "chain.json is damaged");
}

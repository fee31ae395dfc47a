#include "base/machine.h"

#include <limits.h>

#include "base/file.h"
#include "tests/support/support.h"

static const char *counts_with(const char *variable)
{
    return test_expect_status(test_run((const char *const[]){ "env", "-u", "OMP_NUM_THREADS", variable,
                                                              test_program("test-programs/cpu_count"), NULL },
                                       NULL),
                              0)
        .out;
}

Test(machine, binding_threads_costs_no_processor)
{
    const char *plain = counts_with("PLAIN=1");
    cr_assert_str_eq(counts_with("OMP_PROC_BIND=true"), plain);
    cr_assert_str_eq(counts_with("OMP_PLACES=cores"), plain);
    cr_assert(strncmp(counts_with("OMP_NUM_THREADS=1"), "1 ", 2) == 0);
}

Test(machine, the_least_quota_above_its_own_group_counts)
{
    cr_assert(folder_create(test_path("jobs/7/step"), NULL) &&
              folder_create(test_path("cpu,cpuacct/old"), NULL));
    test_write("jobs/cpu.max", "800000 100000\n");
    test_write("jobs/7/cpu.max", "250000 100000\n");
    test_write("jobs/7/step/cpu.max", "max 100000\n");
    test_write("cpu,cpuacct/old/cpu.cfs_quota_us", "200000\n");
    test_write("cpu,cpuacct/old/cpu.cfs_period_us", "100000\n");
    cr_assert_eq(cgroup_cpu_limit(test_path(""), "0::/jobs/7/step\n"), 3);
    cr_assert_eq(cgroup_cpu_limit(test_path(""), "4:memory:/jobs/7\n2:cpu,cpuacct:/old\n0::/jobs\n"), 2);
    cr_assert_eq(cgroup_cpu_limit(test_path(""), "0::/\n"), INT_MAX);
}

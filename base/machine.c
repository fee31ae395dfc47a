#include "base/machine.h"

#include <glib.h>
#include <limits.h>
#include <math.h>
#include <omp.h>
#include <sched.h>
#include <string.h>
#include <time.h>

#include "base/parse.h"

static double read_clock(clockid_t clock)
{
    struct timespec now = { 0 };
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double clock_wall(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

double clock_thread_cpu(void)
{
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

void clock_sleep(double seconds)
{
    if (seconds > 0)
        nanosleep(&(struct timespec){ .tv_sec = (time_t)seconds, .tv_nsec = (long)(fmod(seconds, 1) * 1e9) },
                  NULL);
}

static double number_in(const char *folder, const char *name, int index)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = NULL;
    char *rest = g_file_get_contents(path, &text, NULL, NULL) ? text : "";
    double number = 0;
    for (int i = 0; i <= index; i++)
        number = g_ascii_strtod(rest, &rest);
    return number;
}

/* Version 2 has "QUOTA PERIOD" or "max PERIOD" in one file. Version 1 has two files, and -1 for no limit. */
static double quota_of_group(const char *folder)
{
    double quota = number_in(folder, "cpu.max", 0) + number_in(folder, "cpu.cfs_quota_us", 0);
    double period = number_in(folder, "cpu.max", 1) + number_in(folder, "cpu.cfs_period_us", 0);
    return quota > 0 && period > 0 ? ceil(quota / period) : INT_MAX;
}

int cgroup_cpu_limit(const char *root, const char *membership)
{
    double least = quota_of_group(root);
    g_auto(GStrv) lines = g_strsplit(membership, "\n", 0);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, ":", 3); /* number, controllers, path */
        if (g_strv_length(fields) != 3 || !g_regex_match_simple("^$|(^|,)cpu(,|$)", fields[1], 0, 0))
            continue;
        for (char *slash = strchr(fields[2], '\0'); slash; slash = strrchr(fields[2], '/')) {
            *slash = '\0';
            g_autofree char *folder = g_build_filename(root, fields[1], fields[2], NULL);
            least = fmin(least, quota_of_group(folder));
        }
    }
    return (int)least;
}

/* What Slurm allotted, or 0. Not every site enforces it through affinity. */
static int slurm_allotment(void)
{
    const char *text = getenv("SLURM_CPUS_PER_TASK");
    if (!text)
        text = getenv("SLURM_CPUS_ON_NODE");
    int count = 0;
    return text && parse_int(text, 1, INT_MAX, &count, NULL) ? count : 0;
}

/* Where threads are to be bound, OpenMP has bound the first before main(), and only it knows the process's
 * processors. */
int machine_cpu_count(void)
{
    g_autofree char *membership = NULL;
    g_file_get_contents("/proc/self/cgroup", &membership, NULL, NULL);
    int count = MIN(omp_get_num_procs(), omp_get_max_threads());
    int quota = cgroup_cpu_limit("/sys/fs/cgroup", membership ? membership : "");
    int allotted = slurm_allotment();
    return MAX(MIN(MIN(count, quota), allotted ? allotted : INT_MAX), 1);
}

void thread_unbind(void)
{
    cpu_set_t all;
    CPU_ZERO(&all);
    for (int place = 0; place < omp_get_num_places(); place++) {
        int count = omp_get_place_num_procs(place);
        g_autofree int *processors = g_new(int, (size_t)count);
        omp_get_place_proc_ids(place, processors);
        for (int i = 0; i < count; i++)
            CPU_SET((size_t)processors[i], &all);
    }
    if (CPU_COUNT(&all) > 0)
        sched_setaffinity(0, sizeof all, &all);
}

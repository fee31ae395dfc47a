#include "base/machine.h"

#include <limits.h>
#include <math.h>
#include <sched.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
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

/* A container's share of processors, or 0 for no limit. The file holds "QUOTA PERIOD" or "max PERIOD". */
static double container_quota(void)
{
    Buffer text = { 0 };
    double share = 0;
    if (file_read("/sys/fs/cgroup/cpu.max", 4096, &text, NULL)) {
        char *rest;
        double quota = strtod(buffer_text(&text), &rest);
        double period = strtod(rest, NULL);
        share = period > 0 ? ceil(quota / period) : 0;
    }
    buffer_free(&text);
    return share;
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

int machine_cpu_count(void)
{
    cpu_set_t allowed;
    int count = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                                    : (int)sysconf(_SC_NPROCESSORS_ONLN);
    double quota = container_quota();
    if (quota >= 1 && quota < count)
        count = (int)quota;
    int allotted = slurm_allotment();
    if (allotted >= 1 && allotted < count)
        count = allotted;
    return count > 1 ? count : 1;
}

/* Clocks and processors. */
#ifndef TENGEN_BASE_MACHINE_H
#define TENGEN_BASE_MACHINE_H

/* All in seconds, from an arbitrary start. */
double clock_wall(void); /* never goes back */
double clock_thread_cpu(void);
void clock_sleep(double seconds); /* a signal ends it early */

/* The processors this process may use, given its affinity, OMP_NUM_THREADS, its control groups and its Slurm
 * job. At least 1. */
int machine_cpu_count(void);

/* The least quota, in processors, of the groups that `membership` names as /proc/self/cgroup does, and of
 * those above them. INT_MAX if there is none. */
int cgroup_cpu_limit(const char *root, const char *membership);

/* For a thread that OpenMP did not start, which would otherwise share the one core that its parent may be
 * bound to. */
void thread_unbind(void);

#endif

/* Clocks and processors. */
#ifndef TENGEN_BASE_MACHINE_H
#define TENGEN_BASE_MACHINE_H

/* All in seconds, from an arbitrary start. */
double clock_wall(void); /* never goes back */
double clock_thread_cpu(void);
void clock_sleep(double seconds); /* a signal ends it early */

/* The processors this process may use, given its affinity, its container's quota and its Slurm job. At
 * least 1. */
int machine_cpu_count(void);

#endif

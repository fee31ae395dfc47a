/* Prints the processors that Tengen would use, and those on which a thread of its own may run. */
#include <sched.h>
#include <stdio.h>

#include "base/machine.h"

int main(void)
{
    int count = machine_cpu_count();
    thread_unbind();
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) != 0 ||
           printf("%d %d\n", count, CPU_COUNT(&allowed)) < 0;
}

/* Memory on huge pages, for tables that are read all over. The processor then finds addresses sooner, which
 * matters most in a virtual machine. Linux may decline, and then only the speed differs. */
#ifndef TENGEN_BASE_PAGES_H
#define TENGEN_BASE_PAGES_H

#include <stddef.h>

/* Zeros, aligned for any vector; NULL when out of memory. Release them with free(). */
void *pages_create(size_t bytes);

/* For memory not yet touched. A touch then makes two MiB resident, so ask only if most of it will be used. */
void pages_prefer_huge(void *memory, size_t bytes);

#endif

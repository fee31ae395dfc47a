/* Numbers for people to read. Nothing needs freeing: printf("%s", format_count(n).text). */
#ifndef TENGEN_BASE_FORMAT_H
#define TENGEN_BASE_FORMAT_H

#include <stdint.h>

typedef struct {
    char text[32];
} ShortText;

ShortText format_count(uint64_t count);    /* "1,234,567" */
ShortText format_effort(uint64_t nodes);   /* "2.6M", "20k", or "-" for none */
ShortText format_duration(double seconds); /* "4.2s", "3m05s", "2h10m" */
ShortText format_bytes(uint64_t bytes);    /* "1.5 MiB" */

#endif

#include "base/pages.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20, WORTH_A_HUGE_PAGE = HUGE_PAGE / 4, CACHE_LINE = 64 };

void *pages_create(size_t bytes)
{
    size_t unit = bytes >= WORTH_A_HUGE_PAGE ? HUGE_PAGE : CACHE_LINE;
    size_t whole = (bytes / unit + 1) * unit;
    void *memory = whole > bytes ? aligned_alloc(unit, whole) : NULL;
    if (!memory)
        return NULL;
    pages_prefer_huge(memory, whole);
    return memset(memory, 0, bytes);
}

void pages_prefer_huge(void *memory, size_t bytes)
{
    size_t skipped = (0 - (uintptr_t)memory) % HUGE_PAGE;
    if (bytes >= skipped + HUGE_PAGE)
        (void)madvise((char *)memory + skipped, (bytes - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
}

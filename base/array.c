#include "base/array.h"

#include <glib.h>
#include <stdint.h>
#include <string.h>

enum { FIRST_CAPACITY = 8 };

bool array_grow(void *items_pointer, size_t *capacity, size_t total, size_t item_size)
{
    size_t wanted = *capacity ? *capacity + *capacity / 2 : FIRST_CAPACITY;
    if (wanted < total)
        wanted = total;
    if (wanted > PTRDIFF_MAX / item_size)
        return false;

    void *items;
    memcpy(&items, items_pointer, sizeof items);
    items = realloc(items, wanted * item_size);
    if (!items)
        return false;
    memcpy(items_pointer, &items, sizeof items);
    *capacity = wanted;
    return true;
}

void array_abort(void)
{
    g_error("out of memory");
}

void array_sort(void *items, size_t count, size_t item_size, int (*compare)(const void *, const void *))
{
    if (count > 1)
        qsort(items, count, item_size, compare);
}

int array_compare_u64(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

bool string_array_push(StringArray *strings, const char *text)
{
    char *copy = strdup(text);
    if (copy && ARRAY_PUSH(strings, copy))
        return true;
    free(copy);
    return false;
}

void string_array_free(StringArray *strings)
{
    for (size_t i = 0; i < strings->count; i++)
        free(strings->items[i]);
    ARRAY_FREE(strings);
}

/* Growable arrays: `typedef ARRAY(Game) GameArray; GameArray games = { 0 };`.
 * The macros take a pointer to the array and evaluate it more than once. */
#ifndef TENGEN_BASE_ARRAY_H
#define TENGEN_BASE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof((fixed_array)[0]))

#define ARRAY(Type)                                                                                          \
    struct {                                                                                                 \
        Type *items;                                                                                         \
        size_t count, capacity;                                                                              \
    }

/* Makes room for `total` items. False when out of memory, with the array unchanged. */
#define ARRAY_RESERVE(array, total)                                                                          \
    ((total) <= (array)->capacity ||                                                                         \
     array_grow(&(array)->items, &(array)->capacity, (total), sizeof(__typeof__((array)->items[0]))))

/* Appends a value, which must not be one of the array's own items. False when out of memory. */
#define ARRAY_PUSH(array, ...)                                                                               \
    (ARRAY_RESERVE(array, (array)->count + 1) &&                                                             \
     ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, true))

/* The same for a list too small to be what exhausts memory. Like GLib, it aborts if it does. */
#define ARRAY_ADD(array, ...) (ARRAY_PUSH(array, __VA_ARGS__) ? (void)0 : array_abort())

#define ARRAY_SORT(array, compare)                                                                           \
    array_sort((array)->items, (array)->count, sizeof(__typeof__((array)->items[0])), compare)

/* Leaves an empty array that can be used again. */
#define ARRAY_FREE(array)                                                                                    \
    (free((array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)

/* Owns its strings. */
typedef ARRAY(char *) StringArray;

bool string_array_push(StringArray *strings, const char *text); /* appends a copy */
void string_array_free(StringArray *strings);

int array_compare_u64(const void *a, const void *b);

/* For the macros. */
bool array_grow(void *items_pointer, size_t *capacity, size_t total, size_t item_size);
_Noreturn void array_abort(void);
void array_sort(void *items, size_t count, size_t item_size, int (*compare)(const void *, const void *));

#endif

#ifndef TENGEN_CLI_JSON_OUTPUT_H
#define TENGEN_CLI_JSON_OUTPUT_H

#include <jansson.h>

#include "base/error.h"

/* Prints a command's result on one line, and frees it. NULL means that memory ran out while it was made. */
static inline bool json_output(json_t *result, Error *err)
{
    char *text = result ? json_dumps(result, JSON_REAL_PRECISION(6)) : NULL;
    json_decref(result);
    if (!text)
        return error_out_of_memory(err);
    puts(text);
    free(text);
    return true;
}

/* Appends `item` and returns the array; or, if either is NULL, frees both and returns NULL. */
static inline json_t *json_array_with(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

/* The same for an object. */
static inline json_t *json_object_with(json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

#endif

/* Writing JSON: build it with jansson and these. NULL stands for a value that memory did not suffice for,
 * and is passed along, so only the finished text needs checking. */
#ifndef TENGEN_BASE_JSON_H
#define TENGEN_BASE_JSON_H

#include <jansson.h>

#include "base/buffer.h"

/* Significant digits of real numbers. */
typedef enum { JSON_SHORT_REALS = 6, JSON_LONG_REALS = 15 } JsonDigits;

/* Each adds to its first argument and returns the whole; or, if either is NULL, frees both and returns NULL.
 */
json_t *json_array_with(json_t *array, json_t *item);
json_t *json_object_with(json_t *object, const char *key, json_t *value);
json_t *json_object_joined(json_t *object, json_t *more_keys);

json_t *json_count(uint64_t count);
json_t *json_real_if(bool known, double value);   /* null if it is not known */
json_t *json_decimal(double value, int decimals); /* rounded as "%.*f" rounds */

/* Appends the value as one line, with no newline, and frees it. */
void json_write(Buffer *out, json_t *value, JsonDigits digits);

#endif

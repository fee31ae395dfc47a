#include "base/json.h"

#include <stdio.h>
#include <stdlib.h>

json_t *json_array_with(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

json_t *json_object_with(json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

json_t *json_object_joined(json_t *object, json_t *more_keys)
{
    if (json_object_update_new(object, more_keys) == 0)
        return object;
    json_decref(object);
    return NULL;
}

json_t *json_count(uint64_t count)
{
    return json_integer((json_int_t)count);
}

json_t *json_real_if(bool known, double value)
{
    return known ? json_real(value) : json_null();
}

json_t *json_decimal(double value, int decimals)
{
    char text[64];
    (void)snprintf(text, sizeof text, "%.*f", decimals, value);
    return json_real(strtod(text, NULL));
}

static int append(const char *text, size_t size, void *out)
{
    buffer_append(out, text, size);
    return 0;
}

void json_write(Buffer *out, json_t *value, JsonDigits digits)
{
    size_t flags = JSON_ENCODE_ANY | JSON_REAL_PRECISION((size_t)digits);
    if (json_dump_callback(value, append, out, flags) != 0)
        out->failed = true;
    json_decref(value);
}

/* Strict numbers: the whole text must be the number. Errors quote the text but name no place. */
#ifndef TENGEN_BASE_PARSE_H
#define TENGEN_BASE_PARSE_H

#include <stdint.h>

#include "base/error.h"

/* Whole numbers may be written 20000, 20_000, 20k, 1.5M, 2G or 2e4. */
bool parse_int(const char *text, int min, int max, int *value, Error *err);
bool parse_i64(const char *text, int64_t min, int64_t max, int64_t *value, Error *err);
bool parse_u64(const char *text, uint64_t min, uint64_t max, uint64_t *value, Error *err);
bool parse_real(const char *text, double min, double max, double *value, Error *err);

/* "90s", "10m", "1.5h", "2d", "250ms", "1h30m", or a bare number of seconds. Never negative. */
bool parse_duration(const char *text, double *seconds, Error *err);

#endif

#include "eval-tuning/fit/resume.h"

#include <string.h>

#include "base/sealed.h"

static const SealedKind STATE_FILE = { "TengenFs", "state of a fit", 1, 256 << 20, 1 };

bool fit_state_save(const char *path, const FitPosition *position, Optimiser *optimiser, const Network *best,
                    Error *err)
{
    size_t count = 0;
    const float *state = optimiser_state(optimiser, &count);
    Buffer out = { 0 };
    buffer_append(&out, position, sizeof *position);
    buffer_append(&out, state, count * sizeof *state);
    buffer_append(&out, best->numbers, best->layout.count * sizeof(int16_t));
    bool ok = sealed_write(&STATE_FILE, path, &out, err);
    buffer_free(&out);
    return ok;
}

bool fit_state_load(const char *path, FitPosition *position, Optimiser *optimiser, Network *best)
{
    size_t count = 0;
    float *state = optimiser_state(optimiser, &count);
    size_t state_bytes = count * sizeof *state;
    size_t best_bytes = best->layout.count * sizeof(int16_t);
    Buffer in = { 0 };
    bool fits = sealed_read(&STATE_FILE, path, &in, NULL, NULL) &&
                in.size == sizeof *position + state_bytes + best_bytes &&
                memcmp(in.data, &position->identity, sizeof position->identity) == 0;
    if (fits) {
        memcpy(position, in.data, sizeof *position);
        memcpy(state, in.data + sizeof *position, state_bytes);
        memcpy(best->numbers, in.data + sizeof *position + state_bytes, best_bytes);
        optimiser_refresh(optimiser);
    }
    buffer_free(&in);
    return fits;
}

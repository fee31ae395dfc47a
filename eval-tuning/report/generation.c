#include "eval-tuning/report/generation.h"

#include <math.h>

#include "base/reader.h"
#include "base/sealed.h"

static const SealedKind FIT_RECORD = {
    .magic = "TGNLOSS\n", .name = "record of a fit", .version = 1, .max_size = 1 << 24
};

const char *generation_verdict_name(const Generation *generation)
{
    static const char *const names[] = { "undecided", "rejected", "promoted" };
    return pentanomial_pairs(&generation->gate) ? names[generation->verdict] : "unchanged";
}

/* The gate's estimate, or the near end of its interval if one side won every game. */
static double generation_gain(const Generation *generation)
{
    EloEstimate estimate = pentanomial_elo(&generation->gate);
    if (isfinite(estimate.elo))
        return estimate.elo;
    return estimate.elo > 0 ? estimate.low : estimate.high;
}

double generation_elo_after(const Generation *generation)
{
    return generation->elo_before + (generation_promoted(generation) ? generation_gain(generation) : 0);
}

bool generation_save_fit(const Generation *generation, const char *path, Error *err)
{
    Buffer payload = { 0 };
    buffer_append_varint(&payload, generation->positions);
    buffer_append_varint(&payload, generation->losses.count);
    for (size_t epoch = 0; epoch < generation->losses.count; epoch++) {
        const LossPoint *loss = &generation->losses.items[epoch];
        buffer_append_f64(&payload, loss->value.training);
        buffer_append_f64(&payload, loss->value.validation);
        buffer_append_f64(&payload, loss->policy.training);
        buffer_append_f64(&payload, loss->policy.validation);
    }
    bool ok = sealed_write(&FIT_RECORD, path, &payload, err);
    buffer_free(&payload);
    return ok;
}

static bool decode_fit(Generation *generation, const Buffer *payload)
{
    Reader reader = reader_of(payload->data, payload->size);
    generation->positions = reader_varint(&reader);
    size_t epochs = reader_count(&reader, 4 * sizeof(double));
    if (!ARRAY_RESERVE(&generation->losses, epochs))
        return false;
    generation->losses.count = epochs;
    for (size_t epoch = 0; epoch < epochs; epoch++) {
        LossPoint *loss = &generation->losses.items[epoch];
        loss->value.training = reader_f64(&reader);
        loss->value.validation = reader_f64(&reader);
        loss->policy.training = reader_f64(&reader);
        loss->policy.validation = reader_f64(&reader);
    }
    return reader_finished(&reader);
}

bool generation_load_fit(Generation *generation, const char *path, Error *err)
{
    Buffer payload = { 0 };
    bool ok = sealed_read(&FIT_RECORD, path, &payload, NULL, err) &&
              (decode_fit(generation, &payload) || error_set(err, "%s: the record is damaged", path));
    buffer_free(&payload);
    return ok;
}

/* A weights file is sealed (base/sealed.h). It holds the game, the network's size, the parameters by name,
 * each section's size and numbers, and last the origin, which is all that weights_id() leaves out. */
#include "engine/weights/weights.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/asset.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/reader.h"
#include "base/sealed.h"
#include "engine/weights/weights_text.h"

ASSET_DECLARE(data_renju_weights);
ASSET_DECLARE(data_freestyle_weights);

static const SealedKind WEIGHTS_FILE = { "TengenWt", "weights file", 2, 16 << 20, 9 };

static Weights *weights_around(Network *network, const Weights *rest, Error *err)
{
    Weights *weights = network ? malloc(sizeof *weights) : NULL;
    if (!weights) {
        free(network);
        error_write(err, "out of memory");
        return NULL;
    }
    *weights = *rest;
    weights->network = network;
    return weights;
}

Weights *weights_create_zero(GameKind game, Error *err)
{
    return weights_around(network_create_zero(NETWORK_SMALL),
                          &(Weights){ .game = game, .params = search_params_initial() }, err);
}

Weights *weights_copy(const Weights *weights, Error *err)
{
    return weights_around(network_copy(weights->network), weights, err);
}

bool weights_resize(Weights *weights, NetworkSize size, Error *err)
{
    Network *network = network_create_zero(size);
    if (!network)
        return error_out_of_memory(err);
    free(weights->network);
    weights->network = network;
    return true;
}

void weights_destroy(Weights *weights)
{
    if (weights)
        free(weights->network);
    free(weights);
}

void weights_add_origin(Weights *weights, const char *format, ...)
{
    char line[WEIGHTS_ORIGIN_MAX / 4];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);

    char *origin = weights->origin;
    while (strlen(origin) + strlen(line) + 2 >= WEIGHTS_ORIGIN_MAX) {
        char *first_end = strchrnul(origin, '\n');
        char *second_end = *first_end ? strchr(first_end + 1, '\n') : NULL;
        if (second_end)
            memmove(first_end, second_end, strlen(second_end) + 1);
        else
            origin[0] = '\0';
    }
    size_t length = strlen(origin);
    bool unended = length > 0 && origin[length - 1] != '\n';
    (void)snprintf(origin + length, WEIGHTS_ORIGIN_MAX - length, "%s%s\n", unended ? "\n" : "", line);
}

/* Names are stored so that a release may add parameters, or drop some, and still read older files. */
static bool read_params(Reader *reader, SearchParams *params, Error *err)
{
    for (size_t left = reader_count(reader, 2); left > 0 && !reader->failed; left--) {
        char *name = reader_string(reader);
        const ParamSpec *spec = name ? search_param_find(name) : NULL;
        free(name);
        int64_t value = reader_svarint(reader);
        if (spec && (value < spec->min || value > spec->max))
            return error_set(err, "parameter %s is %lld, not %d to %d", spec->name, (long long)value,
                             spec->min, spec->max);
        if (spec)
            search_params_set(params, spec, (int)value);
    }
    return true;
}

static bool read_section(Reader *reader, const Section *section, Network *network, Error *err)
{
    if (section->rows == 0)
        return true;
    uint64_t size = reader_varint(reader);
    if (!reader->failed && size != (uint64_t)section_size(section))
        return error_set(err, "section %s has %llu numbers, not %d", section->name, (unsigned long long)size,
                         section_size(section));
    int16_t *numbers = network->numbers + section->offset;
    for (int i = 0; i < section_size(section); i++) {
        int64_t number = reader_svarint(reader);
        if (number < -section->max || number > section->max)
            return error_set(err, "number %d of section %s is beyond %d", i + 1, section->name, section->max);
        numbers[i] = (int16_t)number;
    }
    return true;
}

static bool read_weights(Reader *reader, uint32_t version, Weights *weights, Error *err)
{
    weights->game = (GameKind)reader_varint_max(reader, GAME_KINDS - 1);
    NetworkSize size =
        version > 1 ? (NetworkSize)reader_varint_max(reader, NETWORK_SIZES - 1) : NETWORK_SMALL;
    if (!weights_resize(weights, size, err) || !read_params(reader, &weights->params, err))
        return false;
    for (int i = 0; i < SECTION_COUNT; i++)
        if (!read_section(reader, &weights->network->layout.sections[i], weights->network, err))
            return false;
    size_t origin_size = reader_varint_max(reader, WEIGHTS_ORIGIN_MAX - 1);
    const uint8_t *origin = reader_bytes(reader, origin_size);
    if (!reader_finished(reader))
        return error_set(err, "the weights file is malformed near byte %zu of its contents", reader->offset);
    memcpy(weights->origin, origin, origin_size);
    return true;
}

static bool read_sealed(const char *origin, const void *data, size_t size, Weights *weights, Error *err)
{
    Buffer payload = { 0 };
    uint32_t version = 0;
    bool ok = sealed_decode(&WEIGHTS_FILE, origin, data, size, &payload, &version, err);
    Reader reader = reader_of(payload.data, payload.size);
    ok = ok && (read_weights(&reader, version, weights, err) || error_context(err, "%s", origin));
    buffer_free(&payload);
    return ok;
}

Weights *weights_decode(const char *origin, const void *data, size_t size, Error *err)
{
    Weights *weights = weights_create_zero(GAME_RENJU, err);
    bool sealed = sealed_has_magic(&WEIGHTS_FILE, data, size);
    if (weights && (sealed ? read_sealed : weights_text_read)(origin, data, size, weights, err))
        return weights;
    weights_destroy(weights);
    return NULL;
}

Weights *weights_load(const char *path, Error *err)
{
    Buffer file = { 0 };
    bool read = file_read(path, WEIGHTS_FILE.max_size, &file, err);
    Weights *weights = read ? weights_decode(path, file.data, file.size, err) : NULL;
    buffer_free(&file);
    return weights;
}

static Weights *weights_built_in(GameKind game, Error *err)
{
    const char *origin = "the built-in weights";
    if (game == GAME_RENJU)
        return weights_decode(origin, ASSET_BYTES(data_renju_weights), ASSET_SIZE(data_renju_weights), err);
    return weights_decode(origin, ASSET_BYTES(data_freestyle_weights), ASSET_SIZE(data_freestyle_weights),
                          err);
}

Weights *weights_open(const char *name, GameKind game, Error *err)
{
    if (!name || strcmp(name, "default") == 0)
        return weights_built_in(game, err);
    if (strcmp(name, "zero") == 0)
        return weights_create_zero(game, err);
    Weights *weights = weights_load(name, err);
    if (weights && weights->game != game) {
        error_write(err, "%s: these weights are for %s, not %s; choose the game with --game", name,
                    game_kind_name(weights->game), game_kind_name(game));
        weights_destroy(weights);
        return NULL;
    }
    return weights;
}

bool weights_save(const Weights *weights, const char *path, Error *err)
{
    Buffer payload = { 0 };
    const Network *network = weights->network;
    buffer_append_varint(&payload, weights->game);
    buffer_append_varint(&payload, network->layout.size);
    buffer_append_varint(&payload, (uint64_t)SEARCH_PARAM_COUNT);
    for (int i = 0; i < SEARCH_PARAM_COUNT; i++) {
        buffer_append_string(&payload, SEARCH_PARAM_SPECS[i].name);
        buffer_append_svarint(&payload, search_params_get(&weights->params, &SEARCH_PARAM_SPECS[i]));
    }
    for (int i = 0; i < SECTION_COUNT; i++) {
        int count = section_size(&network->layout.sections[i]);
        if (count > 0)
            buffer_append_varint(&payload, (uint64_t)count);
        for (int k = 0; k < count; k++)
            buffer_append_svarint(&payload, network->sections[i][k]);
    }
    buffer_append_string(&payload, weights->origin);
    bool saved = sealed_write(&WEIGHTS_FILE, path, &payload, err);
    buffer_free(&payload);
    return saved;
}

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "weights_id() hashes numbers as they lie in memory");

uint64_t weights_id(const Weights *weights)
{
    SearchParams initial = search_params_initial();
    size_t first_added = offsetof(SearchParams, counter_bonus);
    bool sets_added = memcmp((const char *)&weights->params + first_added,
                             (const char *)&initial + first_added, sizeof initial - first_added) != 0;
    /* A file from before those parameters existed keeps the id that its runs and books have recorded. */
    uint64_t id = hash_bytes(&weights->params, sets_added ? sizeof initial : first_added, weights->game);
    for (int i = 0; i < SECTION_COUNT; i++) {
        size_t count = (size_t)section_size(&weights->network->layout.sections[i]);
        id = count ? hash_bytes(weights->network->sections[i], count * sizeof(int16_t), id) : id;
    }
    return id;
}

#include "selfplay/jobs/job_codec.h"

#include <limits.h>
#include <string.h>

enum { METHOD_QUIET = SOLVE_VCT + 1 };

static void encode_game(const GameJob *game, Buffer *out)
{
    wire_put_int(out, game->players[BLACK]);
    wire_put_int(out, game->players[WHITE]);
    game_style_encode(&game->style, out);
    if (game->style.alternatives != 0)
        wire_put_int(out, game->style.alternatives);
}

static void encode_search(const SearchJob *search, Buffer *out)
{
    wire_put_int(out, search->player);
    buffer_append_varint(out, search->nodes);
    wire_put_int(out, search->lines);
    wire_put_int(out, search->distinct);
    wire_put_int(out, search->restricted);
    if (search->restricted)
        wire_put_cell_set(out, search->permitted);
}

void job_encode(const Job *job, Buffer *out)
{
    wire_put_int(out, (int)job->kind + (job_records_alternatives(job) ? WIRE_WITH_ALTERNATIVES : 0));
    buffer_append_varint(out, job->tag);
    buffer_append_varint(out, job->seed);
    wire_put_cells(out, job->start.cells, job->start.count);
    if (job->kind == JOB_GAME) {
        encode_game(&job->game, out);
    } else if (job->kind == JOB_SEARCH) {
        encode_search(&job->search, out);
    } else if (job->kind == JOB_DEFENCES) {
        wire_put_defences(out, job->defences.defences);
        buffer_append_varint(out, job->defences.nodes);
    } else {
        wire_put_int(out, job->proof.quiet ? METHOD_QUIET : (int)job->proof.method);
        wire_put_int(out, job->proof.loss);
        buffer_append_varint(out, job->proof.nodes);
    }
}

static int decode_player_index(Reader *in, int player_count)
{
    int index = wire_get_int(in, INT_MAX);
    in->failed |= index >= player_count;
    return index;
}

static void decode_game(Reader *in, int player_count, GameJob *game)
{
    game->players[BLACK] = decode_player_index(in, player_count);
    game->players[WHITE] = decode_player_index(in, player_count);
    game_style_decode(in, &game->style);
}

static void decode_search(Reader *in, int player_count, SearchJob *search)
{
    search->player = decode_player_index(in, player_count);
    search->nodes = reader_varint_max(in, PLAYER_NODES_MAX);
    search->lines = wire_get_int(in, SEARCH_MAX_LINES);
    search->distinct = wire_get_int(in, 1);
    search->restricted = wire_get_int(in, 1);
    if (search->restricted)
        search->permitted = wire_get_cell_set(in);
}

void job_decode(Reader *in, int player_count, Job *job)
{
    bool with_alternatives;
    *job = (Job){ .kind = (JobKind)wire_get_marked_int(in, JOB_KINDS - 1, &with_alternatives) };
    job->tag = reader_varint(in);
    job->seed = reader_varint(in);
    job->start.count = wire_get_cells(in, job->start.cells, MAX_PLIES);
    if (job->kind == JOB_GAME) {
        decode_game(in, player_count, &job->game);
        job->game.style.alternatives = with_alternatives ? wire_get_int(in, SCORE_ESTIMATE_MAX) : 0;
    } else if (job->kind == JOB_SEARCH) {
        job->search = (SearchJob){ 0 };
        decode_search(in, player_count, &job->search);
    } else if (job->kind == JOB_DEFENCES) {
        job->defences.defences = wire_get_defences(in);
        job->defences.nodes = reader_varint_max(in, PLAYER_NODES_MAX);
    } else {
        int method = wire_get_int(in, player_count > 0 ? METHOD_QUIET : SOLVE_VCT);
        job->proof.quiet = method == METHOD_QUIET;
        job->proof.method = job->proof.quiet ? SOLVE_VCT : (SolveMethod)method;
        job->proof.loss = wire_get_int(in, 1);
        job->proof.nodes = reader_varint_max(in, PLAYER_NODES_MAX);
    }
}

static void encode_outside(const OutsideSettings *outside, Buffer *out)
{
    buffer_append_string(out, outside->path);
    wire_put_int(out, outside->timeout_ms);
    wire_put_int(out, outside->scale);
    wire_put_int(out, outside->option_count);
    for (int i = 0; i < outside->option_count; i++) {
        buffer_append_string(out, outside->options[i].name);
        buffer_append_string(out, outside->options[i].value);
    }
}

/* Among the parameters, this name says that a time control and a book follow the rest. */
static const char EXTRAS[] = "+extras";

static void encode_extras(const Player *player, Buffer *out)
{
    wire_put_int(out, player->clock_ms);
    wire_put_int(out, player->increment_ms);
    buffer_append_string(out, player->book);
    buffer_append_u64(out, player->book_id);
}

static void decode_extras(Reader *in, Player *player)
{
    player->clock_ms = wire_get_int(in, PLAYER_CLOCK_MS_MAX);
    player->increment_ms = wire_get_int(in, PLAYER_CLOCK_MS_MAX);
    wire_get_text(in, player->book, sizeof player->book);
    player->book_id = reader_u64(in);
}

void player_encode(const Player *player, Buffer *out)
{
    buffer_append_u64(out, player->weights_id);
    buffer_append_varint(out, player->nodes);
    wire_put_int(out, player->depth);
    wire_put_int(out, player->milliseconds);
    buffer_append_varint(out, player->table_bytes);
    bool has_extras = player->clock_ms > 0 || player->book[0];
    wire_put_int(out, SEARCH_PARAM_COUNT + has_extras);
    if (has_extras) {
        buffer_append_string(out, EXTRAS);
        buffer_append_svarint(out, 0);
    }
    for (int i = 0; i < SEARCH_PARAM_COUNT; i++) {
        buffer_append_string(out, SEARCH_PARAM_SPECS[i].name);
        buffer_append_svarint(out, search_params_get(&player->params, &SEARCH_PARAM_SPECS[i]));
    }
    encode_outside(&player->outside, out);
    if (has_extras)
        encode_extras(player, out);
}

/* Returns whether extras follow. */
static bool decode_params(Reader *in, SearchParams *params)
{
    bool has_extras = false;
    *params = search_params_initial();
    for (size_t left = reader_count(in, 2); left > 0 && !in->failed; left--) {
        char name[128];
        wire_get_text(in, name, sizeof name);
        int64_t value = reader_svarint(in);
        in->failed |= value < INT_MIN || value > INT_MAX;
        const ParamSpec *spec = search_param_find(name);
        if (spec && !in->failed)
            search_params_set(params, spec, (int)value);
        has_extras |= !in->failed && strcmp(name, EXTRAS) == 0;
    }
    return has_extras;
}

static void decode_outside(Reader *in, OutsideSettings *outside)
{
    wire_get_text(in, outside->path, sizeof outside->path);
    outside->timeout_ms = wire_get_int(in, INT_MAX);
    outside->scale = wire_get_int(in, INT_MAX);
    outside->option_count = wire_get_int(in, OUTSIDE_MAX_OPTIONS);
    for (int i = 0; i < outside->option_count; i++) {
        wire_get_text(in, outside->options[i].name, sizeof outside->options[i].name);
        wire_get_text(in, outside->options[i].value, sizeof outside->options[i].value);
    }
}

void player_decode(Reader *in, Player *player)
{
    *player = (Player){ .weights_id = reader_u64(in) };
    player->nodes = reader_varint_max(in, PLAYER_NODES_MAX);
    player->depth = wire_get_int(in, PLAYER_DEPTH_MAX);
    player->milliseconds = wire_get_int(in, INT_MAX);
    player->table_bytes = (size_t)reader_varint_max(in, (uint64_t)PLAYER_HASH_MIB_MAX << 20);
    bool has_extras = decode_params(in, &player->params);
    decode_outside(in, &player->outside);
    if (has_extras)
        decode_extras(in, player);
    in->failed |= !player_has_limit(player);
}

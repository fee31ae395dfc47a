#include "eval-tuning/fit/samples.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/hash.h"
#include "base/temporary.h"

enum { DEFAULT_MEMORY = 1 << 30, BLOCK_MOVES_MAX = 1 << 27, ONE_VALIDATED_IN = 25, BYTES_A_MOVE = 64 };

/* A stored game is this, its cells, its scores, and then any alternatives: their count and the concession for
 * each move, and a cell and a score for each. */
typedef struct {
    uint16_t size, count, start_count;
    uint8_t outcome, has_alternatives;
} GameHeader;

typedef struct {
    off_t offset;
    size_t size;
} SpilledBlock;

typedef struct {
    SampleBlock open;
    ARRAY(SpilledBlock) spilled;
    uint64_t games;
} Pile;

struct Samples {
    GameKind game;
    size_t block_moves;
    uint64_t digest;
    FILE *spill;
    Pile piles[2]; /* by SampleUse */
};

Samples *samples_create(GameKind game, size_t memory_bytes, Error *err)
{
    Samples *samples = calloc(1, sizeof *samples);
    if (!samples) {
        error_write(err, "out of memory");
        return NULL;
    }
    size_t block_moves = (memory_bytes ? memory_bytes : DEFAULT_MEMORY) / BYTES_A_MOVE;
    samples->game = game;
    samples->block_moves = block_moves < BLOCK_MOVES_MAX ? block_moves : BLOCK_MOVES_MAX;
    return samples;
}

void sample_block_free(SampleBlock *block)
{
    buffer_free(&block->bytes);
    ARRAY_FREE(&block->starts);
}

void samples_destroy(Samples *samples)
{
    if (!samples)
        return;
    for (size_t use = 0; use < COUNT_OF(samples->piles); use++) {
        sample_block_free(&samples->piles[use].open);
        ARRAY_FREE(&samples->piles[use].spilled);
    }
    if (samples->spill)
        (void)fclose(samples->spill);
    free(samples);
}

static bool spill_block(Samples *samples, Pile *pile, Error *err)
{
    if (!samples->spill)
        samples->spill = temporary_file_open(err);
    if (!samples->spill)
        return false;
    SpilledBlock block = { ftello(samples->spill), pile->open.bytes.size };
    if (fwrite(pile->open.bytes.data, 1, block.size, samples->spill) != block.size ||
        fflush(samples->spill) != 0)
        return error_errno(err, "cannot write the temporary file of games that do not fit in memory");
    buffer_clear(&pile->open.bytes);
    pile->open.starts.count = pile->open.moves = 0;
    samples->digest++;
    return ARRAY_PUSH(&pile->spilled, block) || error_out_of_memory(err);
}

static void put_alternatives(Buffer *out, const GameRecord *game)
{
    for (int ply = game->start_count; ply < game->moves.count; ply++) {
        const Alternatives *others = &game->alternatives[ply];
        buffer_append_u8(out, others->count);
        buffer_append(out, &others->concession, sizeof others->concession);
        buffer_append(out, others->cells, others->count);
        buffer_append(out, others->scores, others->count * sizeof others->scores[0]);
    }
}

static void get_alternatives(const uint8_t *bytes, GameRecord *game)
{
    for (int ply = game->start_count; ply < game->moves.count; ply++) {
        Alternatives *others = &game->alternatives[ply];
        others->count = *bytes++;
        memcpy(&others->concession, bytes, sizeof others->concession);
        bytes += sizeof others->concession;
        memcpy(others->cells, bytes, others->count);
        memcpy(others->scores, bytes + others->count, others->count * sizeof others->scores[0]);
        bytes += others->count * (1 + sizeof others->scores[0]);
    }
}

bool samples_add_game(Samples *samples, const GameRecord *game, Error *err)
{
    if (game->outcome == OUTCOME_UNFINISHED || game->moves.count <= game->start_count)
        return true;
    size_t count = (size_t)game->moves.count;
    bool held_out = hash_bytes(game->moves.cells, count, 0) % ONE_VALIDATED_IN == 0;
    Pile *pile = &samples->piles[held_out ? SAMPLES_VALIDATION : SAMPLES_TRAINING];
    if (pile->open.moves > samples->block_moves && !spill_block(samples, pile, err))
        return false;
    if (!ARRAY_PUSH(&pile->open.starts, (uint32_t)pile->open.bytes.size))
        return error_out_of_memory(err);

    Buffer *out = &pile->open.bytes;
    size_t start = out->size;
    GameHeader header = { 0, (uint16_t)count, (uint16_t)game->start_count, (uint8_t)game->outcome,
                          game->has_alternatives };
    buffer_append(out, &header, sizeof header);
    buffer_append(out, game->moves.cells, count);
    buffer_append(out, game->scores, count * sizeof game->scores[0]);
    if (game->has_alternatives)
        put_alternatives(out, game);
    if (!buffer_check(out, err))
        return false;
    header.size = (uint16_t)(out->size - start);
    memcpy(out->data + start, &header, sizeof header);
    samples->digest = hash_bytes(out->data + start, header.size, samples->digest);
    pile->open.moves += count;
    pile->games++;
    return true;
}

static bool add_line(void *context, const SourceLine *line, Error *err)
{
    Samples *samples = context;
    if (line->game != samples->game)
        return error_set(err,
                         "%s: these are %s games, and the weights are for %s; choose the game with --game",
                         line->path, game_kind_name(line->game), game_kind_name(samples->game));
    GameRecord game = { .moves = *line->moves, .start_count = line->opening_plies, .outcome = line->outcome };
    bool scored = line->scores && line->format == SOURCE_SELFPLAY;
    for (int i = 0; i < game.moves.count; i++)
        game.scores[i] = (int16_t)(scored ? line->scores[i] : SCORE_NONE);
    game.has_alternatives = scored && line->alternatives;
    if (game.has_alternatives)
        memcpy(game.alternatives, line->alternatives, (size_t)game.moves.count * sizeof(Alternatives));
    return samples_add_game(samples, &game, err);
}

SourceVisitor samples_visitor(Samples *samples)
{
    return (SourceVisitor){ .context = samples, .line = add_line };
}

bool samples_add_source(Samples *samples, const char *path, const SourceOptions *options, Error *err)
{
    SourceOptions of_this_game = options ? *options : (SourceOptions){ 0 };
    of_this_game.game = samples->game;
    SourceVisitor visitor = samples_visitor(samples);
    return source_read(path, &of_this_game, &visitor, NULL, err);
}

GameKind samples_game_kind(const Samples *samples)
{
    return samples->game;
}

uint64_t samples_game_count(const Samples *samples, SampleUse use)
{
    return samples->piles[use].games;
}

uint64_t samples_digest(const Samples *samples)
{
    return samples->digest;
}

size_t samples_block_count(const Samples *samples, SampleUse use)
{
    return samples->piles[use].spilled.count + 1;
}

static bool load_block(const Samples *samples, SpilledBlock spilled, SampleBlock *block, Error *err)
{
    buffer_clear(&block->bytes);
    block->starts.count = block->moves = 0;
    uint8_t *bytes = buffer_extend(&block->bytes, spilled.size);
    if (!bytes)
        return error_out_of_memory(err);
    if (pread(fileno(samples->spill), bytes, spilled.size, spilled.offset) != (ssize_t)spilled.size)
        return error_errno(err, "cannot read back the temporary file of games");
    for (size_t at = 0; at < spilled.size;) {
        if (!ARRAY_PUSH(&block->starts, (uint32_t)at))
            return error_out_of_memory(err);
        GameHeader header;
        memcpy(&header, bytes + at, sizeof header);
        at += header.size;
        block->moves += header.count;
    }
    return true;
}

const SampleBlock *samples_block(const Samples *samples, SampleUse use, size_t index, SampleBlock *scratch,
                                 Error *err)
{
    const Pile *pile = &samples->piles[use];
    if (index == pile->spilled.count)
        return &pile->open;
    return load_block(samples, pile->spilled.items[index], scratch, err) ? scratch : NULL;
}

uint32_t sample_block_game(const SampleBlock *block, size_t index, GameRecord *game)
{
    const uint8_t *bytes = block->bytes.data + block->starts.items[index];
    GameHeader header;
    memcpy(&header, bytes, sizeof header);
    game->moves.count = header.count;
    game->start_count = header.start_count;
    game->outcome = (Outcome)header.outcome;
    memcpy(game->moves.cells, bytes + sizeof header, header.count);
    memcpy(game->scores, bytes + sizeof header + header.count, header.count * sizeof game->scores[0]);
    game->has_alternatives = header.has_alternatives;
    if (header.has_alternatives)
        get_alternatives(bytes + sizeof header + header.count * (1 + sizeof game->scores[0]), game);
    return block->starts.items[index] + (uint32_t)sizeof header;
}

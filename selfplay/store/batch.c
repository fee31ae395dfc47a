#include "selfplay/store/batch.h"

#include <string.h>

#include "base/frame.h"
#include "selfplay/jobs/wire.h"

enum { FULL_BYTES = 128 << 10, COLUMN_MAX_BYTES = 1 << 20, LEVEL = 5 };

/* Each cell is stored as its step from the move played, and each score as its shortfall from the best. */
static void put_alternatives(Buffer *out, const GameRecord *game)
{
    for (int i = game->start_count; i < game->moves.count; i++) {
        const Alternatives *others = &game->alternatives[i];
        wire_put_int(out, others->count + others->concession * (ALTERNATIVES_MAX + 1));
        for (int k = 0; k < others->count; k++) {
            buffer_append_u8(out, (uint8_t)(others->cells[k] - game->moves.cells[i]));
            wire_put_int(out, game->scores[i] - others->scores[k]);
        }
    }
}

static void get_alternatives(Reader *in, GameRecord *game)
{
    memset(game->alternatives, 0, (size_t)game->moves.count * sizeof(Alternatives));
    for (int i = game->start_count; i < game->moves.count; i++) {
        Alternatives *others = &game->alternatives[i];
        int code = wire_get_int(in, INT16_MAX * (ALTERNATIVES_MAX + 1));
        others->count = (uint8_t)(code % (ALTERNATIVES_MAX + 1));
        others->concession = (int16_t)(code / (ALTERNATIVES_MAX + 1));
        for (int k = 0; k < others->count; k++) {
            others->cells[k] = (Cell)(game->moves.cells[i] + reader_u8(in));
            int score = game->scores[i] - wire_get_int(in, SCORE_ESTIMATE_MAX);
            others->scores[k] = (int16_t)score;
            in->failed |= !cell_on_board(others->cells[k]) || score < -SCORE_WIN;
        }
    }
}

/* A game's move is stored as its step from the move before, and its score as the change from the same
 * side's last, with 0 kept for SCORE_NONE. */
static void put_game(BatchWriter *writer, const GameRecord *game)
{
    Buffer *facts = &writer->columns[COLUMN_FACTS];
    wire_put_cells(facts, game->moves.cells, game->start_count);
    wire_put_int(facts, (int)game->outcome);
    wire_put_int(facts, (int)game->end + (game->has_alternatives ? WIRE_WITH_ALTERNATIVES : 0));
    wire_put_int(facts, game->moves.count - game->start_count);
    int last_scores[2] = { 0, 0 };
    for (int i = game->start_count; i < game->moves.count; i++) {
        Cell before = i > 0 ? game->moves.cells[i - 1] : (Cell)CELL_CENTRE;
        buffer_append_u8(&writer->columns[COLUMN_MOVES], (uint8_t)(game->moves.cells[i] - before));
        int code = 0;
        if (game->scores[i] != SCORE_NONE) {
            int change = game->scores[i] - last_scores[i & 1];
            code = change >= 0 ? 2 * change + 1 : -2 * change;
            last_scores[i & 1] = game->scores[i];
        }
        wire_put_int(&writer->columns[COLUMN_SCORES], code);
    }
    if (game->has_alternatives)
        put_alternatives(&writer->columns[COLUMN_ALTERNATIVES], game);
    writer->has_alternatives |= game->has_alternatives;
}

static void get_played_moves(BatchReader *reader, GameRecord *game)
{
    Reader *moves = &reader->columns[COLUMN_MOVES];
    Reader *scores = &reader->columns[COLUMN_SCORES];
    int last_scores[2] = { 0, 0 };
    for (int i = game->start_count; i < game->moves.count; i++) {
        Cell before = i > 0 ? game->moves.cells[i - 1] : (Cell)CELL_CENTRE;
        game->moves.cells[i] = (Cell)(before + reader_u8(moves));
        moves->failed |= !wire_is_move(game->moves.cells[i]);
        int code = wire_get_int(scores, 4 * INT16_MAX + 1);
        last_scores[i & 1] += (code & 1) ? code / 2 : -code / 2;
        scores->failed |= last_scores[i & 1] < -INT16_MAX || last_scores[i & 1] > INT16_MAX;
        game->scores[i] = (int16_t)(code ? last_scores[i & 1] : SCORE_NONE);
    }
}

static void get_game(BatchReader *reader, GameRecord *game)
{
    Reader *facts = &reader->columns[COLUMN_FACTS];
    game->start_count = wire_get_cells(facts, game->moves.cells, MAX_PLIES);
    game->outcome = (Outcome)wire_get_int(facts, OUTCOME_DRAW);
    game->end = (GameEnd)wire_get_marked_int(facts, GAME_ENDS - 1, &game->has_alternatives);
    game->moves.count = game->start_count + wire_get_int(facts, MAX_PLIES - game->start_count);
    for (int i = 0; i < game->start_count; i++)
        game->scores[i] = SCORE_NONE;
    get_played_moves(reader, game);
    if (game->has_alternatives)
        get_alternatives(&reader->columns[COLUMN_ALTERNATIVES], game);
}

static void put_search(Buffer *out, const SearchRecord *search)
{
    wire_put_cells(out, search->position.cells, search->position.count);
    wire_put_int(out, search->lines);
    wire_put_int(out, search->distinct);
    wire_put_int(out, search->restricted);
    if (search->restricted)
        wire_put_cell_set(out, search->permitted);
    wire_put_int(out, search->found.depth);
    buffer_append_varint(out, search->found.nodes);
    wire_put_int(out, search->found.line_count);
    for (int i = 0; i < search->found.line_count; i++) {
        const SearchLine *line = &search->found.lines[i];
        buffer_append_u16(out, (uint16_t)line->score);
        wire_put_cells(out, line->moves, line->length);
    }
}

static void get_search(Reader *in, SearchRecord *search)
{
    search->position.count = wire_get_cells(in, search->position.cells, MAX_PLIES);
    search->lines = wire_get_int(in, SEARCH_MAX_LINES);
    search->distinct = wire_get_int(in, 1);
    search->restricted = wire_get_int(in, 1);
    search->permitted = search->restricted ? wire_get_cell_set(in) : (CellSet){ 0 };
    search->found.depth = wire_get_int(in, INT32_MAX);
    search->found.nodes = reader_varint(in);
    search->found.line_count = wire_get_int(in, SEARCH_MAX_LINES);
    in->failed |= search->lines == 0;
    for (int i = 0; i < search->found.line_count; i++) {
        SearchLine *line = &search->found.lines[i];
        line->score = (int16_t)reader_u16(in);
        line->length = wire_get_cells(in, line->moves, SEARCH_MAX_LINE_LENGTH);
        in->failed |= line->length == 0;
    }
}

static void put_proof(Buffer *out, const ProofRecord *proof)
{
    wire_put_cells(out, proof->position.cells, proof->position.count);
    wire_put_int(out, (int)proof->method);
    wire_put_int(out, proof->loss);
    wire_put_int(out, (int)proof->solution.verdict);
    buffer_append_varint(out, proof->solution.nodes);
    wire_put_cells(out, proof->solution.line.cells, proof->solution.line.count);
}

static void get_proof(Reader *in, ProofRecord *proof)
{
    proof->position.count = wire_get_cells(in, proof->position.cells, MAX_PLIES);
    proof->method = (SolveMethod)wire_get_int(in, SOLVE_VCT);
    proof->loss = wire_get_int(in, 1);
    proof->solution.verdict = (Verdict)wire_get_int(in, VERDICT_WIN);
    proof->solution.nodes = reader_varint(in);
    proof->solution.line.count = wire_get_cells(in, proof->solution.line.cells, MAX_PLIES);
}

static void put_defences(Buffer *out, const DefencesRecord *record)
{
    wire_put_cells(out, record->position.cells, record->position.count);
    wire_put_defences(out, record->unrefuted);
    buffer_append_varint(out, record->nodes);
}

static void get_defences(Reader *in, DefencesRecord *record)
{
    record->position.count = wire_get_cells(in, record->position.cells, MAX_PLIES);
    record->unrefuted = wire_get_defences(in);
    record->nodes = reader_varint(in);
}

/* What repeats from one result to the next comes together, so that zstd finds it in one match. */
static void put_facts(Buffer *out, const JobResult *result)
{
    wire_put_int(out, (int)result->kind);
    wire_put_int(out, (int)result->flags);
    wire_put_int(out, (int)result->fault);
    for (int side = 0; side < 2; side++) {
        buffer_append_u64(out, result->sides[side].player_id);
        wire_put_int(out, result->sides[side].outside);
        buffer_append_varint(out, result->sides[side].node_limit);
    }
}

static void get_facts(Reader *in, JobResult *result)
{
    result->kind = (JobKind)wire_get_int(in, JOB_KINDS - 1);
    result->flags = (unsigned)wire_get_int(in, UINT8_MAX);
    result->fault = (OutsideStatus)wire_get_int(in, OUTSIDE_REFUSED);
    for (int side = 0; side < 2; side++) {
        result->sides[side].player_id = reader_u64(in);
        result->sides[side].outside = wire_get_int(in, 1);
        result->sides[side].node_limit = reader_varint(in);
    }
}

void batch_writer_add(BatchWriter *writer, const JobResult *result)
{
    Buffer *facts = &writer->columns[COLUMN_FACTS];
    if (writer->count++ == 0)
        writer->first_job = result->job;
    else
        buffer_append_varint(facts, result->job - writer->last_job - 1);
    buffer_append_svarint(facts, (int64_t)(result->tag - writer->last_tag));
    writer->last_job = result->job;
    writer->last_tag = result->tag;
    put_facts(facts, result);
    if (result->kind == JOB_GAME)
        put_game(writer, &result->game);
    else if (result->kind == JOB_SEARCH)
        put_search(facts, &result->search);
    else if (result->kind == JOB_DEFENCES)
        put_defences(facts, &result->defences);
    else
        put_proof(facts, &result->proof);
    for (int side = 0; side < 2; side++)
        buffer_append_varint(facts, result->sides[side].cpu_microseconds);
}

bool batch_writer_is_full(const BatchWriter *writer)
{
    const Buffer *columns = writer->columns;
    return columns[COLUMN_FACTS].size + columns[COLUMN_SCORES].size + columns[COLUMN_ALTERNATIVES].size >=
           FULL_BYTES;
}

static int column_count(BlockHeader header)
{
    return header.has_alternatives ? COLUMNS : COLUMN_ALTERNATIVES;
}

bool batch_writer_flush(BatchWriter *writer, BlockHeader header, Buffer *out, Error *err)
{
    if (writer->count == 0)
        return true;
    Buffer payload = { 0 };
    bool ok = true;
    header.has_alternatives = writer->has_alternatives;
    for (int i = 0; i < column_count(header); i++) {
        Buffer *column = &writer->columns[i];
        ok = ok && buffer_check(column, err) &&
             frame_compress(&payload, buffer_text(column), column->size, LEVEL, err);
        buffer_clear(column);
    }
    header.kind = BLOCK_RESULTS;
    header.first_job = writer->first_job;
    header.last_job = writer->last_job;
    if (ok)
        block_append(out, header, &payload);
    buffer_free(&payload);
    writer->count = 0;
    writer->has_alternatives = false;
    writer->last_tag = 0;
    return ok && buffer_check(out, err);
}

void batch_writer_free(BatchWriter *writer)
{
    for (int i = 0; i < COLUMNS; i++)
        buffer_free(&writer->columns[i]);
}

bool batch_reader_open(BatchReader *reader, BlockHeader header, const Buffer *payload)
{
    *reader = (BatchReader){ .header = header, .next_job = header.first_job };
    size_t starts[COLUMNS + 1] = { 0 };
    size_t offset = 0;
    for (int i = 0; i < COLUMNS; i++) {
        size_t used = 0;
        if (i < column_count(header) &&
            frame_decompress(&reader->bytes, buffer_text(payload) + offset, payload->size - offset,
                             COLUMN_MAX_BYTES, &used, NULL) != FRAME_OK)
            return false;
        offset += used;
        starts[i + 1] = reader->bytes.size;
    }
    for (int i = 0; i < COLUMNS; i++)
        reader->columns[i] = reader_of(buffer_text(&reader->bytes) + starts[i], starts[i + 1] - starts[i]);
    return offset == payload->size;
}

bool batch_reader_next(BatchReader *reader, JobResult *result)
{
    Reader *facts = &reader->columns[COLUMN_FACTS];
    result->job = reader->next_job;
    result->round = reader->header.round;
    reader->last_tag += (uint64_t)reader_svarint(facts);
    result->tag = reader->last_tag;
    get_facts(facts, result);
    if (result->kind == JOB_GAME)
        get_game(reader, &result->game);
    else if (result->kind == JOB_SEARCH)
        get_search(facts, &result->search);
    else if (result->kind == JOB_DEFENCES)
        get_defences(facts, &result->defences);
    else
        get_proof(facts, &result->proof);
    for (int side = 0; side < 2; side++)
        result->sides[side].cpu_microseconds = reader_varint_max(facts, INT64_MAX);

    reader->finished = result->job == reader->header.last_job;
    if (!reader->finished)
        reader->next_job += 1 + reader_varint_max(facts, reader->header.last_job - result->job - 1);
    for (int i = 0; i < COLUMNS; i++)
        if (reader->finished ? !reader_finished(&reader->columns[i]) : reader->columns[i].failed)
            return false;
    return true;
}

void batch_reader_free(BatchReader *reader)
{
    buffer_free(&reader->bytes);
}

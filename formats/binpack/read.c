#include "base/reader.h"
#include "formats/binpack/binpack.h"
#include "formats/binpack/layout.h"
#include "formats/common/points.h"

enum { SMALLEST_BOARD = 5, LARGEST_BOARD = 22 };

typedef struct {
    int size, rule, result, plies, opening, records;
} Header;

typedef struct {
    MoveList moves;
    int16_t scores[MAX_PLIES];
} Game;

static bool read_header(Reader *reader, Header *header)
{
    uint32_t first = reader_u32(reader);
    *header = (Header){
        .size = (int)(first & 31),
        .rule = (int)(first >> BINPACK_RULE_SHIFT & 7),
        .result = (int)(first >> BINPACK_RESULT_SHIFT & 15),
        .plies = (int)(first >> BINPACK_PLIES_SHIFT & 1023),
        .opening = (int)(first >> BINPACK_OPENING_SHIFT),
        .records = (int)(reader_u32(reader) >> BINPACK_RECORDS_SHIFT),
    };
    bool known_rule = header->rule <= BINPACK_STANDARD || header->rule == BINPACK_RENJU;
    return !reader->failed && known_rule && header->result <= BINPACK_WIN && header->size >= SMALLEST_BOARD &&
           header->size <= LARGEST_BOARD && header->opening <= header->plies &&
           header->plies <= header->size * header->size && header->plies - header->opening <= header->records;
}

static size_t game_bytes(const Header *header)
{
    return BINPACK_HEADER_BYTES + (size_t)header->opening * BINPACK_POINT_BYTES +
           (size_t)header->records * BINPACK_RECORD_BYTES;
}

static bool add_move(Game *game, unsigned point, bool pass, int score)
{
    if (game->moves.count == MAX_PLIES)
        return false;
    Cell cell = cell_from_top((int)(point / BINPACK_COLUMN_STRIDE), (int)(point % BINPACK_COLUMN_STRIDE));
    game->scores[game->moves.count] = (int16_t)score;
    game->moves.cells[game->moves.count++] = pass ? (Cell)CELL_PASS : cell;
    return true;
}

/* Fails if the records do not add up to the header's number of stones. */
static bool read_moves(Reader *reader, const Header *header, Game *game)
{
    game->moves.count = 0;
    for (int i = 0; i < header->opening; i++)
        if (!add_move(game, reader_u16(reader), false, SCORE_NONE))
            return false;

    int passes = 0;
    bool inside_ply = false;
    for (int i = 0; i < header->records && !reader->failed; i++) {
        unsigned word = reader_u16(reader);
        int score = score_rescale((int16_t)reader_u16(reader), RAPFI_SCORE_SCALE, SCORE_SCALE);
        bool played = word & BINPACK_FIRST;
        if (played == inside_ply || (word & BINPACK_RESERVED))
            return false;
        inside_ply = !(word & BINPACK_LAST);
        passes += played && (word & BINPACK_PASS);
        if (played && !add_move(game, word >> BINPACK_POINT_SHIFT, word & BINPACK_PASS,
                                (word & BINPACK_NO_SCORE) ? SCORE_NONE : score))
            return false;
    }
    return !reader->failed && game->moves.count - passes == header->plies;
}

bool looks_like_binpack(Bytes head)
{
    Reader reader = reader_of(head.data, head.size);
    Header header;
    Game game;
    /* No text starts with the byte that holds a size of 15 and the rule for Renju or freestyle. */
    return read_header(&reader, &header) && ((header.size == BOARD_SIZE && header.rule != BINPACK_STANDARD) ||
                                             read_moves(&reader, &header, &game));
}

static Outcome outcome_of(const Header *header)
{
    if (header->result == BINPACK_DRAW)
        return OUTCOME_DRAW;
    return (header->result == BINPACK_WIN) == (header->opening % 2 == 0) ? OUTCOME_BLACK_WINS
                                                                         : OUTCOME_WHITE_WINS;
}

static bool read_game(Sink *sink, const Header *header, Bytes bytes, Error *err)
{
    Error cause;
    if (!board_size_check(header->size, header->size, &cause))
        return sink_bad(sink, cause.message, err);
    if (header->rule == BINPACK_STANDARD)
        return sink_bad(sink, "it is standard gomoku, and neither Renju nor freestyle", err);

    Reader reader = reader_of(bytes.data + BINPACK_HEADER_BYTES, bytes.size - BINPACK_HEADER_BYTES);
    Game game;
    if (!read_moves(&reader, header, &game))
        return sink_bad(sink, "its move records do not agree with its header", err);
    SourceLine line = {
        .game = header->rule == BINPACK_RENJU ? GAME_RENJU : GAME_FREESTYLE,
        .moves = &game.moves,
        .outcome = outcome_of(header),
        .opening_plies = header->opening,
        .scores = game.scores,
    };
    return sink_game(sink, &line, false, err);
}

bool binpack_read(Input *input, Sink *sink, Error *err)
{
    for (sink->place = (Place){ .unit = "game", .number = 1 };; sink->place.number++) {
        Bytes bytes;
        if (!input_peek(input, BINPACK_HEADER_BYTES, &bytes, err))
            return false;
        if (bytes.size == 0)
            return true;
        Reader reader = reader_of(bytes.data, bytes.size);
        Header header;
        if (!read_header(&reader, &header) && !reader.failed)
            return error_set(err, "its header is damaged, so no later game can be found");
        if (!input_peek(input, game_bytes(&header), &bytes, err))
            return false;
        if (bytes.size < game_bytes(&header))
            return sink_bad(sink, "the file ends inside it", err);
        if (!read_game(sink, &header, bytes, err))
            return false;
        input_skip(input, bytes.size);
    }
}

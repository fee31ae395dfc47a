#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/machine.h"
#include "base/parse.h"
#include "base/text.h"
#include "engine/notation/diagram.h"
#include "engine/notation/moves.h"
#include "engine/notation/replay.h"
#include "engine/opening_rules/sequence.h"
#include "engine/protocol/session.h"
#include "eval-tuning/match/match.h"
#include "selfplay/jobs/job_set.h"
#include "selfplay/outside/printout.h"
#include "selfplay/sources/starts.h"
#include "tests/fuzz/targets.h"

void fuzz_moves(const Buffer *input)
{
    const char *text = buffer_text(input);
    Error err;
    Board board;
    if (puzzle_parse(text, GAME_RENJU, &board, NULL, &err)) {
        diagram_draw(&board, NULL);
        MoveList again;
        if (!moves_parse(moves_text(board.moves.cells, board.moves.count).text, &again, &err) ||
            again.count != board.moves.count ||
            memcmp(again.cells, board.moves.cells, (size_t)again.count) != 0)
            abort();
    }
    Starts starts;
    if (strcmp(text, "-") != 0 && !path_exists(text) && starts_load(text, GAME_RENJU, NULL, &starts, &err))
        starts_free(&starts);
}

static void read_setting(const char *text)
{
    Error err;
    parse_duration(text, &(double){ 0 }, &err);
    parse_real(text, -1e9, 1e9, &(double){ 0 }, &err);
    parse_i64(text, INT64_MIN, INT64_MAX, &(int64_t){ 0 }, &err);
    parse_u64(text, 0, UINT64_MAX, &(uint64_t){ 0 }, &err);
    shard_parse(text, &(Shard){ 0 }, &err);
    sprt_parse_bounds(text, &(Sprt){ 0 }, &err);

    Player player;
    Weights *weights = NULL;
    /* A player names files, which must be none outside the fuzzer's own folder. */
    if (strchr(text, '=') && !strchr(text, '/') && player_parse(text, GAME_RENJU, 1, &player, &weights, &err))
        weights_destroy(weights);
}

/* One value of an option; or an opening rule, and on a second line an opening played under it. */
void fuzz_settings(const Buffer *input)
{
    char *text = (char *)input->data;
    char *second = strchr(text, '\n');
    if (second)
        *second++ = '\0';
    read_setting(text);

    Error err;
    OpeningRule rule;
    if (opening_rule_parse(text, GAME_RENJU, &rule, &err) && second) {
        OpeningSequence sequence = opening_sequence_start(&rule);
        opening_sequence_read(&sequence, second, GAME_RENJU, &err);
    }
}

static const Weights *weights_for(void *context, GameKind game, Error *err)
{
    Weights **weights = context;
    if (!weights[game])
        weights[game] = weights_create_zero(game, err);
    return weights[game];
}

static void check_reply(void *context, const char *line)
{
    (void)context;
    if (strchr(line, '\n'))
        abort();
}

void fuzz_protocol(const Buffer *input)
{
    Weights *weights[GAME_KINDS] = { 0 };
    const atomic_bool stop = true; /* every search is as short as it can be */
    ProtocolSession *session =
        protocol_session_create((ProtocolHost){ .context = weights, .weights = weights_for },
                                (ProtocolOutput){ .write_line = check_reply, .stop = &stop });
    protocol_session_read_line(session, "INFO hash_size 64", clock_wall());
    Buffer text = *input;
    Lines lines = lines_of(&text);
    for (char *line = lines_next(&lines); line && protocol_session_read_line(session, line, clock_wall());)
        line = lines_next(&lines);
    protocol_session_destroy(session);
    for (int game = 0; game < GAME_KINDS; game++)
        weights_destroy(weights[game]);
}

void fuzz_printout(const Buffer *input)
{
    Printout printout;
    printout_init(&printout, SCORE_SCALE);
    Buffer text = *input;
    Lines lines = lines_of(&text);
    for (char *line = lines_next(&lines); line; line = lines_next(&lines))
        printout_read(&printout, line);
    printout_lines(&printout, SEARCH_MAX_LINES);
}

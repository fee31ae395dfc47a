#include <math.h>
#include <stdio.h>

#include "base/format.h"
#include "cli/options/game.h"
#include "cli/options/weights.h"
#include "cli/output/output.h"
#include "engine/notation/diagram.h"
#include "engine/notation/moves.h"
#include "engine/notation/replay.h"
#include "engine/service/engine.h"

typedef struct {
    const char *moves;
    int lines, depth;
    uint64_t nodes;
    double time;
    bool json;
    const char *weights;
    int game;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_TEXT("MOVES", Arguments, moves), .required = true,
      .help = "a move list such as h8i9j10, or an opening's code or name" },
    { OPTION_INT("--lines", Arguments, lines, 1, SEARCH_MAX_LINES), .preset = "5",
      .help = "best moves to show, counting symmetric ones once" },
    { OPTION_U64("--nodes", Arguments, nodes, 1, 1e15), .preset = "3M",
      .help = "search this many, unless only a depth or a time is given" },
    { OPTION_INT("--depth", Arguments, depth, 1, 100), .help = "stop at this depth" },
    { OPTION_DURATION("--time", Arguments, time), .help = "stop after this long" },
    { OPTION_FLAG("--json", Arguments, json), .help = "print JSON" },
    { OPTION_WEIGHTS(Arguments, weights) },
    { OPTION_GAME(Arguments, game) },
    { 0 },
};

static void write_verdict(Buffer *out, const AnalysedLine *line)
{
    if (line->winner == EMPTY)
        return;
    buffer_printf(out, "  [%s wins, %s%s%s]", colour_name(line->winner),
                  line->proved ? "proved" : "not proved", line->finish == FINISH_NONE ? "" : ": ",
                  finish_name(line->finish));
}

static bool print_text(const Board *board, const Analysis *analysis, Error *err)
{
    DiagramLabels labels = { 0 };
    for (int i = 0; i < analysis->line_count; i++)
        (void)snprintf(labels.text[analysis->lines[i].moves.cells[0]], sizeof labels.text[0], "%u",
                       (unsigned)(i + 1) % 100);
    printf("%s\n%s to move. Depth %d, %s nodes. Values are Black's expected score.\n\n",
           diagram_draw(board, &labels).text, colour_name(board_turn(board)), analysis->depth,
           format_count(analysis->nodes).text);
    Buffer out = { 0 };
    buffer_append_text(&out, analysis->line_count > 0 ? "  \tMove\tValue\tLine\n"
                                                      : "Every empty point is forbidden: Black must pass.\n");
    for (int i = 0; i < analysis->line_count; i++) {
        const AnalysedLine *line = &analysis->lines[i];
        buffer_printf(&out, "%d\t%s\t%.3f\t%s", i + 1, cell_text(line->moves.cells[0]).text, line->value,
                      moves_text_spaced(line->moves.cells, line->moves.count).text);
        write_verdict(&out, line);
        buffer_append_char(&out, '\n');
    }
    return output_table(&out, "rlr", err);
}

static bool print_json(const Board *board, const Analysis *analysis, Error *err)
{
    json_t *moves = json_array();
    for (int i = 0; i < analysis->line_count; i++) {
        const AnalysedLine *line = &analysis->lines[i];
        json_t *move =
            json_pack("{s:s, s:f, s:i, s:s, s:b, s:s?}", "move", cell_text(line->moves.cells[0]).text,
                      "value", line->value, "mover_score", line->score, "line",
                      moves_text(line->moves.cells, line->moves.count).text, "proved", line->proved, "finish",
                      line->finish == FINISH_NONE ? NULL : finish_name(line->finish));
        moves = json_array_with(moves, move);
    }
    json_t *whole =
        json_pack("{s:s, s:i, s:I, s:o}", "to_move", board_turn(board) == BLACK ? "black" : "white", "depth",
                  analysis->depth, "nodes", (json_int_t)analysis->nodes, "moves", moves);
    return output_json(whole, err);
}

static SearchLimits limits_of(const Arguments *arguments, const Invocation *call)
{
    bool by_nodes = invocation_has(call, "--nodes") || (arguments->depth == 0 && arguments->time == 0);
    return (SearchLimits){ .nodes = by_nodes ? arguments->nodes : 0,
                           .depth = arguments->depth,
                           .milliseconds = (int64_t)ceil(fmin(arguments->time, 1e9) * 1000),
                           .lines = arguments->lines,
                           .distinct = true };
}

static bool run(const void *untyped, Invocation *call, Error *err)
{
    const Arguments *arguments = untyped;
    Board board;
    if (!puzzle_parse(arguments->moves, (GameKind)arguments->game, &board, NULL, err) ||
        !replay_check_unfinished(&board, err))
        return false;
    SearchLimits limits = limits_of(arguments, call);
    Weights *weights = weights_open(arguments->weights, board.game, err);
    Engine *engine = engine_create();
    EngineSetup setup = { weights, .table_bytes = search_table_bytes(limits.nodes), .proves = true };
    bool ok = weights && engine_configure(engine, setup, err);
    if (ok) {
        engine_set_position(engine, &board);
        const Analysis *analysis = engine_search(engine, (EngineRequest){ .limits = limits });
        ok = arguments->json ? print_json(&board, analysis, err) : print_text(&board, analysis, err);
    }
    engine_destroy(engine);
    weights_destroy(weights);
    return ok;
}

const Command analyse_command = {
    .name = "analyse",
    .summary = "search a position and show its best moves, values and lines",
    .description = "Where the search sees a forced win, the solver tries to prove it and names the finish.",
    .example = "tengen analyse kagetsu\ntengen analyse \"h8 i9 j10 i8\" --lines 10 --time 5s",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};

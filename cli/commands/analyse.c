#include <glib.h>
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

enum { NODES_PER_MS = 1000 }; /* only to size the table */

typedef struct {
    const char *moves, *move;
    int lines, depth, threads, memory_mib;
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
    { OPTION_TEXT("--move", Arguments, move), .value = "M",
      .help = "also value this move; unless it is among the best, it gets a search of its own, as long" },
    { OPTION_U64("--nodes", Arguments, nodes, 1, 1e15), .preset = "3M",
      .help = "search this many, unless only a depth or a time is given" },
    { OPTION_INT("--depth", Arguments, depth, 1, 100), .help = "stop at this depth" },
    { OPTION_DURATION("--time", Arguments, time), .help = "stop after this long" },
    { OPTION_INT("--threads", Arguments, threads, 1, SEARCH_MAX_THREADS), .value = "T", .preset = "1",
      .help = "search on this many; on more than one, results vary from run to run" },
    { OPTION_INT("--memory", Arguments, memory_mib, 1, 1 << 20), .value = "MIB", .preset = "1024",
      .help = "the most for the hash table, which takes about 32 bytes a node" },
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

static void write_line(Buffer *out, const char *label, const AnalysedLine *line)
{
    buffer_printf(out, "%s\t%s\t%.3f\t%s", label, cell_text(line->moves.cells[0]).text, line->value,
                  moves_text_spaced(line->moves.cells, line->moves.count).text);
    write_verdict(out, line);
    buffer_append_char(out, '\n');
}

static bool print_text(const Board *board, const Analysis *analysis, const AnalysedLine *asked, Error *err)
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
    for (int i = 0; i < analysis->line_count; i++)
        write_line(&out, labels.text[analysis->lines[i].moves.cells[0]], &analysis->lines[i]);
    if (asked)
        write_line(&out, "asked", asked);
    return output_table(&out, "rlr", err);
}

static bool print_json(const Board *board, const Analysis *analysis, const AnalysedLine *asked, Error *err)
{
    json_t *whole = analysis_json(analysis, board_turn(board));
    return output_json(asked ? json_object_with(whole, "asked", analysed_line_json(asked)) : whole, err);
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

static size_t table_bytes(const Arguments *arguments, SearchLimits limits)
{
    uint64_t by_time = (uint64_t)limits.milliseconds * NODES_PER_MS * (uint64_t)arguments->threads;
    uint64_t nodes = MIN(limits.nodes ? limits.nodes : UINT64_MAX, by_time ? by_time : UINT64_MAX);
    return MIN(search_table_bytes(nodes), (size_t)arguments->memory_mib << 20);
}

static bool read_move(const char *text, const Board *board, Cell *move, Error *err)
{
    if (!cell_parse(text, move) || *move == CELL_PASS)
        return error_set(err, "--move takes one point, such as h8, not '%s'", text);
    Legality legality = board_legality(board, *move);
    return legality == MOVE_LEGAL ||
           error_set(err, "--move: cannot play %s: %s", cell_text(*move).text, legality_text(legality));
}

static bool run(const void *untyped, Invocation *call, Error *err)
{
    const Arguments *arguments = untyped;
    Board board;
    if (!puzzle_parse(arguments->moves, (GameKind)arguments->game, &board, NULL, err) ||
        !replay_check_unfinished(&board, err))
        return false;
    Cell move = CELL_NONE;
    if (arguments->move && !read_move(arguments->move, &board, &move, err))
        return false;
    SearchLimits limits = limits_of(arguments, call);
    Weights *weights = weights_open(arguments->weights, board.game, err);
    Engine *engine = engine_create();
    EngineSetup setup = { weights, .table_bytes = table_bytes(arguments, limits),
                          .threads = arguments->threads, .proves = true };
    bool ok = weights && engine_configure(engine, setup, err);
    if (ok) {
        engine_set_position(engine, &board);
        Analysis analysis = *engine_search(engine, (EngineRequest){ .limits = limits });
        AnalysedLine asked = arguments->move ? engine_value_move(engine, limits, move) : (AnalysedLine){ 0 };
        ok = (arguments->json ? print_json : print_text)(&board, &analysis, arguments->move ? &asked : NULL,
                                                         err);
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

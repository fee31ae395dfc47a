#include <inttypes.h>
#include <stdio.h>

#include "base/file.h"
#include "base/machine.h"
#include "cli/args/command.h"
#include "cli/options/game.h"
#include "cli/options/source.h"
#include "cli/output/output.h"
#include "engine/notation/moves.h"
#include "engine/notation/replay.h"
#include "engine/solve/checker.h"
#include "engine/solve/finish.h"
#include "engine/solve/solver.h"
#include "selfplay/sources/starts.h"

typedef struct {
    const char *moves, *file, *proofs;
    bool vcf, vct, loss, check, json;
    uint64_t nodes;
    int memory, game;
    SourceArguments source;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_TEXT("MOVES", Arguments, moves), .help = "one position, in place of --file" },
    { OPTION_PATH("--file", Arguments, file), .value = "FILE",
      .help = "positions, one move list a line; - is standard input" },
    { OPTION_FLAG("--vcf", Arguments, vcf), .help = "attack by fours alone" },
    { OPTION_FLAG("--vct", Arguments, vct), .help = "attack by fours, threes and moves that threaten a VCF" },
    { OPTION_FLAG("--loss", Arguments, loss),
      .help = "the side that just moved attacks, against every reply" },
    { OPTION_U64("--nodes", Arguments, nodes, 1, 1e15), .preset = "20M", .help = "limit for each position" },
    { OPTION_INT("--memory", Arguments, memory, 1, 32768), .value = "MIB", .preset = "512",
      .help = "most memory for the search" },
    { OPTION_FLAG("--check", Arguments, check), .help = "check each proof with the slow referee" },
    { OPTION_PATH("--proofs", Arguments, proofs), .output = OUTPUT_FOLDER, .value = "DIR",
      .help = "save the proof of the Nth position as DIR/N.json" },
    { OPTION_FLAG("--json", Arguments, json), .help = "print a JSON object a line, with nodes and CPU time" },
    { OPTION_GAME(Arguments, game) },
    { OPTION_GROUP(Arguments, source, SOURCE_OPTIONS) },
    { 0 },
};

typedef struct {
    const Arguments *arguments;
    Invocation *call;
    Solver *solver;
    Board *board;
    size_t positions, checked;
    uint64_t defences;
} Session;

static bool keep_proof(Session *session, Error *err)
{
    const Arguments *arguments = session->arguments;
    Proof proof;
    Path path;
    bool ok = solver_build_proof(session->solver, session->board, &proof, err);
    if (ok && arguments->proofs)
        ok = path_format(&path, err, "%s/%zu.json", arguments->proofs, session->positions) &&
             proof_save(&proof, path.text, err);
    if (ok && arguments->check) {
        ok = proof_check(&proof, &session->defences, err) ||
             error_context(err, "the proof of position %zu fails its check", session->positions);
        session->checked++;
    }
    proof_free(&proof);
    return ok;
}

static bool print_solution(const Session *session, Solution *solution, double seconds, Error *err)
{
    static const char *const VERDICTS[] = {
        [VERDICT_UNKNOWN] = "unknown", [VERDICT_NONE] = "none", [VERDICT_WIN] = "win"
    };
    Colour turn = board_turn(session->board);
    MoveList *line = &solution->line;
    Finish finish = finish_of_line(session->board, session->arguments->loss ? colour_other(turn) : turn,
                                   line->cells, line->count);
    finish_trim(line);

    const char *verdict = VERDICTS[solution->verdict];
    MovesText moves = moves_text(line->cells, line->count);
    if (session->arguments->json)
        return output_json(json_pack("{s:s, s:s, s:s, s:o, s:o}", "verdict", verdict, "line", moves.text,
                                     "finish", finish_name(finish), "nodes", json_count(solution->nodes),
                                     "seconds", json_decimal(seconds, 6)),
                           err);
    if (solution->verdict == VERDICT_WIN)
        printf("%s\t%s\t%s\n", verdict, moves.text, finish_name(finish));
    else
        puts(verdict);
    return true;
}

static bool solve_board(Session *session, Error *err)
{
    const Arguments *arguments = session->arguments;
    SolveMethod method = arguments->vcf ? SOLVE_VCF : SOLVE_VCT;
    double start = clock_thread_cpu();
    Solution solution = arguments->loss
                            ? solver_prove_loss(session->solver, session->board, method, arguments->nodes)
                            : solver_prove_win(session->solver, session->board, method, arguments->nodes);
    double seconds = clock_thread_cpu() - start;
    if (solution.verdict == VERDICT_WIN && (arguments->check || arguments->proofs) &&
        !keep_proof(session, err))
        return false;
    if (solution.verdict == VERDICT_UNKNOWN && solution.nodes < arguments->nodes)
        progress_note(session->call->progress,
                      "position %zu: out of memory after %" PRIu64 " nodes; raise --memory",
                      session->positions, solution.nodes);
    return print_solution(session, &solution, seconds, err);
}

static bool solve_listed(void *context, const MoveList *moves, const char *problem, Error *err)
{
    Session *session = context;
    session->positions++;
    Error over;
    if (moves) {
        board_setup(session->board, (GameKind)session->arguments->game, moves->cells, moves->count);
        if (!replay_check_unfinished(session->board, &over)) {
            error_write_context(&over, "%s: position %zu", session->arguments->file, session->positions);
            problem = over.message;
        }
    }
    if (problem && session->arguments->source.strict)
        return error_set(err, "%s", problem);
    if (problem) {
        (void)fprintf(stderr, "tengen: %s\n", problem);
        puts(session->arguments->json ? "{\"verdict\": \"error\"}" : "error");
    } else if (!solve_board(session, err)) {
        return false;
    }
    return fflush(stdout) == 0 || error_errno(err, "cannot write the results");
}

static bool solve_all(Session *session, Error *err)
{
    const Arguments *arguments = session->arguments;
    GameKind game = (GameKind)arguments->game;
    if (arguments->proofs && !folder_create(arguments->proofs, err))
        return false;
    SourceOptions reading = source_options(&arguments->source, game, session->call);
    if (arguments->file)
        return positions_read(arguments->file, game, &reading, solve_listed, session, err);
    session->positions = 1;
    return puzzle_parse(arguments->moves, game, session->board, NULL, err) &&
           replay_check_unfinished(session->board, err) && solve_board(session, err);
}

static bool run(const void *data, Invocation *call, Error *err)
{
    const Arguments *arguments = data;
    if (arguments->vcf == arguments->vct)
        return usage_error(call, err, "give either --vcf or --vct");
    if (!arguments->moves == !arguments->file)
        return usage_error(call, err, "give either MOVES or --file FILE");

    Session session = { .arguments = arguments,
                        .call = call,
                        .solver = solver_create((size_t)arguments->memory << 20),
                        .board = malloc(sizeof(Board)) };
    bool ok = session.solver && session.board ? solve_all(&session, err)
                                              : error_set(err, "out of memory; lower --memory");
    if (ok && session.positions == 0)
        progress_note(call->progress, "%s has no positions", arguments->file);
    if (ok && arguments->check)
        progress_note(call->progress, "proofs checked: %zu, against %" PRIu64 " defences", session.checked,
                      session.defences);
    solver_destroy(session.solver);
    free(session.board);
    return ok;
}

const Command solve_command = {
    .name = "solve",
    .summary = "prove a win by continuous fours or threats",
    .description =
        "The side to move attacks. Prints one line for each position: `win`, a tab, the winning line, "
        "a tab and the name of its finish; `none` if there is no win of that kind; `unknown` if the "
        "nodes or the memory ran out; or `error` for a bad or finished game, with the reason on "
        "standard error.",
    .example = "tengen solve --vct h8h9i9g7i8g8i7i6j8k8\n"
               "tengen solve --vcf --file puzzles.txt --check --proofs proofs",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};

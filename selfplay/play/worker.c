#include "selfplay/play/worker.h"

#include <glib.h>
#include <inttypes.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/hash.h"
#include "base/machine.h"
#include "base/random.h"
#include "engine/notation/moves.h"
#include "engine/solve/refuter.h"
#include "selfplay/play/game.h"

/* The solver's size can change its answers, so changing these is a new ENGINE_REVISION. */
enum { SOLVER_BYTES_A_NODE = 32, SOLVER_MIN_BYTES = 1 << 16 };

enum { SLOTS = 2 };

struct Worker {
    Board board;
    Searcher *searchers[SLOTS];
    size_t table_bytes[SLOTS];
    OutsideEngine *engines[SLOTS];
    char engine_paths[SLOTS][OUTSIDE_PATH_MAX];
    int last_searcher, last_engine; /* the slots last handed out */
    Solver *solver;
    size_t solver_bytes;
};

Worker *worker_create(void)
{
    Worker *worker = aligned_alloc(alignof(Worker), sizeof(Worker));
    if (worker)
        memset(worker, 0, sizeof *worker);
    return worker;
}

void worker_destroy(Worker *worker)
{
    if (!worker)
        return;
    for (int slot = 0; slot < SLOTS; slot++) {
        searcher_destroy(worker->searchers[slot]);
        outside_destroy(worker->engines[slot]);
    }
    solver_destroy(worker->solver);
    free(worker);
}

/* The slot last used if it fits and is free, else the other. */
static int next_slot(int last, bool last_fits, bool last_taken)
{
    return last_fits && !last_taken ? last : 1 - last;
}

/* `opponent` is NULL, or the seat already filled for this job. A table is as large as this job needs,
 * whatever the last one did. */
static bool seat_searcher(Worker *worker, const LoadedPlan *loaded, int index, Seat *seat, uint64_t nodes,
                          const Seat *opponent, Error *err)
{
    const Weights *weights = loaded->weights[index];
    size_t bytes = player_table_bytes(seat->player, nodes, loaded->max_bytes);
    int last = worker->last_searcher;
    int slot = worker->last_searcher =
        next_slot(last, worker->table_bytes[last] == bytes, opponent && opponent->searcher);
    if (!worker->searchers[slot] || worker->table_bytes[slot] != bytes) {
        searcher_destroy(worker->searchers[slot]);
        worker->searchers[slot] = searcher_create(weights, bytes);
        worker->table_bytes[slot] = bytes;
    }
    seat->searcher = worker->searchers[slot];
    if (!seat->searcher)
        return error_set(err, "out of memory for a hash table of %zu MiB; fewer --threads need less",
                         bytes >> 20);
    searcher_reset(seat->searcher, weights, &seat->params);
    return true;
}

static bool seat_engine(Worker *worker, Seat *seat, const Seat *opponent, Error *err)
{
    const OutsideSettings *settings = &seat->player->outside;
    int last = worker->last_engine;
    int slot = worker->last_engine = next_slot(last, strcmp(worker->engine_paths[last], settings->path) == 0,
                                               opponent && opponent->engine);
    if (!worker->engines[slot] || strcmp(worker->engine_paths[slot], settings->path) != 0) {
        outside_destroy(worker->engines[slot]);
        worker->engines[slot] = outside_create(settings, err);
        memcpy(worker->engine_paths[slot], settings->path, sizeof settings->path);
    }
    seat->engine = worker->engines[slot];
    if (seat->engine)
        outside_reset(seat->engine, settings);
    return seat->engine != NULL;
}

static bool prepare_solver(Worker *worker, const LoadedPlan *loaded, uint64_t nodes, Error *err)
{
    size_t bytes = SOLVER_MIN_BYTES;
    while (bytes < loaded->max_bytes && bytes < nodes * SOLVER_BYTES_A_NODE)
        bytes = MIN(2 * bytes, loaded->max_bytes);
    if (!worker->solver || worker->solver_bytes != bytes) {
        solver_destroy(worker->solver);
        worker->solver = solver_create(bytes);
        worker->solver_bytes = bytes;
    }
    if (!worker->solver)
        return error_set(err, "out of memory for a solver of %zu MiB; fewer --threads need less",
                         bytes >> 20);
    solver_set_stop(worker->solver, loaded->stop);
    return true;
}

static void record_side(JobResult *result, Colour side, const Seat *seat, uint64_t nodes)
{
    const Player *player = seat->player;
    bool outside = !seat->searcher;
    result->sides[side].outside = outside;
    result->sides[side].player_id =
        outside ? hash_text(path_name(player->outside.path), 0) : player->weights_id;
    result->sides[side].node_limit = nodes;
    if (player_is_outside(player) || player_is_timed(player))
        result->flags |= RESULT_UNREPEATABLE;
}

static SearchParams jittered(SearchParams params, int steps, uint64_t seed)
{
    Random random = random_seeded(seed);
    for (int i = 0; i < SEARCH_PARAM_COUNT; i++) {
        const ParamSpec *spec = &SEARCH_PARAM_SPECS[i];
        int reach = steps * spec->step;
        search_params_set(&params, spec,
                          search_params_get(&params, spec) - reach + random_int(&random, 2 * reach + 1));
    }
    return params;
}

/* Black sits down first. */
static bool take_seat(Worker *worker, const LoadedPlan *loaded, int index, GameSetup *setup, Colour colour,
                      Error *err)
{
    const Player *player = plan_player(loaded->plan, index);
    const Seat *opponent = colour == WHITE ? &setup->seats[BLACK] : NULL;
    Seat *seat = &setup->seats[colour];
    if (opponent && opponent->player == player) {
        *seat = *opponent;
        return true;
    }
    *seat = (Seat){ .player = player };
    if (player_is_outside(player))
        return seat_engine(worker, seat, opponent, err);
    seat->params = jittered(player->params, setup->style.param_jitter, random_derive(setup->seed, colour));
    return seat_searcher(worker, loaded, index, seat, player->nodes, opponent, err);
}

static bool open_book(const LoadedPlan *loaded, Seat *seat, Error *err)
{
    if (!seat->player->book[0])
        return true;
    if (!loaded->aids)
        return error_set(err, "this command's players cannot have books");
    seat->book = loaded->aids->open_book(seat->player->book, plan_game(loaded->plan), err);
    seat->book_move = loaded->aids->book_move;
    return seat->book != NULL;
}

static bool do_game(Worker *worker, const LoadedPlan *loaded, const Job *job, JobResult *result, Error *err)
{
    GameSetup setup = {
        .board = &worker->board,
        .style = job->game.style,
        .seed = random_derive(job->seed, result->job),
        .stop = loaded->stop,
    };
    Seat *seats = setup.seats;
    if (!take_seat(worker, loaded, job->game.players[BLACK], &setup, BLACK, err) ||
        !take_seat(worker, loaded, job->game.players[WHITE], &setup, WHITE, err) ||
        !prepare_solver(worker, loaded, (uint64_t)setup.style.proof_nodes, err))
        return false;
    setup.solver = worker->solver;
    record_side(result, BLACK, &seats[BLACK], seats[BLACK].player->nodes);
    record_side(result, WHITE, &seats[WHITE], seats[WHITE].player->nodes);
    bool ok = open_book(loaded, &seats[BLACK], err) && open_book(loaded, &seats[WHITE], err) &&
              game_play(&setup, result, err);
    for (Colour side = BLACK; side <= WHITE; side++)
        if (seats[side].book)
            loaded->aids->close_book(seats[side].book);
    return ok;
}

static uint64_t microseconds_since(double thread_cpu)
{
    return (uint64_t)((clock_thread_cpu() - thread_cpu) * 1e6);
}

static bool search_outside(Worker *worker, Seat *seat, SearchLimits limits, JobResult *result, Error *err)
{
    if (!seat_engine(worker, seat, NULL, err))
        return false;
    int64_t before = outside_cpu_nanoseconds(seat->engine);
    result->fault = outside_analyse(seat->engine, &worker->board, limits, &result->search.found, err);
    result->sides[0].cpu_microseconds = (uint64_t)(outside_cpu_nanoseconds(seat->engine) - before) / 1000;
    if (result->fault != OUTSIDE_OK)
        result->flags |= RESULT_SUBSTITUTE;
    return true;
}

static bool do_search(Worker *worker, const LoadedPlan *loaded, const Job *job, JobResult *result, Error *err)
{
    const SearchJob *search = &job->search;
    Seat seat = { .player = plan_player(loaded->plan, search->player) };
    seat.params = seat.player->params;
    SearchLimits limits = {
        .nodes = search->nodes > 0 ? search->nodes : seat.player->nodes,
        .depth = seat.player->depth,
        .milliseconds = player_move_milliseconds(seat.player),
        .stop = loaded->stop,
        .lines = search->lines > 0 ? search->lines : 1,
        .permitted = search->restricted ? &search->permitted : NULL,
        .distinct = search->distinct,
    };
    result->search = (SearchRecord){ .position = job->start,
                                     .lines = limits.lines,
                                     .distinct = search->distinct,
                                     .restricted = search->restricted,
                                     .permitted = search->permitted };
    if (player_is_outside(seat.player) && !search_outside(worker, &seat, limits, result, err))
        return false;
    if (!seat.engine || result->fault != OUTSIDE_OK) {
        if (!seat_searcher(worker, loaded, search->player, &seat, limits.nodes, NULL, err))
            return false;
        double before = clock_thread_cpu();
        result->search.found = searcher_run(seat.searcher, &worker->board, limits);
        result->sides[0].cpu_microseconds = microseconds_since(before);
    }
    record_side(result, 0, &seat, limits.nodes);
    return true;
}

static bool solve(Worker *worker, const LoadedPlan *loaded, const Job *job, Solution *solution, Error *err)
{
    const ProofJob *proof = &job->proof;
    if (!prepare_solver(worker, loaded, proof->nodes, err))
        return false;
    *solution = (proof->loss ? solver_prove_loss : solver_prove_win)(worker->solver, &worker->board,
                                                                     proof->method, proof->nodes);
    if (solution->verdict == VERDICT_WIN && !solver_proof_holds(worker->solver, &worker->board))
        *solution = (Solution){ VERDICT_UNKNOWN, .nodes = solution->nodes };
    return true;
}

static bool do_proof(Worker *worker, const LoadedPlan *loaded, const Job *job, JobResult *result, Error *err)
{
    const ProofJob *proof = &job->proof;
    if (proof->quiet && !loaded->aids)
        return error_set(err, "job %" PRIu64 " needs the prover, which this command lacks", result->job);
    double before = clock_thread_cpu();
    result->proof = (ProofRecord){ .position = job->start, .method = proof->method, .loss = proof->loss };
    bool ok = (proof->quiet ? loaded->aids->prove_quietly : solve)(worker, loaded, job,
                                                                   &result->proof.solution, err);
    result->sides[0] =
        (ResultSide){ .node_limit = proof->nodes, .cpu_microseconds = microseconds_since(before) };
    return ok;
}

static bool do_defences(Worker *worker, const LoadedPlan *loaded, const Job *job, JobResult *result,
                        Error *err)
{
    if (!prepare_solver(worker, loaded, job->defences.nodes * PASS_NODES_FACTOR, err))
        return false;
    CellSet open = board_empty_cells(&worker->board);
    cell_set_add(&open, CELL_PASS);
    double before = clock_thread_cpu();
    Refutation task = { worker->board.game, &job->start, cell_set_intersection(job->defences.defences, open),
                        .nodes = job->defences.nodes };
    RefutationResult found = refute_defences(worker->solver, &task);
    result->defences = (DefencesRecord){ job->start, found.unrefuted, found.nodes };
    result->sides[0] =
        (ResultSide){ .node_limit = job->defences.nodes, .cpu_microseconds = microseconds_since(before) };
    return true;
}

static bool set_up(Board *board, GameKind game, const MoveList *start)
{
    board_init(board, game);
    for (int i = 0; i < start->count; i++) {
        if (board_legality(board, start->cells[i]) != MOVE_LEGAL)
            return false;
        board_play(board, start->cells[i]);
    }
    return board_outcome(board) == OUTCOME_UNFINISHED;
}

bool worker_do(Worker *worker, const LoadedPlan *loaded, uint64_t job, JobResult *result, Error *err)
{
    Job task;
    plan_job(loaded->plan, job, &task);
    if (!set_up(&worker->board, plan_game(loaded->plan), &task.start))
        return error_set(err, "job %" PRIu64 " starts from %s, which is not a legal, unfinished game", job,
                         moves_text(task.start.cells, task.start.count).text);
    *result =
        (JobResult){ .job = job, .round = plan_round(loaded->plan), .tag = task.tag, .kind = task.kind };
    if (task.kind == JOB_GAME)
        return do_game(worker, loaded, &task, result, err);
    if (task.kind == JOB_SEARCH)
        return do_search(worker, loaded, &task, result, err);
    if (task.kind == JOB_DEFENCES)
        return do_defences(worker, loaded, &task, result, err);
    return do_proof(worker, loaded, &task, result, err);
}

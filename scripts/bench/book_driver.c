/* For book.sh and study.sh.
 *
 *     book_driver games N SEED        prints N random games, which share far fewer positions than real ones
 *     book_driver narrow-games N SEED the same, with only a few different fourth and fifth moves
 *     book_driver time COMMAND...     runs it, then prints its wall and CPU seconds and its peak MiB
 *     book_driver work DIR            prints the CPU seconds of a run's games and searches
 *     book_driver nodes DIR           prints their nodes, counting each move of a game at its limit */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/machine.h"
#include "base/process.h"
#include "base/random.h"
#include "engine/notation/moves.h"
#include "engine/notation/openings.h"
#include "engine/rules/board.h"
#include "selfplay/store/reader.h"

enum { GAME_PLIES = 35, NARROW_MOVES = 5 };

/* The fourth move is anywhere, so that a query of an opening has every move to look up. */
static void play_at_random(Board *board, Random *random, bool narrow)
{
    board_setup(board, GAME_RENJU, OPENINGS[random_int(random, OPENING_COUNT)].cells, OPENING_PLIES);
    while (board->moves.count < GAME_PLIES) {
        Cell cells[BOARD_POINTS];
        bool anywhere = !narrow && board->moves.count == OPENING_PLIES;
        int count = cell_set_list(anywhere ? board_empty_cells(board) : board_near_cells(board), cells);
        Cell cell = cells[random_int(random, narrow && board->moves.count < OPENING_PLIES + 2 ? NARROW_MOVES
                                                                                              : count)];
        if (board_legality(board, cell) == MOVE_LEGAL &&
            board_threat(board, board_turn(board), cell) != THREAT_FIVE)
            board_play(board, cell);
    }
}

static int print_games(long count, uint64_t seed, bool narrow)
{
    static const char *const RESULTS[] = { "1-0", "1-0", "0-1", "0-1", "1/2-1/2" };
    static Board board;
    Random random = random_seeded(seed);
    for (long game = 0; game < count; game++) {
        play_at_random(&board, &random, narrow);
        printf("%s\t%s\n", moves_text(board.moves.cells, board.moves.count).text,
               RESULTS[random_int(&random, 5)]);
    }
    return fflush(stdout) != 0;
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static int time_command(char **command)
{
    double start = clock_wall();
    pid_t child = 0;
    ProcessSetup setup = { .input = -1, .output = -1, .errors = STDERR_FILENO };
    struct rusage usage;
    if (!process_start((const char *const *)command, setup, &child, NULL) || process_wait(child) != 0 ||
        getrusage(RUSAGE_CHILDREN, &usage) != 0) {
        fprintf(stderr, "%s failed\n", command[0]);
        return 1;
    }
    printf("%.4f\t%.4f\t%.1f\n", clock_wall() - start,
           seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime), (double)usage.ru_maxrss / 1024);
    return 0;
}

typedef struct {
    uint64_t microseconds, nodes;
} Effort;

static bool add_work(void *context, const RunInfo *run, const JobResult *result, Error *err)
{
    (void)run, (void)err;
    Effort *effort = context;
    effort->microseconds += result->sides[0].cpu_microseconds + result->sides[1].cpu_microseconds;
    if (result->kind == JOB_GAME)
        effort->nodes +=
            result->sides[0].node_limit * (uint64_t)(result->game.moves.count - result->game.start_count);
    else
        effort->nodes +=
            result->kind == JOB_SEARCH ? result->search.found.nodes : result->proof.solution.nodes;
    return true;
}

static int print_work(const char *folder, bool in_nodes)
{
    Effort effort = { 0 };
    Error err;
    if (!results_read(folder, &(ResultVisitor){ .context = &effort, .result = add_work }, &err)) {
        fprintf(stderr, "%s\n", err.message);
        return 1;
    }
    printf("%.*f\n", in_nodes ? 0 : 3, in_nodes ? (double)effort.nodes : (double)effort.microseconds / 1e6);
    return 0;
}

int main(int argc, char **argv)
{
    if (argc == 4 && (strcmp(argv[1], "games") == 0 || strcmp(argv[1], "narrow-games") == 0))
        return print_games(strtol(argv[2], NULL, 10), strtoull(argv[3], NULL, 10), argv[1][0] == 'n');
    if (argc >= 3 && strcmp(argv[1], "time") == 0)
        return time_command(argv + 2);
    if (argc == 3 && (strcmp(argv[1], "work") == 0 || strcmp(argv[1], "nodes") == 0))
        return print_work(argv[2], argv[1][0] == 'n');
    fprintf(stderr, "usage: book_driver games|narrow-games N SEED | time COMMAND... | work|nodes DIR\n");
    return 2;
}

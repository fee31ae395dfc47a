/* For book.sh.
 *
 *     book_driver games N         prints N random games, which share far fewer positions than real ones
 *     book_driver time COMMAND... runs it, then prints its wall and CPU seconds and its peak MiB */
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

enum { GAME_PLIES = 35 };

/* The fourth move is anywhere, so that a query of an opening has every move to look up. */
static void play_at_random(Board *board, Random *random)
{
    board_setup(board, GAME_RENJU, OPENINGS[random_int(random, OPENING_COUNT)].cells, OPENING_PLIES);
    while (board->moves.count < GAME_PLIES) {
        Cell cells[BOARD_POINTS];
        bool anywhere = board->moves.count == OPENING_PLIES;
        int count = cell_set_list(anywhere ? board_empty_cells(board) : board_near_cells(board), cells);
        Cell cell = cells[random_int(random, count)];
        if (board_legality(board, cell) == MOVE_LEGAL &&
            board_threat(board, board_turn(board), cell) != THREAT_FIVE)
            board_play(board, cell);
    }
}

static int print_games(long count)
{
    static const char *const RESULTS[] = { "1-0", "1-0", "0-1", "0-1", "1/2-1/2" };
    static Board board;
    Random random = random_seeded(1);
    for (long game = 0; game < count; game++) {
        play_at_random(&board, &random);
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

int main(int argc, char **argv)
{
    if (argc == 3 && strcmp(argv[1], "games") == 0)
        return print_games(strtol(argv[2], NULL, 10));
    if (argc >= 3 && strcmp(argv[1], "time") == 0)
        return time_command(argv + 2);
    fprintf(stderr, "usage: book_driver games N | book_driver time COMMAND...\n");
    return 2;
}

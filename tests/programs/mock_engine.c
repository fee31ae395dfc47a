/* A Gomocup engine that plays the first legal point, and misbehaves as its INFO options ask.
 *
 *     fault      crash, hang, chatter, drop, refuse, suggest, deaf, or a reply to give, such as 7,7
 *     fault_ply  the only ply at which it does so; any, if absent
 *     burn_ms    CPU time to use on each move, and again on each START
 *     analysis   unknown (the default), ignore or blocks: what it does with YXNBEST
 *     say        a line to print before each move
 *     unwanted   rejected with ERROR
 *     witness    a FIFO that it and a child of its own hold open, after writing a line to it */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/machine.h"
#include "engine/protocol/line_reader.h"
#include "engine/protocol/words.h"
#include "engine/rules/board.h"

typedef struct {
    LineReader input;
    Board board;
    CellSet blocked;
    char fault[64], analysis[64], say[256];
    int64_t fault_ply, burn_ms;
    int witnesses;
} Mock;

static const char *next_line(Mock *mock)
{
    LineStatus status = LINE_NOT_YET;
    while (status == LINE_NOT_YET)
        status = line_reader_next(&mock->input, -1);
    return status == LINE_READ ? mock->input.line : NULL;
}

static void burn(const Mock *mock)
{
    double until = clock_thread_cpu() + (double)mock->burn_ms / 1000;
    while (clock_thread_cpu() < until)
        continue;
}

static bool has_fault(const Mock *mock, const char *fault)
{
    return strcmp(mock->fault, fault) == 0;
}

static Cell pop_legal(const Mock *mock, CellSet *cells)
{
    Cell cell = cell_set_pop(cells);
    while (cell != CELL_NONE && board_legality(&mock->board, cell) != MOVE_LEGAL)
        cell = cell_set_pop(cells);
    return cell;
}

/* Two depths, the second cut short after one line. The k-th line is worth 100 less than the one before. */
static void print_blocks(const Mock *mock, int64_t count)
{
    for (int depth = 1; depth <= 2; depth++) {
        CellSet cells = cell_set_without(board_empty_cells(&mock->board), mock->blocked);
        for (int rank = 0; rank < (depth == 1 ? count : 1) && cell_set_any(cells); rank++)
            printf("INFO PV %d\nINFO DEPTH %d\nINFO EVAL %d\nINFO BESTLINE %s\nINFO PV DONE\n", rank, depth,
                   100 * (depth - rank), protocol_point_text(pop_legal(mock, &cells)).text);
    }
}

/* Returns whether that took the place of a move. */
static bool misbehave(const Mock *mock)
{
    if (has_fault(mock, "crash"))
        _exit(3);
    while (has_fault(mock, "hang") || has_fault(mock, "chatter")) {
        if (has_fault(mock, "chatter"))
            puts("MESSAGE still thinking");
        clock_sleep(0.01);
    }
    if (has_fault(mock, "refuse"))
        puts("ERROR not today");
    if (strchr(mock->fault, ','))
        puts(mock->fault);
    return has_fault(mock, "drop") || has_fault(mock, "refuse") || strchr(mock->fault, ',');
}

static void move(Mock *mock)
{
    if ((mock->fault_ply < 0 || mock->fault_ply == mock->board.moves.count) && misbehave(mock))
        return;
    burn(mock);
    CellSet cells = cell_set_without(board_empty_cells(&mock->board), mock->blocked);
    Cell cell = pop_legal(mock, &cells);
    if (has_fault(mock, "suggest")) {
        printf("SUGGEST %s\n", protocol_point_text(cell).text);
        const char *line = next_line(mock);
        if (!line || !protocol_scan_keyword(&line, "PLAY") || !protocol_scan_point(&line, &cell))
            _exit(4);
    }
    board_play(&mock->board, cell);
    printf("%s\r\n%s\r\n", mock->say, protocol_point_text(cell).text);

    /* As Rapfi does, but for long enough to be sure of it. */
    for (double until = clock_wall() + 0.02; has_fault(mock, "deaf") && clock_wall() < until;)
        line_reader_next(&mock->input, 1000000);
}

static void read_points(Mock *mock, bool stones)
{
    if (stones)
        board_init(&mock->board, mock->board.game);
    Cell cell = CELL_NONE;
    for (const char *line = next_line(mock); line && protocol_scan_point(&line, &cell);
         line = next_line(mock)) {
        if (stones)
            board_play(&mock->board, cell);
        else
            cell_set_add(&mock->blocked, cell);
    }
}

static void be_witnessed(const char *path)
{
    int fifo = open(path, O_WRONLY); // NOLINT(android-cloexec-open): nothing is executed
    if (fork() == 0) {
        if (write(fifo, "here\n", 5) == 5)
            clock_sleep(120);
        _exit(0);
    }
}

static void read_info(Mock *mock, const char *line)
{
    if (protocol_scan_keyword(&line, "fault"))
        (void)snprintf(mock->fault, sizeof mock->fault, "%s", line);
    else if (protocol_scan_keyword(&line, "analysis"))
        (void)snprintf(mock->analysis, sizeof mock->analysis, "%s", line);
    else if (protocol_scan_keyword(&line, "say"))
        (void)snprintf(mock->say, sizeof mock->say, "%s", line);
    else if (protocol_scan_keyword(&line, "fault_ply"))
        protocol_scan_integer(&line, &mock->fault_ply);
    else if (protocol_scan_keyword(&line, "burn_ms"))
        protocol_scan_integer(&line, &mock->burn_ms);
    else if (protocol_scan_keyword(&line, "rule"))
        mock->board.game = *line == '0' ? GAME_FREESTYLE : GAME_RENJU;
    else if (protocol_scan_keyword(&line, "witness") && mock->witnesses++ == 0)
        be_witnessed(line);
    else if (protocol_scan_keyword(&line, "unwanted"))
        puts("ERROR no such option");
}

static void obey_yixin(Mock *mock, const char *line)
{
    int64_t count = 0;
    if (strcmp(mock->analysis, "ignore") == 0)
        return;
    if (strcmp(mock->analysis, "blocks") != 0) {
        puts("UNKNOWN command");
    } else if (protocol_scan_keyword(&line, "YXBOARD")) {
        read_points(mock, true);
    } else if (protocol_scan_keyword(&line, "YXBLOCK")) {
        read_points(mock, false);
    } else if (protocol_scan_keyword(&line, "YXBLOCKRESET")) {
        mock->blocked = (CellSet){ 0 };
    } else if (protocol_scan_keyword(&line, "YXNBEST") && protocol_scan_integer(&line, &count)) {
        print_blocks(mock, count);
        move(mock);
    }
}

static void obey(Mock *mock, const char *line)
{
    Cell cell = CELL_NONE;
    if (protocol_scan_keyword(&line, "ABOUT")) {
        puts("name=\"Mock\", version=\"1.0 (for tests)\"");
    } else if (protocol_scan_keyword(&line, "START")) {
        burn(mock);
        board_init(&mock->board, GAME_RENJU);
        puts("MESSAGE starting\nOK");
    } else if (protocol_scan_keyword(&line, "INFO")) {
        read_info(mock, line);
    } else if (protocol_scan_keyword(&line, "BOARD")) {
        read_points(mock, true);
        move(mock);
    } else if (protocol_scan_keyword(&line, "TURN") && protocol_scan_point(&line, &cell)) {
        board_play(&mock->board, cell);
        move(mock);
    } else {
        obey_yixin(mock, line);
    }
}

int main(void)
{
    static Mock mock;
    mock.fault_ply = -1;
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    for (const char *line = next_line(&mock); line && strcmp(line, "END") != 0; line = next_line(&mock))
        obey(&mock, line);
    return 0;
}

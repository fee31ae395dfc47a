#include <stdio.h>
#include <stdlib.h>

#include "cli/options/game.h"
#include "engine/notation/diagram.h"
#include "engine/notation/moves.h"
#include "engine/notation/openings.h"
#include "engine/notation/replay.h"

typedef struct {
    const char *moves;
    int game;
    bool numbers;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_TEXT("MOVES", Arguments, moves), .required = true,
      .help = "a move list such as h8i9j10, or an opening's code or name" },
    { OPTION_FLAG("--numbers", Arguments, numbers), .help = "show each stone's move number" },
    { OPTION_GAME(Arguments, game) },
    { 0 },
};

static void print_diagram(const Board *board, bool numbers)
{
    DiagramLabels labels = { 0 };
    for (int i = 0; numbers && i < board->moves.count; i++)
        (void)snprintf(labels.text[board->moves.cells[i]], sizeof labels.text[0], "%u",
                       (unsigned)(i + 1) % 1000);
    printf("%s\n", diagram_draw(board, &labels).text);
}

static void print_forbidden(const Board *board)
{
    Cell cells[BOARD_POINTS];
    int count = cell_set_list(board_forbidden_cells(board), cells);
    if (count > 0)
        printf("Forbidden to Black (*): %s\n", moves_text_spaced(cells, count).text);
}

static void print_facts(const Board *board, int lapsed)
{
    const MoveList *moves = &board->moves;
    if (moves->count > 0)
        printf("Moves: %s\n", moves_text_spaced(moves->cells, moves->count).text);
    const Opening *opening = opening_recognise(moves->cells, moves->count, NULL);
    if (opening)
        printf("Opening: %s %s %s (%s %s)\n", opening->code, opening->romaji, opening->kanji, opening->pinyin,
               opening->chinese);
    if (lapsed)
        printf("Move %d, %s, was forbidden; as White played on, the foul has lapsed\n", lapsed,
               cell_text(moves->cells[lapsed - 1]).text);
    print_forbidden(board);
    const char *ending = replay_ending(board);
    if (ending)
        printf("Game over: %s\n", ending);
    else
        printf("%s to move\n", board_turn(board) == BLACK ? "Black (X)" : "White (O)");
}

static bool run(const void *untyped, Invocation *call, Error *err)
{
    (void)call;
    const Arguments *arguments = untyped;
    Board *board = malloc(sizeof *board);
    if (!board)
        return error_out_of_memory(err);
    int lapsed = 0;
    bool ok = puzzle_parse(arguments->moves, (GameKind)arguments->game, board, &lapsed, err);
    if (ok) {
        print_diagram(board, arguments->numbers);
        print_facts(board, lapsed);
    }
    free(board);
    return ok;
}

const Command board_command = {
    .name = "board",
    .summary = "draw a position, mark its forbidden points and name its opening",
    .description = "X is Black, O is White, * is forbidden to Black, and the last move is in brackets.",
    .example = "tengen board \"h8 i9 j10 i8\"\ntengen board kagetsu",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};

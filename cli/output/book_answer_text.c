#include <stdio.h>

#include "base/buffer.h"
#include "base/format.h"
#include "book/export/annotation.h"
#include "book/model/estimate.h"
#include "cli/output/book_answer.h"
#include "engine/notation/diagram.h"
#include "engine/notation/moves.h"
#include "engine/notation/openings.h"

/* One row of the table for each distinct move. */
typedef struct {
    int count, left_out;
    const BookAnswerMove *moves[BOOK_MAX_MOVES];
    DiagramLabels labels;
} Rows;

static void choose_rows(const BookAnswer *answer, const Board *board, int limit, Rows *rows)
{
    SymmetricKey key = symmetric_key_of(board->moves.cells, board->moves.count);
    for (int i = 0; i < answer->move_count; i++) {
        const BookAnswerMove *move = &answer->moves[i];
        if (move_usual_form(&key, board->moves.count, move->cell) != move->cell)
            continue;
        if (rows->count == limit) {
            rows->left_out++;
            continue;
        }
        rows->moves[rows->count++] = move;
        for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++)
            if (key.keys[symmetry] == key.keys[0])
                snprintf(rows->labels.text[symmetry_apply(symmetry, move->cell)], sizeof rows->labels.text[0],
                         "%u", (uint8_t)rows->count);
    }
}

static void write_value(Buffer *row, const BookPosition *position)
{
    ValueRange interval = position_range(position);
    if (position->basis == BASIS_NONE)
        buffer_printf(row, "  %5s  %-12s", "-", "");
    else if (position->proof != OUTCOME_UNFINISHED)
        buffer_printf(row, "  %.3f  %-12s", position->estimate.value, "proved");
    else
        buffer_printf(row, "  %.3f  %.3f-%.3f ", position->estimate.value, interval.low, interval.high);
}

static void write_tally(Buffer *row, Tally tally)
{
    char results[48] = "";
    if (tally_games(tally))
        snprintf(results, sizeof results, "+%u =%u -%u", tally.black_wins, tally.draws, tally.white_wins);
    buffer_printf(row, "  %9s", format_count(tally_games(tally)).text);
    if (tally_games(tally))
        buffer_printf(row, "  %.3f  %-20s", tally_score(tally), results);
    else
        buffer_printf(row, "  %5s  %-20s", "-", "");
}

static void finish_row(Buffer *row)
{
    while (row->size && row->data[row->size - 1] == ' ')
        buffer_truncate(row, row->size - 1);
    puts(buffer_text(row));
    buffer_free(row);
}

/* `whole` is the position asked for, which decides the columns. */
static void print_row(const char *number, const char *name, const BookPosition *position,
                      const BookPosition *whole)
{
    Buffer row = { 0 };
    buffer_printf(&row, "%3s  %-4s", number, name);
    write_value(&row, position);
    if (whole->from_engine)
        write_tally(&row, position->selfplay);
    if (whole->from_import)
        write_tally(&row, position->imported);
    if (position->search.score != SCORE_NONE)
        buffer_printf(&row, "  %.3f (%s nodes)", book_search_value(position->search),
                      format_count(position->search.nodes).text);
    else if (position->basis == BASIS_IMPORTED && whole->from_engine)
        buffer_printf(&row, "  (valued by imported games)");
    finish_row(&row);
}

static void print_table(const BookPosition *position, const Rows *rows)
{
    Buffer row = { 0 };
    buffer_printf(&row, "%3s  %-4s  %5s  %-12s", "", "move", "value", "95% interval");
    if (position->from_engine)
        buffer_printf(&row, "  %9s  %5s  %-20s", "self-play", "score", "for Black");
    if (position->from_import)
        buffer_printf(&row, "  %9s  %5s  %-20s", "imported", "score", "for Black");
    buffer_append_text(&row, position->from_engine ? "  search" : "");
    finish_row(&row);
    print_row("", "here", position, position);
    for (int i = 0; i < rows->count; i++)
        print_row(format_count((uint64_t)i + 1).text, cell_text(rows->moves[i]->cell).text,
                  &rows->moves[i]->position, position);
    if (rows->left_out)
        printf("     and %d more; raise --limit to see them\n", rows->left_out);
}

/* Another author's text must not steer the terminal. */
static void print_comment(const char *comment)
{
    printf("\nComment: ");
    for (const unsigned char *at = (const unsigned char *)comment; *at; at++) {
        bool is_c1_control = at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0;
        at += is_c1_control;
        putchar(is_c1_control || *at == 0x7F || (*at < ' ' && *at != '\n') ? ' ' : *at);
    }
    putchar('\n');
}

static void print_advice(const BookAnswer *answer)
{
    const BookPosition *position = &answer->position;
    printf("\nValues are Black's expected score.\n");
    if (position->outside_move != CELL_NONE)
        printf("The best move that is not yet scored in the book is %s, at %.3f by search.\n",
               cell_text(position->outside_move).text, estimate_search(position->outside).value);
    Cell best = book_answer_best_move(answer);
    if (best != CELL_NONE)
        printf("The book plays %s.\n", cell_text(best).text);
}

void book_answer_print(const BookAnswer *answer, const Board *board, int limit)
{
    Rows rows = { 0 };
    choose_rows(answer, board, limit, &rows);
    printf("%s\n", diagram_draw(board, &rows.labels).text);
    const Opening *opening = opening_recognise(board->moves.cells, board->moves.count, NULL);
    if (opening)
        printf("%s %s %s. ", opening->code, opening->romaji, opening->kanji);
    if (board_outcome(board) == OUTCOME_UNFINISHED)
        printf("%s to move.\n", colour_name(board_turn(board)));
    else
        printf("The game is over.\n");
    if (!answer->found) {
        printf("This position is not in the book.\n");
        return;
    }
    putchar('\n');
    print_table(&answer->position, &rows);
    print_advice(answer);
    if (answer->position.comment)
        print_comment(answer->position.comment);
}

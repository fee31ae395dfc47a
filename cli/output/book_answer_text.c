#include <math.h>
#include <stdio.h>

#include "base/format.h"
#include "book/model/estimate.h"
#include "cli/output/book_answer.h"
#include "cli/output/output.h"
#include "engine/notation/diagram.h"
#include "engine/notation/moves.h"
#include "engine/notation/openings.h"
#include "engine/opening_rules/rule.h"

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

static void write_tally(Buffer *out, Tally tally)
{
    if (tally_games(tally))
        buffer_printf(out, "\t%s\t%.3f\t+%u =%u -%u", format_count(tally_games(tally)).text,
                      tally_score(tally), tally.black_wins, tally.draws, tally.white_wins);
    else
        buffer_append_text(out, "\t0\t-\t");
}

static void write_decided(Buffer *out, const BookPosition *position)
{
    buffer_append_char(out, '\t');
    if (position->basis != BASIS_NONE && estimate_is_of_search(position->estimate))
        buffer_printf(out, "%.2f", fmin(estimate_decided(position->estimate), 0.99));
}

/* `whole` is the position asked for, which decides the columns. */
static void write_row(Buffer *out, const BookPosition *position, const BookPosition *whole)
{
    ValueRange interval = estimate_range(position->estimate);
    if (position->basis == BASIS_NONE)
        buffer_append_text(out, "-\t");
    else if (position->proof != OUTCOME_UNFINISHED)
        buffer_printf(out, "%.3f\tproved", position->estimate.value);
    else
        buffer_printf(out, "%.3f\t%.3f-%.3f", position->estimate.value, interval.low, interval.high);
    if (whole->from_engine) {
        write_decided(out, position);
        buffer_printf(out, "\t%s", format_effort(position->estimate.nodes).text);
        write_tally(out, position->selfplay);
    }
    if (whole->from_import)
        write_tally(out, position->imported);
    if (position->basis == BASIS_IMPORTED && whole->from_engine)
        buffer_printf(out, "\t(valued by imported games)");
    buffer_append_char(out, '\n');
}

static bool print_table(const BookPosition *position, const Rows *rows, Error *err)
{
    Buffer out = { 0 };
    buffer_printf(&out, "\n   \tmove\tvalue\t95%% interval%s%s\n\there\t",
                  position->from_engine ? "\tdecided\tnodes\tself-play\tscore\tfor Black" : "",
                  position->from_import ? "\timported\tscore\tfor Black" : "");
    write_row(&out, position, position);
    for (int i = 0; i < rows->count; i++) {
        buffer_printf(&out, "%d\t%s\t", i + 1, cell_text(rows->moves[i]->cell).text);
        write_row(&out, &rows->moves[i]->position, position);
    }
    if (rows->left_out)
        buffer_printf(&out, "     and %d more; raise --limit to see them\n", rows->left_out);
    return output_table(&out, position->from_engine ? "rlrlrrrrlrrl" : "rlrlrrl", err);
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

static void print_advice(const BookAnswer *answer, const Board *board)
{
    const BookPosition *position = &answer->position;
    printf("\nValues are Black's expected score.\n");
    if (board->game == GAME_RENJU && position->ply <= FIFTH_PLY)
        printf("They assume no opening rule. For values under one, use 'tengen advise'.\n");
    if (position->from_engine)
        printf("Beside each are the chance that the position is in fact won or lost, and the greatest "
               "search.\n");
    if (position->outside_move != CELL_NONE && !book_answer_lists_outside_move(answer))
        printf("The best of the other moves is %s, at %.3f by a search of %s nodes.\n",
               cell_text(position->outside_move).text, estimate_search(position->outside).value,
               format_effort(position->outside.nodes).text);
    Cell best = book_answer_best_move(answer);
    if (best != CELL_NONE)
        printf("The book plays %s.\n", cell_text(best).text);
}

bool book_answer_print(const BookAnswer *answer, const Board *board, int limit, Error *err)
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
        return true;
    }
    if (!print_table(&answer->position, &rows, err))
        return false;
    print_advice(answer, board);
    if (answer->position.comment)
        print_comment(answer->position.comment);
    return true;
}

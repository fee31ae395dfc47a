#include "engine/protocol/commentary.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "base/format.h"
#include "base/machine.h"
#include "engine/notation/moves.h"
#include "engine/protocol/words.h"

enum { DETAIL_REALTIME = 1, DETAIL_BLOCKS = 2 };

static bool shows(const Commentary *commentary, int detail)
{
    return commentary->detail > 0 && (commentary->detail & detail);
}

static Cell as_on_screen(const Commentary *commentary, Cell cell)
{
    if (!commentary->transposed || !cell_on_board(cell))
        return cell;
    return cell_at(protocol_row(cell), BOARD_SIZE - 1 - cell_x(cell));
}

static ShortText score_text(int score)
{
    ShortText text;
    if (score_is_decisive(score))
        (void)snprintf(text.text, sizeof text.text, "%cM%d", score > 0 ? '+' : '-', SCORE_WIN - abs(score));
    else
        (void)snprintf(text.text, sizeof text.text, "%d", score);
    return text;
}

int64_t commentary_elapsed_ms(const Commentary *commentary)
{
    return (int64_t)((clock_wall() - commentary->started) * 1000);
}

static MovesText line_text(const Commentary *commentary, const SearchLine *line)
{
    Cell moves[SEARCH_MAX_LINE_LENGTH];
    for (int i = 0; i < line->length; i++)
        moves[i] = as_on_screen(commentary, line->moves[i]);
    return moves_text_spaced(moves, line->length);
}

static void say_block(const Commentary *commentary, const SearchResult *result, int rank)
{
    const ProtocolOutput *output = commentary->output;
    const SearchLine *line = &result->lines[rank];
    Buffer points = { 0 };
    for (int i = 0; i < line->length; i++)
        buffer_printf(&points, " %s", protocol_point_text(line->moves[i]).text);

    protocol_say(output, "INFO PV %d", rank);
    protocol_say(output, "INFO NUMPV %d", result->line_count);
    protocol_say(output, "INFO DEPTH %d", result->depth);
    protocol_say(output, "INFO TOTALNODES %" PRIu64, result->nodes);
    protocol_say(output, "INFO TOTALTIME %" PRId64, commentary_elapsed_ms(commentary));
    protocol_say(output, "INFO EVAL %s", score_text(line->score).text);
    protocol_say(output, "INFO WINRATE %.6f", score_expectation(line->score));
    protocol_say(output, "INFO BESTLINE%s", buffer_text(&points));
    protocol_say(output, "INFO PV DONE");
    buffer_free(&points);
}

static void say_summary(const Commentary *commentary, const SearchResult *result)
{
    protocol_say(commentary->output, "MESSAGE depth %d ev %s n %" PRIu64 " tm %" PRId64 " pv %s",
                 result->depth, score_text(result->lines[0].score).text, result->nodes,
                 commentary_elapsed_ms(commentary), line_text(commentary, &result->lines[0]).text);
}

static bool has_values(const SearchResult *result)
{
    return result->line_count > 0 && result->lines[0].score != SCORE_NONE;
}

static void say_detail(const Commentary *commentary, const SearchResult *result)
{
    if (shows(commentary, DETAIL_REALTIME)) {
        protocol_say(commentary->output, "MESSAGE REALTIME REFRESH");
        protocol_say(commentary->output, "MESSAGE REALTIME BEST %s",
                     protocol_point_text(result->lines[0].moves[0]).text);
    }
    for (int rank = 0; shows(commentary, DETAIL_BLOCKS) && rank < result->line_count; rank++)
        if (result->lines[rank].score != SCORE_NONE)
            say_block(commentary, result, rank);
}

void commentary_on_depth(void *context, const SearchResult *so_far)
{
    const Commentary *commentary = context;
    if (!has_values(so_far) || commentary->detail <= 0)
        return;
    say_detail(commentary, so_far);
    say_summary(commentary, so_far);
}

void commentary_on_result(const Commentary *commentary, const SearchResult *result)
{
    if (!has_values(result))
        return;
    say_detail(commentary, result);
    for (int rank = 0; result->line_count > 1 && rank < result->line_count; rank++)
        protocol_say(commentary->output, "MESSAGE (%d) %s | %d | %s", rank + 1,
                     score_text(result->lines[rank].score).text, result->depth,
                     line_text(commentary, &result->lines[rank]).text);
    say_summary(commentary, result);
}

void commentary_on_book_move(const Commentary *commentary, Cell move)
{
    protocol_say(commentary->output, "MESSAGE book move %s", cell_text(as_on_screen(commentary, move)).text);
}

#include <inttypes.h>

#include "base/escape.h"
#include "book/export/annotation.h"
#include "engine/notation/moves.h"
#include "engine/notation/openings.h"

static void begin(Buffer *out, uint64_t node_count)
{
    (void)node_count;
    buffer_append_text(out,
                       "moves,ply,opening,games,black_wins,draws,white_wins,imported_games,value,low,high,"
                       "proved,search_value,search_nodes,comment\n");
}

static void append_values(Buffer *out, const BookPosition *position)
{
    static const char *const PROOFS[] = { "", "black", "white", "draw" };
    ValueRange interval = position_range(position);
    if (position_has_value(position))
        buffer_printf(out, "%.4f,%.4f,%.4f,%s,", position->estimate.value, interval.low, interval.high,
                      PROOFS[position->proof]);
    else
        buffer_append_text(out, ",,,,");
    if (position->search.score != SCORE_NONE)
        buffer_printf(out, "%.4f,%" PRIu64 ",", book_search_value(position->search), position->search.nodes);
    else
        buffer_append_text(out, ",,");
}

static bool enter(Buffer *out, const ExportNode *node, Error *err)
{
    const MoveList *moves = node->moves;
    const BookPosition *position = &node->answer->position;
    const Opening *opening = opening_recognise(moves->cells, moves->count, NULL);
    Tally tally = book_position_tally(position);
    buffer_printf(out, "%s,%d,%s,%" PRIu64 ",%u,%u,%u,%" PRIu64 ",",
                  moves_text(moves->cells, moves->count).text, moves->count, opening ? opening->code : "",
                  tally_games(tally), tally.black_wins, tally.draws, tally.white_wins,
                  tally_games(position->imported));
    append_values(out, position);
    if (position->comment)
        escape_csv(out, position->comment);
    buffer_append_char(out, '\n');
    return buffer_check(out, err);
}

const ExportWriter CSV_WRITER = { .has_passes = true, .begin = begin, .enter = enter };

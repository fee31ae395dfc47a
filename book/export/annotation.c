#include "book/export/annotation.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "base/maths.h"
#include "book/model/estimate.h"

enum { RAPFI_ESTIMATE_MAX = 6000 };

static double value_for(const BookPosition *position, Colour colour)
{
    return colour == BLACK ? position->estimate.value : 1 - position->estimate.value;
}

ValueRange position_range(const BookPosition *position)
{
    double reach = ESTIMATE_Z95 * position->estimate.error;
    return (ValueRange){ fmax(position->estimate.value - reach, 0),
                         fmin(position->estimate.value + reach, 1) };
}

int position_rapfi_score(const BookPosition *position, int scale)
{
    const double least = 1e-4; /* keeps an estimate apart from a proof */
    Colour turn = book_position_turn(position);
    if (position->proof == OUTCOME_BLACK_WINS || position->proof == OUTCOME_WHITE_WINS)
        return position->proof == outcome_won_by(turn) ? RAPFI_ESTIMATE_MAX : -RAPFI_ESTIMATE_MAX;
    double score = scale * maths_logit(maths_clamp(value_for(position, turn), least, 1 - least));
    return (int)round(maths_clamp(score, 1 - RAPFI_ESTIMATE_MAX, RAPFI_ESTIMATE_MAX - 1));
}

ShortText annotation_label(const BookPosition *position, const ExportSettings *settings)
{
    Colour mover = colour_other(book_position_turn(position));
    if (position->proof != OUTCOME_UNFINISHED)
        return (ShortText){ { position->proof == OUTCOME_DRAW            ? 'D'
                              : position->proof == outcome_won_by(mover) ? 'W'
                                                                         : 'L' } };
    ShortText label = { "" };
    if (position->basis == BASIS_NONE)
        return label;
    if (settings->labels == LABELS_SCORE)
        (void)snprintf(label.text, sizeof label.text, "v%d",
                       -position_rapfi_score(position, settings->scale));
    else
        (void)snprintf(label.text, sizeof label.text, "%.0f%%",
                       maths_clamp(100 * value_for(position, mover), 1, 99));
    return label;
}

static void append_value(Buffer *out, const BookPosition *position)
{
    static const char *const PROOFS[] = { "", "Black wins (proved)", "White wins (proved)", "Drawn" };
    if (position->proof != OUTCOME_UNFINISHED) {
        buffer_append_text(out, PROOFS[position->proof]);
    } else if (position->basis != BASIS_NONE) {
        ValueRange interval = position_range(position);
        buffer_printf(out, "Black %.1f%% (%.0f to %.0f)", 100 * position->estimate.value,
                      floor(100 * interval.low), ceil(100 * interval.high));
    }
}

static void append_tally(Buffer *out, size_t start, const char *name, Tally tally)
{
    if (tally_games(tally) > 0)
        buffer_printf(out, "%s%s %" PRIu64 ": +%u =%u -%u", out->size > start ? "; " : "", name,
                      tally_games(tally), tally.black_wins, tally.draws, tally.white_wins);
}

static void append_lines(Buffer *out, const char *text, const char *line_break)
{
    for (; *text; text++) {
        if (*text == '\n')
            buffer_append_text(out, line_break);
        else if ((uint8_t)*text >= ' ' || *text == '\t')
            buffer_append_char(out, *text);
    }
}

void annotation_comment(Buffer *out, const ExportNode *node, const char *first_break, const char *later_break)
{
    const BookPosition *position = &node->answer->position;
    size_t start = out->size;
    append_value(out, position);
    append_tally(out, start, "games", position->selfplay);
    append_tally(out, start, "imported games", position->imported);

    const char *line_break = out->size > start ? first_break : "";
    if (position->comment) {
        buffer_append_text(out, line_break);
        append_lines(out, position->comment, later_break);
        line_break = later_break;
    }
    if (node->moves->count == 0) {
        buffer_append_text(out, line_break);
        append_lines(
            out,
            "From a Tengen book. A label is for the player of that move: W and L are proved, and the rest "
            "are estimates.\n"
            "A comment has Black's expected score with its 95% interval, and Black's wins, draws and losses.",
            later_break);
    }
}

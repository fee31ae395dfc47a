#include "book/review/write.h"

#include <glib.h>

#include "engine/notation/moves.h"
#include "formats/sgf/sgf.h"

/* Smaller losses are within the search's noise. */
#define DOUBTFUL_LOSS 0.05
#define MISTAKE_LOSS 0.1
#define BLUNDER_LOSS 0.25

enum { LINE_SHOWN = 8 };

static const char *const RESULTS[] = { "*", "1-0", "0-1", "1/2-1/2" };

static const char *mark_of(const ReviewedMove *item)
{
    return item->loss >= BLUNDER_LOSS    ? "??"
           : item->loss >= MISTAKE_LOSS  ? "?"
           : item->loss >= DOUBTFUL_LOSS ? "?!"
                                         : "";
}

static MovesText best_line_of(const ReviewedMove *item)
{
    return moves_text_spaced(item->best_line.moves, MIN(item->best_line.length, LINE_SHOWN));
}

static const char *milestone_of(const Review *review, int number)
{
    if (number == review->first_proved_loss)
        return number == review->left_book ? "Leaves the book. The first proved loss."
                                           : "The first proved loss.";
    return number == review->left_book ? "Leaves the book." : "";
}

/* A name must not break its row. */
static void write_name(Buffer *out, const char *name, const char *otherwise)
{
    g_autofree char *plain = g_strdup(name && *name ? name : otherwise);
    for (char *at = plain; *at; at++)
        *at = g_ascii_iscntrl(*at) ? ' ' : *at;
    buffer_append_text(out, plain);
}

void review_write_rows(Buffer *out, const Review *review, const SourceLine *game)
{
    write_name(out, game->black, "Black");
    buffer_append_text(out, " against ");
    write_name(out, game->white, "White");
    buffer_printf(out, ": %s\n\n  \tMove\tValue\tLoss\tBetter\n", RESULTS[game->outcome]);
    for (int ply = 0; ply < review->moves.count; ply++) {
        const ReviewedMove *item = &review->items[ply];
        buffer_printf(out, "%d\t%s%s\t%.3f\t%.3f\t", ply + 1, cell_text(review->moves.cells[ply]).text,
                      mark_of(item), item->value, item->loss);
        if (*mark_of(item))
            buffer_printf(out, "%s (%.3f)%s", best_line_of(item).text, item->best_value,
                          *milestone_of(review, ply + 1) ? ". " : "");
        buffer_printf(out, "%s\n", milestone_of(review, ply + 1));
    }
}

static json_t *number_or_null(int number)
{
    return number ? json_integer(number) : json_null();
}

json_t *review_json(const Review *review, const SourceLine *game)
{
    json_t *moves = json_array();
    for (int ply = 0; ply < review->moves.count; ply++) {
        const ReviewedMove *item = &review->items[ply];
        moves = json_array_with(
            moves, json_pack("{ss sf ss sf sf sb sb ss}", "move", cell_text(review->moves.cells[ply]).text,
                             "value", item->value, "best", cell_text(item->best).text, "best_value",
                             item->best_value, "loss", item->loss, "in_book", item->in_book, "proved_loss",
                             item->proved_loss, "mark", mark_of(item)));
    }
    return json_pack("{ss? ss? ss so so so}", "black", game->black && *game->black ? game->black : NULL,
                     "white", game->white && *game->white ? game->white : NULL, "result",
                     RESULTS[game->outcome], "left_book", number_or_null(review->left_book),
                     "first_proved_loss", number_or_null(review->first_proved_loss), "moves", moves);
}

static char *comment_on(const Review *review, int ply, const char *own_comment)
{
    const ReviewedMove *item = &review->items[ply];
    GString *text = g_string_new(own_comment);
    g_string_append_printf(text, "%sBlack %.1f%%. ", text->len ? "\n" : "", 100 * item->value);
    if (*mark_of(item))
        g_string_append_printf(text, "Gives up %.1f%%; better is %s (Black %.1f%%). ", 100 * item->loss,
                               best_line_of(item).text, 100 * item->best_value);
    g_string_append(text, milestone_of(review, ply + 1));
    return g_strchomp(g_string_free(text, false));
}

void review_write_sgf(Buffer *out, const Review *review, const SourceLine *game)
{
    g_autoptr(GPtrArray) comments = g_ptr_array_new_with_free_func(g_free);
    const char *labels[MAX_PLIES + 1] = { 0 };
    g_ptr_array_add(comments, g_strdup(game->comments ? game->comments[0] : NULL));
    for (int ply = 0; ply < review->moves.count; ply++) {
        g_ptr_array_add(comments, comment_on(review, ply, game->comments ? game->comments[ply + 1] : NULL));
        const char *own_label = game->labels ? game->labels[ply + 1] : NULL;
        labels[ply + 1] = *mark_of(&review->items[ply]) ? mark_of(&review->items[ply]) : own_label;
    }
    SourceLine annotated = *game;
    annotated.comments = (const char *const *)comments->pdata;
    annotated.labels = labels;
    sgf_write(out, &annotated);
}

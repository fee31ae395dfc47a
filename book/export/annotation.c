#include "book/export/annotation.h"

#include <glib.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/escape.h"
#include "base/maths.h"
#include "book/model/estimate.h"
#include "book/study/advice_text.h"
#include "engine/notation/moves.h"
#include "engine/notation/openings.h"

enum { RAPFI_ESTIMATE_MAX = 6000 };

static const char LEGEND[] =
    "From a Tengen book. A label is for the player of that move: W and L are proved, and the rest are "
    "estimates.\n"
    "A comment has Black's expected score with its 95% interval, the search behind it, and Black's wins, "
    "draws and losses.";

static bool position_has_value(const BookPosition *position)
{
    return position->proof != OUTCOME_UNFINISHED || position->basis != BASIS_NONE;
}

static double value_for(const BookPosition *position, Colour colour)
{
    return colour == BLACK ? position->estimate.value : 1 - position->estimate.value;
}

/* For the side to move, on Rapfi's scale and short of its wins. */
static int position_rapfi_score(const BookPosition *position, int scale)
{
    const double least = 1e-4; /* keeps an estimate apart from a proof */
    Colour turn = book_position_turn(position);
    if (position->proof == OUTCOME_BLACK_WINS || position->proof == OUTCOME_WHITE_WINS)
        return position->proof == outcome_won_by(turn) ? RAPFI_ESTIMATE_MAX : -RAPFI_ESTIMATE_MAX;
    double score = scale * maths_logit(maths_clamp(value_for(position, turn), least, 1 - least));
    return (int)round(maths_clamp(score, 1 - RAPFI_ESTIMATE_MAX, RAPFI_ESTIMATE_MAX - 1));
}

/* For the move that led to the position, from its player's view. Empty if there is no value. */
static ShortText annotation_label(const BookPosition *position, const ExportSettings *settings)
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
        ValueRange interval = estimate_range(position->estimate);
        buffer_printf(out, "Black %.1f%% (%.0f to %.0f)", 100 * position->estimate.value,
                      floor(100 * interval.low), ceil(100 * interval.high));
        if (position->estimate.nodes)
            buffer_printf(out, " at %s nodes", format_effort(position->estimate.nodes).text);
    }
}

static void append_tally(Buffer *out, const char *name, Tally tally)
{
    if (tally_games(tally) > 0)
        buffer_printf(out, "%s%s %" PRIu64 ": +%u =%u -%u", out->size ? "; " : "", name, tally_games(tally),
                      tally.black_wins, tally.draws, tally.white_wins);
}

/* A proof assumes no rule, so it stands only if the rule's value agrees. */
static void take_value(BookPosition *position, ReportedValue value)
{
    if (!value.known || value.low != value.high || value.value != position->estimate.value)
        position->proof = OUTCOME_UNFINISHED;
    position->basis = value.known ? position->basis : BASIS_NONE;
    position->estimate = value.estimate;
}

/* The rule's choices first, in its order. */
static void take_choices(BookAnswer *answer, const RuleView *view)
{
    int placed = 0;
    for (const Choice *choice = view->stones.choices;
         choice < view->stones.choices + view->stones.choice_count; choice++) {
        for (int i = placed; i < answer->move_count; i++) {
            BookAnswerMove move = answer->moves[i];
            if (move.cell != choice->move)
                continue;
            memmove(answer->moves + placed + 1, answer->moves + placed, (size_t)(i - placed) * sizeof move);
            take_value(&move.position, choice->value);
            answer->moves[placed++] = move;
        }
    }
    for (; placed < answer->move_count; placed++)
        take_value(&answer->moves[placed].position, (ReportedValue){ .known = false });
}

static void mark_label(const Annotation *annotation, Cell move, ShortText *label)
{
    const RuleView *view = annotation->view;
    const Choice *choice = rule_view_choice(view, move);
    if (!choice || annotation->settings->labels == LABELS_SCORE)
        return;
    if (choice->action == ACT_OFFER && rule_view_best(view) && choice <= rule_view_best(view))
        g_strlcat(label->text, "o", sizeof label->text);
    OpeningSequence after = rule_view_after(view, move);
    g_autofree RuleView *next = rule_view_create(annotation->book, &after);
    if (next && next->swaps)
        g_strlcat(label->text, "s", sizeof label->text);
}

void annotation_follow_rule(const Annotation *annotation, ShortText *labels)
{
    BookAnswer *answer = annotation->answer;
    const RuleView *view = annotation->view;
    if (view)
        take_value(&answer->position, view->value);
    if (view && view->restricts)
        take_choices(answer, view);
    bool leads_in = answer->position.ply < annotation->settings->from.count;
    for (int i = 0; i < answer->move_count; i++) {
        labels[i] =
            leads_in ? (ShortText){ "" } : annotation_label(&answer->moves[i].position, annotation->settings);
        if (view)
            mark_label(annotation, answer->moves[i].cell, &labels[i]);
    }
}

static void append_paragraph(Buffer *notes, const char *text)
{
    if (text && *text)
        buffer_printf(notes, "%s%s", notes->size ? "\n" : "", text);
}

static void append_notes(Buffer *notes, const Annotation *annotation)
{
    const ExportSettings *settings = annotation->settings;
    const RuleView *view = annotation->view;
    append_paragraph(notes, annotation->answer->position.comment);
    append_paragraph(notes, view ? view->decisions : NULL);
    const Choice *kept = view ? rule_view_best(view) : NULL;
    if (kept && kept->action == ACT_OFFER) {
        buffer_append_text(notes, notes->size ? "\nBlack should " : "Black should ");
        advice_write_verdict(notes, &view->stones);
        buffer_printf(notes, ", and White keep %s.", cell_text(kept->move).text);
    }
    if (annotation->answer->position.ply > 0)
        return;
    append_paragraph(notes, LEGEND);
    if (settings->is_repertoire)
        buffer_printf(notes, "\nThis is a repertoire for %s.", colour_name(settings->colour));
    if (settings->rule)
        buffer_printf(notes,
                      "\nValues follow the rule %s, and are for whoever ends with that colour. After a "
                      "label, o marks a "
                      "fifth move to offer, and s a move after which the opponent should swap.",
                      settings->rule->name);
}

bool annotation_write(Buffer *out, const TreeWriter *writer, TreeNode node, const Annotation *annotation,
                      const ShortText *labels, Error *err)
{
    const BookAnswer *answer = annotation->answer;
    const BookPosition *position = &answer->position;
    NodeMove next[BOOK_MAX_MOVES];
    for (int i = 0; i < answer->move_count; i++)
        next[i] = (NodeMove){ answer->moves[i].cell, labels[i] };
    Buffer title = { 0 };
    append_value(&title, position);
    append_tally(&title, "games", position->selfplay);
    append_tally(&title, "imported games", position->imported);
    Buffer notes = { 0 };
    append_notes(&notes, annotation);

    node.next = next;
    node.next_count = answer->move_count;
    node.title = buffer_text(&title);
    node.notes = buffer_text(&notes);
    node.proof = position->proof;
    node.score = position_has_value(position) ? position_rapfi_score(position, annotation->settings->scale)
                                              : SCORE_NONE;
    bool ok = buffer_check(&title, err) && buffer_check(&notes, err) && writer->enter(out, &node, err);
    buffer_free(&title);
    buffer_free(&notes);
    return ok;
}

void annotation_csv_header(Buffer *out, uint64_t row_count)
{
    (void)row_count;
    buffer_append_text(out,
                       "moves,ply,opening,games,black_wins,draws,white_wins,imported_games,value,low,high,"
                       "proved,search_value,search_nodes,comment,nodes,decided\n");
}

static void append_csv_values(Buffer *out, const BookPosition *position)
{
    static const char *const PROOFS[] = { "", "black", "white", "draw" };
    ValueRange interval = estimate_range(position->estimate);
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

void annotation_csv_row(Buffer *out, const MoveList *moves, const BookPosition *position)
{
    const Opening *opening = opening_recognise(moves->cells, moves->count, NULL);
    Tally tally = book_position_tally(position);
    buffer_printf(out, "%s,%d,%s,%" PRIu64 ",%u,%u,%u,%" PRIu64 ",",
                  moves_text(moves->cells, moves->count).text, moves->count, opening ? opening->code : "",
                  tally_games(tally), tally.black_wins, tally.draws, tally.white_wins,
                  tally_games(position->imported));
    append_csv_values(out, position);
    if (position->comment)
        escape_csv(out, position->comment);
    buffer_printf(out, ",%" PRIu64 ",", position->estimate.nodes);
    double decided = estimate_decided(position->estimate);
    if (position_has_value(position) && !isnan(decided))
        buffer_printf(out, "%.4f", decided);
    buffer_append_char(out, '\n');
}

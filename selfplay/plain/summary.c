#include "selfplay/plain/summary.h"

#include <inttypes.h>
#include <math.h>

#include "base/json.h"
#include "base/table.h"
#include "engine/notation/moves.h"
#include "engine/notation/openings.h"
#include "selfplay/plain/distinct.h"

enum { EXACT_KEYS = 500000 };

typedef struct {
    Summary *summary;
    DistinctCounter games, beginnings;
} Census;

static void tally_add(Tally *sum, const Tally *part)
{
    sum->games += part->games;
    for (int outcome = 0; outcome <= OUTCOME_DRAW; outcome++)
        sum->outcomes[outcome] += part->outcomes[outcome];
    sum->distinct += part->distinct;
    sum->distinct_early += part->distinct_early;
}

static bool count_game(void *context, const RunInfo *run, const JobResult *result, Error *err)
{
    (void)run, (void)err;
    Census *census = context;
    Summary *summary = census->summary;
    if (result->kind != JOB_GAME)
        return true;
    const GameRecord *game = &result->game;
    Tally tally = { .games = 1 };
    tally.outcomes[game->outcome] = 1;
    tally.distinct = distinct_counter_add(&census->games, distinct_game_key(&game->moves, MAX_PLIES));
    tally.distinct_early =
        distinct_counter_add(&census->beginnings, distinct_game_key(&game->moves, SUMMARY_EARLY_PLIES));
    tally_add(&summary->total, &tally);
    if (summary->row_count > 0)
        tally_add(&summary->rows[result->job % summary->row_count], &tally);
    summary->endings[game->end]++;
    summary->moves += (uint64_t)(game->moves.count - game->start_count);
    for (int ply = game->start_count; ply < game->moves.count; ply++)
        summary->searches += game->scores[ply] != SCORE_NONE;
    summary->search_microseconds +=
        result->sides[BLACK].cpu_microseconds + result->sides[WHITE].cpu_microseconds;
    return true;
}

/* Only an estimate could go over. */
static void cap_estimates(Tally *tally)
{
    if (tally->distinct > tally->games)
        tally->distinct = tally->games;
    if (tally->distinct_early > tally->games)
        tally->distinct_early = tally->games;
}

bool summary_read(const Selfplay *selfplay, const char *folder, Summary *summary, Error *err)
{
    size_t starts = selfplay->starts.count;
    *summary = (Summary){ .row_count = starts <= SUMMARY_MAX_ROWS ? starts : 0 };
    Census census = { .summary = summary, .games.capacity = EXACT_KEYS, .beginnings.capacity = EXACT_KEYS };
    ResultVisitor visitor = { .context = &census, .result = count_game };
    bool ok = results_read_range(folder, 0, selfplay->games * starts, &visitor, err);
    summary->distinct_is_estimate = census.games.halvings + census.beginnings.halvings > 0;
    cap_estimates(&summary->total);
    for (size_t i = 0; i < summary->row_count; i++)
        cap_estimates(&summary->rows[i]);
    distinct_counter_free(&census.games);
    distinct_counter_free(&census.beginnings);
    return ok;
}

static uint64_t finished_games(const Tally *tally)
{
    return tally->games - tally->outcomes[OUTCOME_UNFINISHED];
}

static double black_score(const Tally *tally)
{
    return ((double)tally->outcomes[OUTCOME_BLACK_WINS] + (double)tally->outcomes[OUTCOME_DRAW] / 2) /
           fmax((double)finished_games(tally), 1);
}

/* The name comes last, since it may be long. */
static void write_row(const Tally *tally, Buffer *out)
{
    buffer_printf(out, "%" PRIu64 "\t%" PRIu64 "\t%" PRIu64 "\t%" PRIu64, tally->games,
                  tally->outcomes[OUTCOME_BLACK_WINS], tally->outcomes[OUTCOME_DRAW],
                  tally->outcomes[OUTCOME_WHITE_WINS]);
    buffer_printf(out, finished_games(tally) > 0 ? "\t%.3f" : "\t-", black_score(tally));
    buffer_printf(out, "\t%" PRIu64 "\t%" PRIu64 "\t", tally->distinct, tally->distinct_early);
}

static void write_start(const MoveList *start, Buffer *out)
{
    const Opening *opening = start->count == 3 ? opening_recognise(start->cells, start->count, NULL) : NULL;
    if (opening)
        buffer_printf(out, "%s %s\n", opening->code, opening->romaji);
    else
        buffer_printf(out, "%s\n",
                      start->count > 0 ? moves_text(start->cells, start->count).text : "empty board");
}

void summary_write_table(const Summary *summary, const Starts *starts, Buffer *out)
{
    buffer_printf(out, "games\tBlack\tdraws\tWhite\tscore\tdistinct\tby move %d\tstart\n",
                  SUMMARY_EARLY_PLIES);
    for (size_t i = 0; i < summary->row_count; i++) {
        write_row(&summary->rows[i], out);
        write_start(&starts->items[i], out);
    }
    if (summary->row_count != 1) {
        write_row(&summary->total, out);
        buffer_printf(out, "all %zu\n", starts->count);
    }
    table_align(out, "rrrrrrr");
    if (summary->distinct_is_estimate)
        buffer_append_text(out, "The distinct counts are estimated from a sample.\n");
    if (summary->total.games == 0)
        return;
    buffer_printf(out, "%.1f moves a game after the start. Ended by",
                  (double)summary->moves / (double)summary->total.games);
    const char *separator = "";
    for (int end = 0; end < GAME_ENDS; end++)
        if (summary->endings[end] > 0) {
            buffer_printf(out, "%s %s %" PRIu64, separator, game_end_name((GameEnd)end),
                          summary->endings[end]);
            separator = ",";
        }
    buffer_append_text(out, ".\n");
}

static json_t *tally_json(const Tally *tally)
{
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "games", json_count(tally->games), "black_wins",
                     json_count(tally->outcomes[OUTCOME_BLACK_WINS]), "draws",
                     json_count(tally->outcomes[OUTCOME_DRAW]), "white_wins",
                     json_count(tally->outcomes[OUTCOME_WHITE_WINS]), "distinct", json_count(tally->distinct),
                     "distinct_by_move_20", json_count(tally->distinct_early), "black_score",
                     finished_games(tally) > 0 ? json_decimal(black_score(tally), 4) : json_null());
}

void summary_write_json(const Summary *summary, const Starts *starts, Buffer *out)
{
    json_t *endings = json_object(), *rows = json_array();
    for (int end = 0; end < GAME_ENDS; end++)
        endings = json_object_with(endings, game_end_name((GameEnd)end), json_count(summary->endings[end]));
    for (size_t i = 0; i < summary->row_count; i++) {
        json_t *row =
            json_pack("{s:s}", "start", moves_text(starts->items[i].cells, starts->items[i].count).text);
        rows = json_array_with(rows, json_object_joined(row, tally_json(&summary->rows[i])));
    }
    json_t *rest = json_pack(
        "{s:b, s:o, s:o, s:o, s:o, s:o}", "distinct_is_estimate", summary->distinct_is_estimate, "moves",
        json_count(summary->moves), "searches", json_count(summary->searches), "search_seconds",
        json_decimal((double)summary->search_microseconds / 1e6, 3), "endings", endings, "starts", rows);
    json_write(out, json_object_joined(tally_json(&summary->total), rest), JSON_LONG_REALS);
    buffer_append_char(out, '\n');
}

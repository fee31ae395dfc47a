#include "eval-tuning/match/summary.h"

#include <inttypes.h>
#include <math.h>

#include "base/json.h"

ShortText format_elo(double elo)
{
    ShortText result;
    snprintf(result.text, sizeof result.text, "%+.1f", elo);
    return result;
}

static double cpu_ms_a_move(const PlayerTotals *player)
{
    return player->moves ? (double)player->cpu_microseconds / 1000 / (double)player->moves : 0;
}

static void write_sprt(const Match *match, Buffer *out)
{
    static const char *const verdicts[] = { "undecided", "H0 accepted", "H1 accepted" };
    buffer_printf(out, "SPRT         %s: LLR %.2f (bounds %.2f, %.2f) for H0 %+g, H1 %+g Elo\n",
                  verdicts[match->sprt.verdict], match->sprt.llr, match->sprt.lower, match->sprt.upper,
                  match->test.elo0, match->test.elo1);
}

void match_write_text(const Match *match, Buffer *out)
{
    const PairTally *tally = &match->tally;
    const PlayerTotals *first = &tally->players[FIRST_PLAYER];
    const PlayerTotals *second = &tally->players[SECOND_PLAYER];
    EloEstimate estimate = pentanomial_elo(&tally->results);

    buffer_printf(out, "Elo          %s for the first player, 95%% interval %s to %s\n",
                  format_elo(estimate.elo).text, format_elo(estimate.low).text,
                  format_elo(estimate.high).text);
    buffer_printf(out, "Score        %.1f%%: %s won, %s drawn, %s lost\n", 100 * estimate.score,
                  format_count(first->wins).text, format_count(pair_tally_draws(tally)).text,
                  format_count(second->wins).text);
    buffer_printf(out, "Pairs        %s; with 0, 0.5, 1, 1.5, 2 points:",
                  format_count(pentanomial_pairs(&tally->results)).text);
    for (int outcome = 0; outcome < PAIR_OUTCOMES; outcome++)
        buffer_printf(out, " %" PRIu64, tally->results.counts[outcome]);
    buffer_printf(out, "\nCPU a move   first %.3f ms, second %.3f ms\n", cpu_ms_a_move(first),
                  cpu_ms_a_move(second));
    if (tally->repeats)
        buffer_printf(out, "Repeats      %s more pairs were identical to earlier ones, and left out\n",
                      format_count(tally->repeats).text);
    if (first->faults || second->faults)
        buffer_printf(out, "Faults       first %s, second %s; their pairs are left out\n",
                      format_count(first->faults).text, format_count(second->faults).text);
    if (match->sequential)
        write_sprt(match, out);
}

static json_t *json_finite(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

static json_t *player_json(const PlayerTotals *player)
{
    return json_pack("{so sf sf so}", "moves", json_count(player->moves), "cpu_seconds",
                     (double)player->cpu_microseconds / 1e6, "cpu_ms_per_move", cpu_ms_a_move(player),
                     "faults", json_count(player->faults));
}

static json_t *sprt_json(const Match *match)
{
    if (!match->sequential)
        return json_null();
    const Sprt *test = &match->test;
    return json_pack("{ss sf sf sf sf sf sf sf}", "verdict", sprt_verdict_name(match->sprt.verdict), "llr",
                     match->sprt.llr, "lower", match->sprt.lower, "upper", match->sprt.upper, "elo0",
                     test->elo0, "elo1", test->elo1, "alpha", test->alpha, "beta", test->beta);
}

json_t *match_json(const Match *match)
{
    const PairTally *tally = &match->tally;
    const uint64_t *counts = tally->results.counts;
    EloEstimate estimate = pentanomial_elo(&tally->results);
    // clang-format off
    return json_pack("{so sf so so so so so so s[ooooo] so so so so}",
        "pairs", json_count(pentanomial_pairs(&tally->results)),
        "score", estimate.score,
        "elo", json_finite(estimate.elo),
        "elo_low", json_finite(estimate.low),
        "elo_high", json_finite(estimate.high),
        "wins", json_count(tally->players[FIRST_PLAYER].wins),
        "draws", json_count(pair_tally_draws(tally)),
        "losses", json_count(tally->players[SECOND_PLAYER].wins),
        "pentanomial", json_count(counts[0]), json_count(counts[1]), json_count(counts[2]),
                       json_count(counts[3]), json_count(counts[4]),
        "repeated_pairs", json_count(tally->repeats),
        "first", player_json(&tally->players[FIRST_PLAYER]),
        "second", player_json(&tally->players[SECOND_PLAYER]),
        "sprt", sprt_json(match));
    // clang-format on
}

#include "selfplay/outside/printout.h"

#include "base/array.h"
#include "tests/support/support.h"

Test(printout, reads_each_engines_values)
{
    const struct {
        const char *line;
        int score;
    } cases[] = {
        { "MESSAGE Depth 3-4 | Eval -200 | Time 0ms | H6 J8 J7", -SCORE_SCALE },
        { "MESSAGE depth 9-12 ev 100 n 41K n/ms 800 tm 51 pv H6 J8", SCORE_SCALE / 2 },
        { "MESSAGE depth 1-9 ev 73.1 winrate 55.0 drawrate 6.0 n 900 pv Xh7 Oi6", SCORE_SCALE },
        { "MESSAGE Eval +M7", SCORE_WIN - 7 },
        { "MESSAGE Eval -M6", -SCORE_WIN + 6 },
        { "MESSAGE Eval -M*", -SCORE_WIN + MAX_PLIES },
        { "MESSAGE ev W9", SCORE_WIN - 9 },
        { "MESSAGE ev L4", -SCORE_WIN + 4 },
        { "MESSAGE ev D12", 0 },
        { "MESSAGE ev 100.0", SCORE_ESTIMATE_MAX },
        { "MESSAGE Eval 99999999999999999999", SCORE_ESTIMATE_MAX },
        { "MESSAGE Eval nan", SCORE_NONE },
        { "MESSAGE Eval Disabled", SCORE_NONE },
        { "MESSAGE Eval Weights loaded", SCORE_NONE },
        { "MESSAGE Evaluator loaded in 30 ms", SCORE_NONE },
        { "DEBUG Eval 30", SCORE_NONE },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Printout printout;
        printout_init(&printout, 200);
        printout_read(&printout, cases[i].line);
        cr_assert_eq(printout.score, cases[i].score, "%s gave %d", cases[i].line, printout.score);
    }
}

Test(printout, prefers_a_win_rate_to_all_but_a_win)
{
    const char *const lines[] = {
        "INFO PV 0", "INFO EVAL +M5", "INFO WINRATE 1",      "INFO BESTLINE 9,5 0,14", "INFO PV DONE",
        "INFO PV 1", "INFO EVAL 9",   "INFO WINRATE 0.7311", "INFO BESTLINE 0,14",     "INFO PV DONE",
        "INFO PV 2", "INFO EVAL 1",   "INFO BESTLINE 20,20", "INFO PV DONE",
    };
    Printout printout;
    printout_init(&printout, 200);
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        printout_read(&printout, lines[i]);

    SearchResult result = printout_lines(&printout, 5);
    cr_assert_eq(result.line_count, 2);
    cr_assert_eq(result.lines[0].moves[0], cell_at(9, 9));
    cr_assert_eq(result.lines[0].score, SCORE_WIN - 5);
    cr_assert_eq(result.lines[1].moves[0], cell_at(0, 0));
    cr_assert_eq(result.lines[1].score, SCORE_SCALE);
}

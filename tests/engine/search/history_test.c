#include "engine/search/history.h"

#include <criterion/criterion.h>

static History history;
static SearchParams params;
static const MoveContext CONTEXT = { BLACK, { 20, 21 } };

static void start(void)
{
    history_clear(&history);
    params = search_params_initial();
    params.history_weight = 0;
    params.counter_bonus = 100;
    params.follow_up_bonus = 7;
}

TestSuite(history, .init = start);

Test(history, a_good_reply_is_favoured_after_the_same_moves_and_for_the_same_side)
{
    history_reward(&history, &params, CONTEXT, 50);
    cr_assert_eq(history_bonus(&history, &params, CONTEXT, 50), 107);
    cr_assert_eq(history_bonus(&history, &params, CONTEXT, 51), 0);
    cr_assert_eq(history_bonus(&history, &params, (MoveContext){ BLACK, { 20, 30 } }, 50), 100);
    cr_assert_eq(history_bonus(&history, &params, (MoveContext){ BLACK, { 30, 21 } }, 50), 7);
    cr_assert_eq(history_bonus(&history, &params, (MoveContext){ WHITE, { 20, 21 } }, 50), 0);
}

Test(history, the_correction_settles_between_nothing_and_a_steady_error)
{
    for (int error = -300; error <= 300; error += 600) {
        for (int i = 0; i < 200; i++)
            history_note_error(&history, CONTEXT, error - history_correction(&history, &params, CONTEXT), 32);
        int percent = 100 * history_correction(&history, &params, CONTEXT) / error;
        cr_assert(percent > 50 && percent < 100, "%d%%", percent);
    }
    cr_assert_eq(history_correction(&history, &params, (MoveContext){ WHITE, { 20, 21 } }), 0);
    history_clear(&history);
    cr_assert_eq(history_correction(&history, &params, CONTEXT), 0);
}

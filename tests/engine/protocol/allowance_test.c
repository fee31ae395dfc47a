#include "engine/protocol/allowance.h"

#include "base/array.h"
#include "tests/support/support.h"

static Allowance allowance_of(const char *const *lines)
{
    Allowance allowance = allowance_unset();
    for (; *lines; lines++) {
        bool bad = true;
        cr_assert(allowance_read(&allowance, *lines, &bad) && !bad, "%s", *lines);
    }
    return allowance;
}

#define ALLOWANCE(...) allowance_of((const char *const[]){ __VA_ARGS__, NULL })

Test(allowance, stays_under_the_turn_limit_and_the_clock)
{
    for (int turn = 1; turn < 10000000; turn *= 3) {
        for (int left = 1; left < 100000000; left *= 3) {
            Allowance allowance = ALLOWANCE(test_format("timeout_turn %d", turn), "time_increment 2000",
                                            test_format("time_left %d", left));
            SearchLimits limits = allowance_limits(&allowance, 20, 0);
            cr_assert(limits.milliseconds > 0 || limits.nodes > 0);
            cr_assert_leq(limits.milliseconds, turn);
            cr_assert_leq(limits.milliseconds, left);
        }
    }
}

Test(allowance, a_clock_that_it_keeps_itself_lasts_a_full_board)
{
    Allowance allowance = ALLOWANCE("timeout_match 10000");
    int64_t first = allowance_limits(&allowance, 0, 0).milliseconds;
    int64_t used = 0;
    for (int ply = 0; ply < BOARD_POINTS; ply += 2) {
        int64_t milliseconds = allowance_limits(&allowance, ply, 0).milliseconds + 2;
        allowance_spend(&allowance, milliseconds);
        used += milliseconds;
    }
    cr_assert(used > 9000 && used < 10000);
    allowance_start_game(&allowance);
    cr_assert_eq(allowance_limits(&allowance, 0, 0).milliseconds, first);
}

Test(allowance, reads_the_words_for_no_limit_and_for_no_time)
{
    const Allowance nodes_only[] = {
        ALLOWANCE("max_node 5000000000"),
        ALLOWANCE("max_node 5000000000", "timeout_turn 0", "timeout_match 0", "time_left 2147483647"),
        ALLOWANCE("max_node 5000000000", "timeout_match 0", "time_left -7", "max_depth -1"),
    };
    for (size_t i = 0; i < COUNT_OF(nodes_only); i++) {
        SearchLimits limits = allowance_limits(&nodes_only[i], 9, 0);
        cr_assert(limits.nodes == 5000000000 && limits.milliseconds == 0 && limits.depth == 0);
    }
    const Allowance at_once[] = { ALLOWANCE("timeout_turn 0", "max_node -1"), ALLOWANCE("time_left -20") };
    for (size_t i = 0; i < COUNT_OF(at_once); i++)
        cr_assert_eq(allowance_limits(&at_once[i], 9, 0).nodes, 300);

    Allowance none = ALLOWANCE("max_node 0");
    cr_assert_eq(allowance_limits(&none, 9, 100).milliseconds, 4900);
}

Test(allowance, is_pressed_under_a_short_limit_or_when_late)
{
    Allowance brisk = ALLOWANCE("timeout_turn 20");
    Allowance slow = ALLOWANCE("timeout_turn 2000");
    Allowance untimed = ALLOWANCE("max_node 100");
    cr_assert(allowance_is_pressed(&brisk, 9, 0) && allowance_is_pressed(&slow, 9, 1990));
    cr_assert_not(allowance_is_pressed(&slow, 9, 1931) || allowance_is_pressed(&untimed, 9, 100000));
}

Test(allowance, the_table_fits_the_memory_limit)
{
    Allowance allowance = ALLOWANCE("hash_size 1048576", "max_memory 67108864");
    cr_assert_eq(allowance_table_bytes(&allowance, (SearchLimits){ 0 }), 40 << 20);
    allowance = ALLOWANCE("hash_size 2048", "max_memory 0");
    cr_assert_eq(allowance_table_bytes(&allowance, (SearchLimits){ .nodes = 1 }), 2 << 20);
    allowance = ALLOWANCE("max_memory 1", "timeout_turn 99999999999999999999");
    cr_assert_eq(allowance_table_bytes(&allowance, allowance_limits(&allowance, 0, 0)), 64 << 10);
}

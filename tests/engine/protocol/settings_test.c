#include "engine/protocol/settings.h"

#include "base/array.h"
#include "tests/support/support.h"

static ManagerSettings settings_of(const char *const *lines)
{
    ManagerSettings settings = { .time = TIME_MANAGER_UNSET };
    for (; *lines; lines++)
        cr_assert_eq(manager_settings_read(&settings, *lines), SETTING_LIMIT, "%s", *lines);
    return settings;
}

#define SETTINGS(...) settings_of((const char *const[]){ __VA_ARGS__, NULL })
#define TIME(...) SETTINGS(__VA_ARGS__).time

Test(time_manager, stays_under_the_turn_limit_and_the_clock)
{
    for (int turn = 1; turn < 10000000; turn *= 3) {
        for (int left = 1; left < 100000000; left *= 3) {
            TimeManager time = TIME(test_format("timeout_turn %d", turn), "time_increment 2000",
                                    test_format("time_left %d", left));
            SearchLimits limits = time_manager_limits(&time, 20, 0);
            cr_assert(limits.milliseconds > 0 || limits.nodes > 0);
            cr_assert_leq(limits.milliseconds, turn);
            cr_assert_leq(limits.milliseconds, left);
        }
    }
}

Test(time_manager, a_clock_that_it_keeps_itself_lasts_a_full_board)
{
    TimeManager time = TIME("timeout_match 10000");
    int64_t first = time_manager_limits(&time, 0, 0).milliseconds;
    int64_t used = 0;
    for (int ply = 0; ply < BOARD_POINTS; ply += 2) {
        int64_t milliseconds = time_manager_limits(&time, ply, 0).milliseconds + 2;
        time_manager_spend(&time, milliseconds);
        used += milliseconds;
    }
    cr_assert(used > 9000 && used < 10000);
    time_manager_start_game(&time);
    cr_assert_eq(time_manager_limits(&time, 0, 0).milliseconds, first);
}

Test(time_manager, reads_the_words_for_no_limit_and_for_no_time)
{
    const TimeManager nodes_only[] = {
        TIME("max_node 5000000000"),
        TIME("max_node 5000000000", "timeout_turn 0", "timeout_match 0", "time_left 2147483647"),
        TIME("max_node 5000000000", "timeout_match 0", "time_left -7", "max_depth -1"),
    };
    for (size_t i = 0; i < COUNT_OF(nodes_only); i++) {
        SearchLimits limits = time_manager_limits(&nodes_only[i], 9, 0);
        cr_assert(limits.nodes == 5000000000 && limits.milliseconds == 0 && limits.depth == 0);
    }
    const TimeManager at_once[] = { TIME("timeout_turn 0", "max_node -1"), TIME("time_left -20") };
    for (size_t i = 0; i < COUNT_OF(at_once); i++)
        cr_assert_eq(time_manager_limits(&at_once[i], 9, 0).nodes, 300);

    TimeManager none = TIME("max_node 0");
    cr_assert_eq(time_manager_limits(&none, 9, 100).milliseconds, 4900);
}

Test(time_manager, is_pressed_under_a_short_limit_or_when_late)
{
    TimeManager brisk = TIME("timeout_turn 20");
    TimeManager slow = TIME("timeout_turn 2000");
    TimeManager untimed = TIME("max_node 100");
    cr_assert(time_manager_is_pressed(&brisk, 9, 0) && time_manager_is_pressed(&slow, 9, 1990));
    cr_assert_not(time_manager_is_pressed(&slow, 9, 1931) || time_manager_is_pressed(&untimed, 9, 100000));
}

Test(manager_settings, the_table_fits_the_memory_limit)
{
    ManagerSettings settings = SETTINGS("hash_size 1048576", "max_memory 67108864");
    cr_assert_eq(manager_settings_table_bytes(&settings, 0), 40 << 20);
    settings = SETTINGS("hash_size 2048", "max_memory 0", "max_node 1");
    cr_assert_eq(manager_settings_table_bytes(&settings, 0), 2 << 20);
    settings = SETTINGS("max_memory 1", "timeout_turn 99999999999999999999");
    cr_assert_eq(manager_settings_table_bytes(&settings, 0), 64 << 10);
}

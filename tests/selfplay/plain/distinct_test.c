#include "selfplay/plain/distinct.h"

#include "engine/rules/symmetry.h"
#include "tests/support/runs.h"

Test(distinct, sees_through_symmetry)
{
    MoveList game = test_move_list("h8i9j10g9k8a2");
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        MoveList turned = game;
        for (int i = 0; i < game.count; i++)
            turned.cells[i] = symmetry_apply(symmetry, game.cells[i]);
        cr_assert_eq(distinct_game_key(&turned, 20), distinct_game_key(&game, 20));
    }
}

Test(distinct, tells_a_transposition_from_the_same_game)
{
    MoveList game = test_move_list("h8i9j10g9k8a2");
    MoveList transposed = test_move_list("h8i9k8g9j10b2");
    cr_assert_eq(distinct_game_key(&game, 2), distinct_game_key(&transposed, 2));
    cr_assert_neq(distinct_game_key(&game, 5), distinct_game_key(&transposed, 5));
}

static uint64_t count_twice_over(uint64_t keys, size_t capacity)
{
    DistinctCounter counter = { .capacity = capacity };
    uint64_t count = 0;
    for (uint64_t i = 0; i < 2 * keys; i++)
        count += distinct_counter_add(&counter, i % keys);
    cr_assert_leq(counter.sample.count, capacity);
    distinct_counter_free(&counter);
    return count;
}

Test(distinct, is_exact_within_its_memory_and_close_beyond)
{
    cr_assert_eq(count_twice_over(1999, 2000), 1999);
    uint64_t estimate = count_twice_over(100000, 2000);
    cr_assert(estimate > 93000 && estimate < 107000, "%d", (int)estimate);
}

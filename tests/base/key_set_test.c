#include "base/key_set.h"

#include <criterion/criterion.h>

Test(key_set, holds_each_key_once_and_lists_them_in_order)
{
    KeySet set = { 0 };
    for (int pass = 0; pass < 2; pass++)
        for (uint64_t key = 500; key-- > 0;)
            cr_assert_eq(key_set_add(&set, key << 55 | key % 7), pass == 0);
    cr_assert_eq(set.count, 500);
    cr_assert(key_set_has(&set, 0) && !key_set_has(&set, 1));
    g_autofree uint64_t *keys = key_set_sorted(&set);
    for (uint64_t key = 0; key < 500; key++)
        cr_assert_eq(keys[key], key << 55 | key % 7);
    key_set_free(&set);
    cr_assert_not(key_set_has(&set, 0));
}

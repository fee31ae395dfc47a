#include "base/key_set.h"

#include <criterion/criterion.h>

Test(key_set, holds_each_key_once_while_it_grows)
{
    KeySet set = { 0 };
    for (int pass = 0; pass < 2; pass++)
        for (uint64_t key = 0; key < 5000; key++) {
            bool is_new;
            cr_assert(key_set_add(&set, key << 32, &is_new, NULL));
            cr_assert_eq(is_new, pass == 0);
        }
    cr_assert_eq(set.count, 5000);
    cr_assert_not(key_set_has(&set, 1));
    key_set_free(&set);
    cr_assert_not(key_set_has(&set, 0));
}

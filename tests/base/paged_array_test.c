#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/keyed_array.h"
#include "base/random.h"
#include "tests/support/runs.h"

enum { SHELF = 1, SMALL_CACHE = 1 << 16, ITEMS = 20000 };

static Database *open_database(void)
{
    return database_open(test_path("a.db"), SMALL_CACHE);
}

static void save(PagedArray *array, Database *database)
{
    Error err;
    assert_ok(paged_array_save(array, database, SHELF, &err) && database_commit(database, &err), err);
}

static PagedArray restored(void)
{
    Database *database = open_database();
    PagedArray array = paged_array_of(sizeof(uint64_t));
    Error err;
    assert_ok(paged_array_restore(&array, database, SHELF, &err), err);
    database_release(database);
    return array;
}

static void fill(PagedArray *array, uint64_t value)
{
    for (size_t i = 0; i < array->count; i++)
        *(uint64_t *)paged_array_at(array, i) = value;
}

static void save_filled(size_t count, uint64_t value)
{
    Database *database = open_database();
    PagedArray array = paged_array_of(sizeof(uint64_t));
    cr_assert(paged_array_extend(&array, count));
    fill(&array, value);
    save(&array, database);
    paged_array_free(&array);
    database_release(database);
}

Test(paged_array, equals_a_plain_array_however_it_is_saved_and_restored)
{
    static uint64_t plain[ITEMS];
    Random random = random_seeded(1);
    Database *database = open_database();
    PagedArray array = paged_array_of(sizeof(uint64_t));
    for (int round = 0; round < 40; round++) {
        cr_assert(paged_array_extend(&array, 1 + (size_t)random_int(&random, ITEMS / 40)));
        for (int changes = random_int(&random, 30); changes > 0; changes--) {
            size_t at = (size_t)random_int(&random, (int)array.count);
            cr_assert_eq(*(uint64_t *)paged_array_at(&array, at), plain[at]);
            *(uint64_t *)paged_array_at(&array, at) = plain[at] = random_mix(at + (size_t)round);
        }
        save(&array, database);
        if (round % 3 == 0)
            cr_assert(paged_array_restore(&array, database, SHELF, NULL));
    }
    cr_assert_arr_eq(paged_array_range(&array, 0, array.count), plain, array.count * sizeof *plain);
    paged_array_free(&array);
    database_release(database);
}

Test(paged_array, a_kill_undoes_what_was_written_since_the_commit)
{
    enum { PAST_SQLITES_CACHE = 6 << 20 };
    save_filled(PAST_SQLITES_CACHE, 1);
    pid_t child = fork();
    if (child == 0) {
        Database *database = open_database();
        PagedArray array = paged_array_of(sizeof(uint64_t));
        paged_array_restore(&array, database, SHELF, NULL);
        fill(&array, 2);
        paged_array_save(&array, database, SHELF, NULL);
        (void)raise(SIGKILL);
    }
    cr_assert_eq(waitpid(child, NULL, 0), child);
    cr_assert(path_exists(test_path("a.db-journal")));
    PagedArray array = restored();
    size_t changed = 0;
    for (size_t i = 0; i < array.count; i++)
        changed += *(uint64_t *)paged_array_at(&array, i) != 1;
    cr_assert(array.count == PAST_SQLITES_CACHE && changed == 0);
    paged_array_free(&array);
}

Test(paged_array, a_damaged_page_reads_as_zeros_and_is_reported)
{
    save_filled(ITEMS, UINT64_MAX);
    test_flip_byte(test_path("a.db"), test_read_bytes(test_path("a.db"))->size - 9);
    Database *database = open_database();
    PagedArray array = paged_array_of(sizeof(uint64_t));
    cr_assert(paged_array_restore(&array, database, SHELF, NULL));
    const uint64_t *items = paged_array_range(&array, 0, ITEMS);
    for (size_t i = 0; i < ITEMS; i++)
        cr_assert(items[i] == UINT64_MAX || items[i] == 0);
    Error err;
    cr_assert_not(database_commit(database, &err));
    assert_contains(err.message, "a.db: it is damaged");
    paged_array_free(&array);
    database_release(database);
}

Test(paged_array, a_database_serves_one_user_at_a_time)
{
    Database *first = open_database();
    Database *second = open_database();
    cr_assert(database_health(first) == DATABASE_SOUND && database_health(second) == DATABASE_LOCKED);
    database_release(first);
    database_release(second);
}

Test(paged_array, keys_are_found_after_growing_in_a_database)
{
    Database *database = open_database();
    KeyedArray array = keyed_array_of(2 * sizeof(uint64_t));
    for (uint32_t i = 0; i < ITEMS; i++) {
        cr_assert_eq(keyed_array_add(&array, random_mix(i + 1)), i);
        if (i % 1999 == 0)
            cr_assert(keyed_array_save(&array, database, SHELF, NULL) &&
                      keyed_array_restore(&array, database, SHELF, NULL));
    }
    for (uint32_t i = 0; i < ITEMS; i++)
        cr_assert(keyed_array_find(&array, random_mix(i + 1), UINT64_MAX) == i &&
                  keyed_array_find(&array, random_mix(i + 1) ^ 1, UINT64_MAX) == NO_ITEM);
    keyed_array_free(&array);
    database_release(database);
}

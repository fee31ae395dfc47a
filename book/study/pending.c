#include "book/study/pending.h"

#include "engine/rules/symmetry.h"

// NOLINTBEGIN(performance-no-int-to-ptr): GLib keeps numbers as pointers
uint64_t pending_games(const Pending *pending, uint64_t key)
{
    return pending->games_through
               ? GPOINTER_TO_SIZE(g_hash_table_lookup(pending->games_through, GSIZE_TO_POINTER(key)))
               : 0;
}

static void count_game(Pending *pending, uint64_t key)
{
    if (!pending->games_through)
        pending->games_through = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(pending->games_through, GSIZE_TO_POINTER(key),
                        GSIZE_TO_POINTER(pending_games(pending, key) + 1));
}
// NOLINTEND(performance-no-int-to-ptr)

void pending_add(Pending *pending, const Job *job)
{
    SymmetricKey key = { 0 };
    for (int ply = 0; ply <= job->start.count; ply++) {
        if (ply > 0)
            symmetric_key_toggle(&key, (Colour)((ply - 1) % 2), job->start.cells[ply - 1]);
        if (job->kind == JOB_GAME)
            count_game(pending, symmetric_key_canonical(&key, NULL));
    }
    if (job->kind == JOB_GAME) {
        pending->games++;
        return;
    }
    pending->nodes += job->kind == JOB_SEARCH ? job->search.nodes : job->proof.nodes;
    key_set_add(&pending->worked_on, symmetric_key_canonical(&key, NULL));
}

void pending_free(Pending *pending)
{
    key_set_free(&pending->worked_on);
    g_clear_pointer(&pending->games_through, g_hash_table_unref);
}

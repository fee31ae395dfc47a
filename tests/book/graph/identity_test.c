#include "book/graph/identity.h"

#include "book/file/working.h"
#include "book/graph/graph.h"
#include "book/tools/merge.h"
#include "tests/support/books.h"

enum { PLIES = 80 };

static uint64_t canonical_key(const MoveList *line, int *symmetry)
{
    SymmetricKey key = symmetric_key_of(line->cells, line->count);
    return symmetric_key_canonical(&key, symmetry);
}

static Cell nth_point(int n)
{
    return cell_at(n % BOARD_SIZE, n / BOARD_SIZE);
}

/* Keys are sums over GF(2), so among 65 ways to move one stone, some set leaves the key as it was. */
static void find_collision(MoveList *first, MoveList *second)
{
    *first = (MoveList){ .count = PLIES };
    for (int ply = 0; ply < PLIES; ply++)
        first->cells[ply] = nth_point(ply);
    int symmetry = 0;
    uint64_t key = canonical_key(first, &symmetry);
    struct {
        uint64_t change;
        bool moved[PLIES];
    } basis[64] = { 0 }, sum;
    for (int ply = 0; ply < PLIES; ply++) {
        SymmetricKey change = { 0 };
        symmetric_key_toggle(&change, (Colour)(ply % 2), nth_point(ply));
        symmetric_key_toggle(&change, (Colour)(ply % 2), nth_point(PLIES + ply));
        sum = (__typeof__(sum)){ .change = change.keys[symmetry] };
        sum.moved[ply] = true;
        for (int bit; sum.change && basis[bit = __builtin_ctzll(sum.change)].change;) {
            sum.change ^= basis[bit].change;
            for (int i = 0; i < PLIES; i++)
                sum.moved[i] ^= basis[bit].moved[i];
        }
        if (sum.change)
            basis[__builtin_ctzll(sum.change)] = sum;
        *second = *first;
        for (int i = 0; i < PLIES; i++)
            second->cells[i] = nth_point(sum.moved[i] ? PLIES + i : i);
        if (canonical_key(second, NULL) == key)
            return;
    }
    cr_assert_fail("no collision");
}

static Book *book_with_proof(const MoveList *line, Outcome proof)
{
    Book *book = books_create();
    cr_assert(book_fold_proof(book, line->cells, line->count, proof, CELL_NONE, 1, NULL));
    book_back_up(book);
    return book;
}

static void assert_holds_only_first(Book *book, const MoveList *first, const MoveList *second)
{
    book_back_up(book);
    BookCursor at = book_find(book, first->cells, PLIES);
    cr_assert_eq(book_position(book, &at).proof, OUTCOME_BLACK_WINS);
    cr_assert_eq(book_find(book, second->cells, PLIES).node, BOOK_NO_NODE);
    at = book_find(book, second->cells, PLIES - 1);
    cr_assert_eq(book_step(book, &at, second->cells[PLIES - 1]).node, BOOK_NO_NODE);
}

Test(identity, two_positions_of_one_key_share_no_verdict)
{
    MoveList first;
    MoveList second;
    find_collision(&first, &second);
    Book *book = book_with_proof(&first, OUTCOME_BLACK_WINS);
    assert_holds_only_first(book, &first, &second);

    Book *other = book_with_proof(&second, OUTCOME_WHITE_WINS);
    cr_assert(book_merge(book, other, false, NULL));
    assert_holds_only_first(book, &first, &second);

    cr_assert(book_fold_proof(book, second.cells, PLIES, OUTCOME_WHITE_WINS, CELL_NONE, 1, NULL));
    assert_holds_only_first(book, &first, &second);
    book_destroy(other);
    book_destroy(book);
}

Test(identity, a_book_grown_in_a_database_equals_one_grown_in_memory)
{
    Book *plain = books_create();
    Book *stored = books_create();
    for (uint64_t seed = 1; seed <= 6; seed++) {
        books_add_random(plain, seed, 60);
        books_add_random(stored, seed, 60);
        Database *database =
            stored->database ? database_hold(stored->database) : database_open(test_path("a.db"), 0);
        cr_assert(book_store(stored, database, NULL) && database_commit(database, NULL));
        if (seed % 2) {
            book_destroy(stored);
            stored = book_restore(database, NULL);
        }
        database_release(database);
    }
    cr_assert(books_have_same_bytes(plain, stored));
    book_destroy(plain);
    book_destroy(stored);
}

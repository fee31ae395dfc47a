#include <stdlib.h>

#include "book/file/container.h"
#include "book/file/file.h"
#include "book/file/reader.h"
#include "engine/notation/moves.h"
#include "tests/support/books.h"

static Book *reloaded(Book *book)
{
    Error err;
    void *bytes = NULL;
    size_t size = 0;
    assert_ok(book_save_bytes(book, &bytes, &size, &err), err);
    Book *copy = book_load_bytes(bytes, size, "memory", &err);
    assert_ok(copy, err);
    free(bytes);
    book_destroy(book);
    return copy;
}

Test(book_file, saving_and_backing_up_between_rounds_changes_nothing)
{
    Book *at_once = books_create();
    Book *by_rounds = books_create();
    for (uint64_t round = 0; round < 6; round++) {
        books_add_random(at_once, round % 4, 150); /* the last two rounds repeat games */
        books_add_random(by_rounds, round % 4, 150);
        if (round % 2)
            by_rounds = reloaded(by_rounds);
        else
            book_back_up(by_rounds);
    }
    cr_assert_gt(books_position(by_rounds, "").repeats, 100);
    cr_assert(books_have_same_bytes(at_once, by_rounds));
    book_destroy(at_once);
    book_destroy(by_rounds);
}

Test(book_file, an_empty_book_and_its_notes_survive)
{
    Error err;
    Book *book = books_create();
    assert_ok(book_set_note(book, "b", "old", &err) && book_set_note(book, "c", "gone", &err) &&
                  book_set_note(book, "a", "first", &err) && book_set_note(book, "b", "new", &err) &&
                  book_set_note(book, "c", NULL, &err),
              err);
    book = reloaded(book);
    cr_assert_eq(book_size(book), 1);
    cr_assert_eq(book_manifest(book)->note_count, 2);
    cr_assert_str_eq(book_manifest_note(book_manifest(book), "a"), "first");
    cr_assert_str_eq(book_manifest_note(book_manifest(book), "b"), "new");
    book_destroy(book);
}

static bool same_position(const BookPosition *a, const BookPosition *b)
{
    return a->ply == b->ply && memcmp(&a->selfplay, &b->selfplay, sizeof(Tally)) == 0 &&
           memcmp(&a->imported, &b->imported, sizeof(Tally)) == 0 &&
           memcmp(&a->played, &b->played, sizeof(Tally)) == 0 && a->search.score == b->search.score &&
           a->search.nodes == b->search.nodes && a->proof_nodes == b->proof_nodes && a->basis == b->basis &&
           a->estimate.value == b->estimate.value && a->estimate.error == b->estimate.error;
}

static bool answer_matches(const Book *book, const BookCursor *at, const BookAnswer *answer)
{
    BookPosition position = book_position(book, at);
    BookMove moves[BOOK_MAX_MOVES];
    bool same = answer->found == (at->node != BOOK_NO_NODE) && same_position(&position, &answer->position) &&
                position.outside_move == answer->position.outside_move &&
                !position.comment == !answer->position.comment &&
                book_moves(book, at, BOOK_MOVES_ALL, moves) == answer->move_count;
    for (int i = 0; same && i < answer->move_count; i++) {
        BookCursor next = book_step(book, at, answer->moves[i].cell);
        position = book_position(book, &next);
        same = next.node != BOOK_NO_NODE && same_position(&position, &answer->moves[i].position);
    }
    return same;
}

Test(book_file, the_reader_answers_as_the_graph_does)
{
    Error err;
    Book *book = books_create();
    books_add_random(book, 1, 600);
    BookReader *reader = book_reader_open(books_save(book, "a.book"), &err);
    assert_ok(reader, err);
    cr_assert_eq(book_reader_size(reader), book_size(book));

    Random random = random_seeded(2);
    static BookAnswer answer;
    int found = 0;
    for (int i = 0; i < 300; i++) {
        MoveList line = books_random_line(&random, i % 8);
        BookCursor at = book_find(book, line.cells, line.count);
        assert_ok(book_reader_query(reader, line.cells, line.count, &answer, &err), err);
        cr_assert(answer_matches(book, &at, &answer));
        found += answer.found;
    }
    cr_assert(found > 100 && found < 290, "found %d", found);
    book_reader_close(reader);
    book_destroy(book);
}

enum { STRANGER_PLIES = 4, STRANGER_CANDIDATES = 200000 };

typedef struct {
    uint64_t key;
    Cell cells[STRANGER_PLIES];
} KeyedLine;

static int compare_keys(const void *a, const void *b)
{
    uint64_t first = ((const KeyedLine *)a)->key;
    uint64_t second = ((const KeyedLine *)b)->key;
    return (first > second) - (first < second);
}

/* Two positions that a small book's short keys cannot tell apart. */
static void find_lookalikes(KeyedLine pair[2])
{
    static KeyedLine lines[STRANGER_CANDIDATES];
    Random random = random_seeded(1);
    for (KeyedLine *line = lines; line < lines + STRANGER_CANDIDATES; line++) {
        for (int ply = 0; ply < STRANGER_PLIES; ply++) { /* in rows of its own, so that no point repeats */
            int x = random_int(&random, BOARD_SIZE);
            line->cells[ply] = cell_at(x, 3 * ply + random_int(&random, 3));
        }
        SymmetricKey key = symmetric_key_of(line->cells, STRANGER_PLIES);
        line->key = symmetric_key_canonical(&key, NULL);
    }
    qsort(lines, STRANGER_CANDIDATES, sizeof lines[0], compare_keys);
    for (int i = 1; i < STRANGER_CANDIDATES; i++) {
        uint64_t difference = lines[i - 1].key ^ lines[i].key;
        if (difference && difference >> (64 - MIN_KEY_BITS) == 0) {
            memcpy(pair, &lines[i - 1], 2 * sizeof lines[0]);
            return;
        }
    }
    cr_assert_fail("no two positions share a short key");
}

Test(book_file, a_position_that_only_shares_a_short_key_is_not_found)
{
    KeyedLine pair[2] = { 0 };
    find_lookalikes(pair);
    Error err;
    Book *book = books_create();
    books_add_game(book, moves_text(pair[0].cells, STRANGER_PLIES).text, OUTCOME_DRAW);
    BookReader *reader = book_reader_open(books_save(book, "a.book"), &err);
    assert_ok(reader, err);

    static BookAnswer answer;
    assert_ok(book_reader_query(reader, pair[0].cells, STRANGER_PLIES, &answer, &err), err);
    cr_assert(answer.found);
    assert_ok(book_reader_query(reader, pair[1].cells, STRANGER_PLIES, &answer, &err), err);
    cr_assert_not(answer.found);
    book_reader_close(reader);
    book_destroy(book);
}

static bool is_refused(const uint8_t *bytes, size_t size, const char *reason)
{
    Error err;
    Book *book = book_load_bytes(bytes, size, "my.book", &err);
    bool refused = !book && strstr(err.message, "my.book") && strstr(err.message, reason);
    book_destroy(book);
    return refused;
}

/* zstd ignores a few bits of its headers, and changing those changes nothing. */
static bool is_refused_or_unharmed(const uint8_t *bytes, size_t size, Book *original)
{
    Book *book = book_load_bytes(bytes, size, "my.book", NULL);
    bool ok = book ? books_have_same_bytes(book, original) : is_refused(bytes, size, "");
    book_destroy(book);
    return ok;
}

Test(book_file, every_cut_and_every_damaged_byte_is_refused_by_name)
{
    Book *book = books_create();
    books_add_random(book, 3, 12);
    const Buffer *file = test_read_bytes(books_save(book, "a.book"));
    size_t at = 1;
    while (at < file->size && is_refused(file->data, at, "cut short"))
        at++;
    cr_assert_eq(at, file->size, "cut to %zu bytes", at);
    cr_assert(is_refused(file->data, file->size + 1, "damaged"));

    for (at = 0; at < file->size; at++) {
        file->data[at] ^= (uint8_t)(1U << at % 8);
        if (!is_refused_or_unharmed(file->data, file->size, book))
            cr_assert_fail("byte %zu", at);
        file->data[at] ^= (uint8_t)(1U << at % 8);
    }
    book_destroy(book);
}

Test(book_file, other_files_and_newer_versions_are_told_apart)
{
    cr_assert(is_refused((const uint8_t *)"", 0, "empty"));
    cr_assert(is_refused((const uint8_t *)"h8i9j10\t1-0\n", 12, "not a Tengen book"));
    cr_assert(is_refused((const uint8_t *)"TENGENBK\x03\0\0\0\xfc\xff\xff\xff", 16, "newer Tengen"));
}

Test(book_file, a_position_takes_at_most_ten_bytes)
{
    Book *book = books_create();
    books_add_random(book, 4, 1000);
    cr_assert_leq(test_read_bytes(books_save(book, "a.book"))->size, 10 * book_size(book));
    book_destroy(book);
}

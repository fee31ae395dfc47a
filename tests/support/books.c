#include "tests/support/books.h"

#include <stdlib.h>

#include "book/file/file.h"
#include "engine/notation/moves.h"

MoveList books_moves(const char *text)
{
    Error err;
    MoveList moves;
    assert_ok(moves_parse(text, &moves, &err), err);
    return moves;
}

Cell books_cell(const char *text)
{
    return books_moves(text).cells[0];
}

Book *books_create(void)
{
    Error err;
    Book *book = book_create(GAME_RENJU, BOOK_DEFAULT_DEPTH, &err);
    assert_ok(book, err);
    return book;
}

void books_add_game(Book *book, const char *moves, Outcome outcome)
{
    Error err;
    MoveList list = books_moves(moves);
    assert_ok(book_fold_game(book, list.cells, list.count, 0, outcome, &err), err);
}

void books_add_import(Book *book, const char *moves, Outcome outcome)
{
    Error err;
    MoveList list = books_moves(moves);
    assert_ok(book_fold_import(book, list.cells, list.count, outcome, &err), err);
}

void books_add_proof(Book *book, const char *moves, Outcome proof, Cell move)
{
    Error err;
    MoveList list = books_moves(moves);
    assert_ok(book_fold_proof(book, list.cells, list.count, proof, move, 1000, &err), err);
}

SearchResult books_search_result(const char *found)
{
    SearchResult result = { 0 };
    for (const char *equals; (equals = strchr(found, '='));) {
        SearchLine *line = &result.lines[result.line_count++];
        line->length = 1;
        line->moves[0] = books_cell(test_format("%.*s", (int)(equals - found), found));
        char *end = NULL;
        line->score = (int)strtol(equals + 1, &end, 10);
        found = end;
    }
    return result;
}

void books_add_search(Book *book, const char *moves, uint64_t nodes, const char *found)
{
    Error err;
    MoveList list = books_moves(moves);
    SearchResult result = books_search_result(found);
    FoldedSearch search = { .nodes = nodes, .lines = result.line_count, .found = &result };
    assert_ok(book_fold_search(book, list.cells, list.count, &search, &err), err);
}

BookPosition books_position(Book *book, const char *moves)
{
    book_back_up(book);
    MoveList list = books_moves(moves);
    BookCursor at = book_find(book, list.cells, list.count);
    return book_position(book, &at);
}

MoveList books_random_line(Random *random, int length)
{
    static Board board;
    board_init(&board, GAME_RENJU);
    while (board.moves.count < length) {
        int reach = 1 + board.moves.count / 6;
        int x = BOARD_SIZE / 2 - reach + random_int(random, 2 * reach + 1);
        int y = BOARD_SIZE / 2 - reach + random_int(random, 2 * reach + 1);
        if (board_legality(&board, cell_at(x, y)) != MOVE_LEGAL)
            continue;
        board_play(&board, cell_at(x, y));
        if (board_outcome(&board) != OUTCOME_UNFINISHED)
            board_undo(&board);
    }
    return board.moves;
}

static bool add_random_search(Book *book, Random *random, const MoveList *line, int ply, Error *err)
{
    SearchResult found = { .line_count = 1 + random_int(random, 3) };
    for (int i = 0; i < found.line_count; i++)
        found.lines[i] = (SearchLine){ 200 - 150 * i - random_int(random, 150), 1, { line->cells[ply + i] } };
    FoldedSearch search = { 6000 + random_below(random, 100000), found.line_count, NULL, &found };
    return book_fold_search(book, line->cells, ply, &search, err);
}

static bool add_random_evidence(Book *book, Random *random, Error *err)
{
    MoveList line = books_random_line(random, 7 + random_int(random, 16));
    Outcome outcome = (Outcome)(1 + random_int(random, 3));
    int ply = random_int(random, 5);
    switch (random_int(random, 8)) {
    case 0:
        return add_random_search(book, random, &line, ply, err);
    case 1:
        return book_fold_proof(book, line.cells, ply, OUTCOME_UNFINISHED, CELL_NONE, 500, err);
    case 2:
        return book_fold_comment(book, line.cells, 5, "花月, a note", err);
    case 3:
        return book_fold_import(book, line.cells, line.count, outcome, err);
    default:
        return book_fold_game(book, line.cells, line.count, ply, outcome, err);
    }
}

void books_add_random_games(Book *book, uint64_t seed, int count, int length)
{
    Random random = random_seeded(seed);
    for (int i = 0; i < count; i++) {
        MoveList moves = books_random_line(&random, length);
        cr_assert(book_fold_game(book, moves.cells, moves.count, 0, OUTCOME_DRAW, NULL));
    }
}

void books_add_random(Book *book, uint64_t seed, int count)
{
    Error err;
    Random random = random_seeded(seed);
    bool ok = true;
    for (int i = 0; ok && i < count; i++)
        ok = add_random_evidence(book, &random, &err);
    assert_ok(ok, err);
}

const char *books_save(Book *book, const char *name)
{
    Error err;
    assert_ok(book_save(book, test_path(name), &err), err);
    return test_path(name);
}

bool books_have_same_bytes(Book *a, Book *b)
{
    const Buffer *first = test_read_bytes(books_save(a, "first.book"));
    const Buffer *second = test_read_bytes(books_save(b, "second.book"));
    return first->size == second->size && memcmp(first->data, second->data, first->size) == 0;
}

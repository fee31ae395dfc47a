#include "book/tools/aids.h"

#include <glib.h>

#include "book/file/reader.h"
#include "book/prove/attempt.h"

static void *open_book(const char *path, GameKind game, Error *err)
{
    BookReader *reader = book_reader_open(path, err);
    if (reader && book_reader_manifest(reader)->game != game) {
        error_write(err, "%s is no book of %s", path, game_kind_name(game));
        g_clear_pointer(&reader, book_reader_close);
    }
    return reader;
}

static bool book_move(void *book, const Board *board, Cell *move, Error *err)
{
    g_autofree BookAnswer *answer = g_new(BookAnswer, 1);
    if (!book_reader_query(book, board->moves.cells, board->moves.count, answer, err))
        return false;
    *move = book_answer_best_move(answer);
    return *move == CELL_NONE || board_legality(board, *move) == MOVE_LEGAL ||
           error_set(err, "a player's book has an illegal move");
}

static void close_book(void *book)
{
    book_reader_close(book);
}

const JobAids BOOK_AIDS = { prover_attempt, open_book, book_move, close_book };

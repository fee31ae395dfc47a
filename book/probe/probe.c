#include <stdio.h>

#include "book/file/reader.h"
#include "book/probe/tengen_book.h"

_Static_assert((int)TENGEN_MAX_MOVES == (int)BOOK_MAX_MOVES, "a probe holds every move");

struct TengenBook {
    BookReader *reader;
    Error err;
    BookAnswer answer;
};

TengenBook *tengen_book_open(const char *path, char *error, size_t error_size)
{
    TengenBook *book = calloc(1, sizeof *book);
    if (book)
        book->reader = book_reader_open(path, &book->err);
    if (book && book->reader)
        return book;
    snprintf(error, error_size, "%s", book ? book->err.message : "out of memory");
    free(book);
    return NULL;
}

void tengen_book_close(TengenBook *book)
{
    if (book)
        book_reader_close(book->reader);
    free(book);
}

TengenGame tengen_book_game(const TengenBook *book)
{
    return book_reader_manifest(book->reader)->game == GAME_RENJU ? TENGEN_RENJU : TENGEN_FREESTYLE;
}

const char *tengen_book_error(const TengenBook *book)
{
    return book->err.message;
}

static bool read_moves(const TengenPoint *points, size_t count, MoveList *moves, Error *err)
{
    if (count > MAX_PLIES)
        return error_set(err, "%zu moves are more than a game can have", count);
    CellSet taken = { 0 };
    for (moves->count = 0; moves->count < (int)count; moves->count++) {
        TengenPoint point = points[moves->count];
        Cell cell = CELL_PASS;
        if (point.x != -1 || point.y != -1) {
            if (!point_on_board(point.x, point.y))
                return error_set(err, "move %d, (%d, %d), is off the board", moves->count + 1, point.x,
                                 point.y);
            cell = cell_at(point.x, point.y);
            if (cell_set_has(&taken, cell))
                return error_set(err, "move %d, (%d, %d), is occupied", moves->count + 1, point.x, point.y);
            cell_set_add(&taken, cell);
        }
        moves->cells[moves->count] = cell;
    }
    return true;
}

static TengenPoint point_of(Cell cell)
{
    return cell_on_board(cell) ? (TengenPoint){ cell_x(cell), cell_y(cell) } : (TengenPoint){ -1, -1 };
}

static TengenStatistics statistics_of(const BookPosition *position)
{
    static const TengenValueKind KINDS[] = { [BASIS_NONE] = TENGEN_VALUE_NONE,
                                             [BASIS_IMPORTED] = TENGEN_VALUE_IMPORTED,
                                             [BASIS_ENGINE] = TENGEN_VALUE_ESTIMATED };
    Tally tally = book_position_tally(position);
    return (TengenStatistics){
        .black_wins = tally.black_wins,
        .draws = tally.draws,
        .white_wins = tally.white_wins,
        .kind = position->proof != OUTCOME_UNFINISHED ? TENGEN_VALUE_PROVED : KINDS[position->basis],
        .value = position->estimate.value,
        .error = position->estimate.error,
    };
}

int tengen_book_probe(TengenBook *book, const TengenPoint *moves, size_t count, TengenProbe *probe)
{
    *probe = (TengenProbe){ 0 };
    BookAnswer *answer = &book->answer;
    MoveList line;
    if (!read_moves(moves, count, &line, &book->err) ||
        !book_reader_query(book->reader, line.cells, line.count, answer, &book->err))
        return -1;
    if (!answer->found)
        return 0;
    Cell best = book_answer_best_move(answer);
    probe->position = statistics_of(&answer->position);
    probe->has_best = best != CELL_NONE;
    probe->best = point_of(best);
    probe->move_count = answer->move_count;
    for (int i = 0; i < answer->move_count; i++)
        probe->moves[i] =
            (TengenMove){ point_of(answer->moves[i].cell), statistics_of(&answer->moves[i].position) };
    return 1;
}

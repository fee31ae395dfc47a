/* Prints what a Tengen book knows of a position.
 *
 *     cc probe_book.c $(pkg-config --cflags --libs tengen-book) -o probe_book
 *     ./probe_book tengen.book h8 i9 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <tengen_book.h>

static void print_point(TengenPoint point)
{
    if (point.x < 0)
        printf("pass");
    else
        printf("%c%d", 'a' + point.x, point.y + 1);
}

static void print_statistics(const TengenStatistics *statistics)
{
    printf("\t%" PRIu64 " games", statistics->black_wins + statistics->draws + statistics->white_wins);
    if (statistics->kind != TENGEN_VALUE_NONE)
        printf("\t%.3f for Black%s", statistics->value,
               statistics->kind == TENGEN_VALUE_PROVED ? ", proved" : "");
    printf("\n");
}

static void print_probe(const TengenProbe *probe)
{
    printf("position");
    print_statistics(&probe->position);
    for (int i = 0; i < probe->move_count; i++) {
        print_point(probe->moves[i].point);
        print_statistics(&probe->moves[i].after);
    }
    if (probe->has_best) {
        printf("best\t");
        print_point(probe->best);
        printf("\n");
    }
}

int main(int argc, char **argv)
{
    if (argc < 2 || argc - 2 > TENGEN_MAX_MOVES) {
        fprintf(stderr, "usage: probe_book BOOK [MOVE...]\n");
        return 2;
    }
    TengenPoint moves[TENGEN_MAX_MOVES];
    size_t count = 0;
    for (char **word = argv + 2; *word; word++)
        moves[count++] = (TengenPoint){ **word - 'a', **word ? (int)strtol(*word + 1, NULL, 10) - 1 : 0 };

    char error[256];
    TengenBook *book = tengen_book_open(argv[1], error, sizeof error);
    if (!book) {
        fprintf(stderr, "%s\n", error);
        return 1;
    }
    TengenProbe probe;
    int found = tengen_book_probe(book, moves, count, &probe);
    if (found > 0)
        print_probe(&probe);
    else if (found == 0)
        printf("not in the book\n");
    else
        fprintf(stderr, "%s\n", tengen_book_error(book));
    tengen_book_close(book);
    return found < 0;
}

#include "base/format.h"
#include "book/tools/compare.h"
#include "cli/options/book.h"
#include "cli/output/output.h"
#include "engine/notation/moves.h"

typedef struct {
    const char *first, *second;
    int depth, limit;
    bool json;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_PATH("FIRST", Arguments, first), .required = true, .help = "a book" },
    { OPTION_PATH("SECOND", Arguments, second), .required = true, .help = "another" },
    { OPTION_INT("--depth", Arguments, depth, 0, BOOK_MAX_DEPTH), .help = "look only at this many moves" },
    { OPTION_INT("--limit", Arguments, limit, 0, 1e9), .preset = "20", .help = "differences to list" },
    { OPTION_FLAG("--json", Arguments, json), .help = "print JSON" },
    { 0 },
};

typedef struct {
    MovesText moves;
    Estimate estimates[2];
    uint64_t games[2];
} Row;

static Row row_of(Book *const *books, const BookDifference *difference)
{
    MoveList line;
    book_node_line(books[0], difference->nodes[0], &line);
    Row row = { .moves = moves_text(line.cells, line.count) };
    for (int i = 0; i < 2; i++) {
        BookPosition position = book_node_position(books[i], difference->nodes[i]);
        row.estimates[i] = position.estimate;
        row.games[i] = tally_games(book_position_tally(&position));
    }
    return row;
}

static void print_summary(const BookComparison *found)
{
    printf("Positions: %s in both, %s only in the first, %s only in the second\n",
           format_count(found->shared).text, format_count(found->only_first).text,
           format_count(found->only_second).text);
    printf("Well founded in both: %s\n", format_count(found->compared).text);
    if (!found->compared)
        return;
    printf("Their values differ by %.3f on average, and the second book's are %+.3f for Black\n",
           found->mean_distance, found->mean_difference);
    printf("Further apart than their errors allow (95%%): %s\n", format_count(found->disagreeing).text);
    if (found->opposite_proofs)
        printf("Proved for opposite sides: %s\n", format_count(found->opposite_proofs).text);
}

static bool print_text(Book *const *books, const BookComparison *found, Error *err)
{
    print_summary(found);
    Buffer out = { 0 };
    if (found->differences.count)
        buffer_append_text(&out, "\nchange\tfirst\terror\tgames\tsecond\terror\tgames\tmoves\n");
    for (size_t i = 0; i < found->differences.count; i++) {
        Row row = row_of(books, &found->differences.items[i]);
        buffer_printf(&out, "%+.3f", found->differences.items[i].difference);
        for (int side = 0; side < 2; side++)
            buffer_printf(&out, "\t%.3f\t%.3f\t%s", row.estimates[side].value, row.estimates[side].error,
                          format_count(row.games[side]).text);
        buffer_printf(&out, "\t%s\n", row.moves.text[0] ? row.moves.text : "\"\"");
    }
    return output_table(&out, "rrrrrrr", err);
}

static json_t *side_json(const Row *row, int side)
{
    return json_pack("{s:f, s:f, s:I}", "value", row->estimates[side].value, "error",
                     row->estimates[side].error, "games", (json_int_t)row->games[side]);
}

static json_t *comparison_json(Book *const *books, const BookComparison *found)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < found->differences.count; i++) {
        Row row = row_of(books, &found->differences.items[i]);
        rows = json_array_with(rows, json_pack("{s:s, s:o, s:o}", "moves", row.moves.text, "first",
                                               side_json(&row, 0), "second", side_json(&row, 1)));
    }
    return json_pack("{s:I, s:I, s:I, s:I, s:I, s:I, s:f, s:f, s:o}", "shared", (json_int_t)found->shared,
                     "only_first", (json_int_t)found->only_first, "only_second",
                     (json_int_t)found->only_second, "compared", (json_int_t)found->compared, "disagreeing",
                     (json_int_t)found->disagreeing, "opposite_proofs", (json_int_t)found->opposite_proofs,
                     "mean_difference", found->mean_difference, "mean_distance", found->mean_distance,
                     "differences", rows);
}

static bool run(const void *untyped, Invocation *call, Error *err)
{
    const Arguments *arguments = untyped;
    int depth = invocation_has(call, "--depth") ? arguments->depth : BOOK_MAX_DEPTH;
    Book *books[2] = { book_argument_load(arguments->first, err) };
    books[1] = books[0] ? book_argument_load(arguments->second, err) : NULL;
    BookComparison found = { 0 };
    bool ok = books[1] && (book_compare(books[0], books[1], depth, &found, err) ||
                           error_context(err, "%s and %s", arguments->first, arguments->second));
    if (found.differences.count > (size_t)arguments->limit)
        found.differences.count = (size_t)arguments->limit;
    ok = ok && (arguments->json ? output_json(comparison_json(books, &found), err)
                                : print_text(books, &found, err));
    ARRAY_FREE(&found.differences);
    book_destroy(books[0]);
    book_destroy(books[1]);
    return ok;
}

const Command book_compare_command = {
    .name = "book compare",
    .summary = "show where two books differ",
    .description =
        "Compares the values of the positions that both books have proved, searched, or seen in 16 games or "
        "more, and lists the largest differences.",
    .example = "tengen book compare old.book new.book --depth 5",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};

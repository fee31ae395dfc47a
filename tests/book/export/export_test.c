#include "book/export/export.h"

#include "tests/support/books.h"
#include "tests/support/sources.h"

static ExportSettings settings_for(ExportFormat format)
{
    return (
        ExportSettings){ .format = format, .limits = { MAX_PLIES, 0 }, .max_nodes = 1000000, .scale = 200 };
}

static ExportReport export_to(Book *book, ExportSettings settings, const char *name)
{
    ExportReport report;
    Error err;
    book_back_up(book);
    assert_ok(book_export(book, &settings, test_path(name), &report, &err), err);
    return report;
}

static SourceText read_back(Book *book, ExportSettings settings)
{
    export_to(book, settings, "export");
    return source_text_of_path(test_path("export"),
                               (SourceOptions){ .strict = true, .code_page = settings.code_page });
}

/* Played in a mirror image of h8 i9 j8. White's k9 is proved to lose, and l9 is searched and good. */
static Book *small_book(void)
{
    Book *book = books_create();
    books_add_game(book, "h8g9f8e9", OUTCOME_BLACK_WINS);
    books_add_proof(book, "h8g9f8e9", OUTCOME_BLACK_WINS, CELL_NONE);
    books_add_search(book, "h8g9f8", 1000000, "d9=300 a1=-900");
    MoveList moves = books_moves("h8g9f8d9");
    cr_assert(book_fold_comment(book, moves.cells, moves.count, "=花月 [1]\\\n\"two\"", NULL));
    return book;
}

Test(book_export, trees_are_upright_best_first_and_labelled_for_the_mover)
{
    Book *book = small_book();
    for (ExportFormat format = EXPORT_RENLIB; format <= EXPORT_SGF; format++) {
        ExportSettings settings = settings_for(format);
        settings.code_page = format == EXPORT_RENLIB ? "GBK" : NULL;
        settings.labels = LABELS_SCORE;
        const char *lines = read_back(book, settings).lines;
        cr_assert(strncmp(lines, "h8i9j8l9 * ", 11) == 0, "%s", lines);
        assert_contains(lines, " 3[v-");
        cr_assert(strstr(lines, " 4[v") && !strstr(lines, " 4[v-"), "%s", lines);
        assert_contains(lines, "\n=花月 [1]\\\n\"two\"}\n");
        assert_contains(lines, "\nh8i9j8k9 * 4[L] 4{Black wins (proved); games 1: +1 =0 -0}\n");
    }
    book_destroy(book);
}

Test(book_export, database_keys_are_canonical_and_label_and_score_take_opposite_views)
{
    Book *book = books_create();
    books_add_proof(book, "h8i9j10", OUTCOME_BLACK_WINS, CELL_NONE);
    books_add_game(book, "h8h9h10pass", OUTCOME_DRAW);
    cr_assert_eq(export_to(book, settings_for(EXPORT_YIXIN_DB), "db").nodes, 6);
    const Buffer *file = test_read_bytes(test_path("db"));
    cr_assert_arr_eq(file->data, "\x07\0\0\0\x03\0\0\0\0\x14\0\0\0\0\0\0charset=\"UTF-8\"", 31);
    const char *key = memmem(file->data, file->size, "\x09\x00\x02\x0F\x0F\x05\x05\x07\x07\x06\x06", 11);
    cr_assert_not_null(key);
    cr_assert_arr_eq(key + 13, "w\x90\xE8\x03\x00", 5); /* -6000, exact */
    book_destroy(book);
}

Test(book_export, csv_keeps_a_comment_as_text)
{
    Book *book = small_book();
    export_to(book, settings_for(EXPORT_CSV), "csv");
    const char *text = test_read(test_path("csv"));
    assert_contains(text, "\nh8i9j8k9,4,I3,1,1,0,0,0,1.0000,1.0000,1.0000,black,,,,0,1.0000\n");
    assert_contains(text, ",\"'=花月 [1]\\\n\"\"two\"\"\",500000,0.");
    book_destroy(book);
}

Test(book_export, a_tree_repeats_transpositions_within_its_limits)
{
    Book *book = books_create();
    for (int i = 0; i < 3; i++)
        books_add_game(book, "h8i9j8a1k7b1", OUTCOME_DRAW);
    books_add_game(book, "h8i9k7a1j8b1", OUTCOME_DRAW);
    cr_assert_eq(export_to(book, settings_for(EXPORT_CSV), "csv").nodes, 9);
    ExportSettings settings = settings_for(EXPORT_SGF);
    cr_assert_eq(export_to(book, settings, "sgf").nodes, 11);

    settings.max_nodes = 10;
    ExportReport report = export_to(book, settings, "sgf");
    cr_assert(report.nodes == 7 && report.limits.min_games == 2);
    settings = settings_for(EXPORT_SGF);
    settings.limits.depth = 3;
    cr_assert_eq(read_back(book, settings).counts.lines, 2);
    book_destroy(book);
}

Test(book_export, a_tree_that_is_too_large_keeps_its_searched_lines)
{
    Book *book = books_create();
    books_add_search(book, "h8i9j8", 1000000, "k9=300 l9=100 a1=-900");
    books_add_game(book, "h8h9h10a1b1c1", OUTCOME_DRAW);
    books_add_game(book, "h8h9j6a1b1c1", OUTCOME_DRAW);
    ExportSettings settings = settings_for(EXPORT_RENLIB);
    settings.max_nodes = 7;
    const char *lines = read_back(book, settings).lines;
    assert_contains(lines, "h8i9j8k9 ");
    assert_contains(lines, "h8i9j8l9 ");
    assert_contains(lines, "h8h9 ");

    settings.max_nodes = 6;
    ExportReport report = export_to(book, settings, "lib");
    cr_assert(report.nodes == 5 && report.limits.depth == 3);
    book_destroy(book);
}

Test(book_export, a_book_without_games_is_cut_by_depth)
{
    Book *book = books_create();
    books_add_import(book, "h8i9j8a1k7b1", OUTCOME_UNFINISHED);
    ExportSettings settings = settings_for(EXPORT_RENLIB);
    settings.max_nodes = 4;
    ExportReport report = export_to(book, settings, "lib");
    cr_assert(report.nodes == 4 && report.limits.depth == 3);
    book_destroy(book);
}

static bool fold_line(void *context, const SourceLine *line, Error *err)
{
    return book_fold_import(context, line->moves->cells, line->moves->count, OUTCOME_UNFINISHED, err);
}

Test(book_export, every_position_of_a_random_book_comes_back)
{
    Book *book = books_create();
    books_add_random_games(book, 7, 150, 7);
    for (ExportFormat format = EXPORT_RENLIB; format <= EXPORT_YIXIN_DB; format++) {
        export_to(book, settings_for(format), "export");
        Book *copy = books_create();
        Error err;
        assert_ok(source_read(test_path("export"), &(SourceOptions){ .strict = true },
                              &(SourceVisitor){ .context = copy, .line = fold_line }, NULL, &err),
                  err);
        cr_assert_eq(book_size(copy), book_size(book));
        book_destroy(copy);
    }
    book_destroy(book);
}

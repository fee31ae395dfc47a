#include "cli/options/book.h"

#include "base/format.h"
#include "base/shipped.h"
#include "book/file/file.h"
#include "book/tools/build.h"

const char *const BOOK_FILTER_CHOICES[] = { "all", "selfplay", "imported", NULL };

bool book_argument_path(const char *argument, Path *path, Error *err)
{
    if (!argument || name_means_default(argument))
        return default_book_path(path, err);
    if (!path_is_folder(argument))
        return path_format(path, err, "%s", argument);
    return path_join(path, argument, RUN_BOOK_NAME, err) &&
           (path_exists(path->text) ||
            error_set(err,
                      "%s is a folder with no " RUN_BOOK_NAME "; 'tengen book build' makes a book from games",
                      argument));
}

Book *book_argument_load(const char *argument, Error *err)
{
    Path path;
    return book_argument_path(argument, &path, err) ? book_load(path.text, err) : NULL;
}

bool book_argument_for_game(const char *argument, const Invocation *call, Book **book, GameKind *game,
                            Error *err)
{
    Path path;
    if (!argument && (*game != GAME_RENJU || !default_book_path(&path, NULL)))
        return true;
    *book = book_argument_load(argument, err);
    if (!*book)
        return false;
    GameKind asked = *game;
    *game = book_manifest(*book)->game;
    return *game == asked || !invocation_has(call, "--game") ||
           error_set(err, "the book is of %s, not of %s", game_kind_name(*game), game_kind_name(asked));
}

bool book_command_save(Book *book, const char *path, const Invocation *call, Error *err)
{
    bool ok = book && book_save(book, path, err);
    if (ok) {
        BookCursor root = book_find(book, NULL, 0);
        BookPosition position = book_position(book, &root);
        progress_note(call->progress, "wrote %s: %s positions from %s self-play and %s imported games", path,
                      format_count(book_size(book)).text, format_count(tally_games(position.selfplay)).text,
                      format_count(tally_games(position.imported)).text);
    }
    book_destroy(book);
    return ok;
}

/* What the book commands share. */
#ifndef TENGEN_CLI_OPTIONS_BOOK_H
#define TENGEN_CLI_OPTIONS_BOOK_H

#include "base/file.h"
#include "book/graph/book.h"
#include "cli/args/command.h"

extern const char *const BOOK_FILTER_CHOICES[];

/* Stores a BookFilter in an int. */
#define OPTION_BOOK_FILTER(Struct, field)                                                                    \
    OPTION_CHOICE("--source", Struct, field, BOOK_FILTER_CHOICES), .preset = "all", .value = "KIND",         \
                                                                   .help = "the games and lines to keep"

#define OPTION_BOOK_OUT(Struct, field)                                                                       \
    OPTION_PATH("--out", Struct, field), .output = OUTPUT_BOOK, .value = "BOOK", .required = true,           \
                                         .help = "the book to write"

#define OPTION_MIX_WEIGHTS(Struct, field)                                                                    \
    OPTION_FLAG("--mix-weights", Struct, field), .help = "pool runs of different weights or engine "         \
                                                         "revisions"

/* The file that a BOOK argument means: itself, the book in a run's folder, or for NULL and "default" the
 * default book. */
bool book_argument_path(const char *argument, Path *path, Error *err);
Book *book_argument_load(const char *argument, Error *err);

/* For a command that can do without a book: leaves `*book` NULL if none is named and there is no default one
 * for the game. Otherwise the book's game is the game, unless --game says another. */
bool book_argument_for_game(const char *argument, const Invocation *call, Book **book, GameKind *game,
                            Error *err);

/* Saves the book, says what it holds, and destroys it. A NULL book is a failure that has set `err`. */
bool book_command_save(Book *book, const char *path, const Invocation *call, Error *err);

#endif

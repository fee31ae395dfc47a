/* A command is one table, which feeds parsing, --help, the man page and bash completion.
 * cli/commands/book_query.c defines `const Command book_query_command`; the Makefile finds it by that name.
 *
 *     typedef struct { const char *book; int depth; bool json; RunOptions run; } Arguments;
 *     static const Option OPTIONS[] = {
 *         { OPTION_PATH("BOOK", Arguments, book), .required = true, .help = "the book to read" },
 *         { OPTION_INT("--depth", Arguments, depth, 1, 99), .preset = "5", .help = "moves to show" },
 *         { OPTION_FLAG("--json", Arguments, json), .help = "print JSON" },
 *         { OPTION_GROUP(Arguments, run, RUN_OPTIONS) },
 *         { 0 },
 *     };
 *
 * A name without dashes is a positional argument. Fields start as zero, then take `preset`, then what the
 * user gave. Every command also has --help and --quiet. */
#ifndef TENGEN_CLI_ARGS_COMMAND_H
#define TENGEN_CLI_ARGS_COMMAND_H

#include <stddef.h>
#include <stdint.h>

#include "base/progress.h"

/* The strings belong to argv. */
typedef struct {
    const char **items;
    size_t count;
} TextList;

typedef enum {
    OPTION_KIND_END,
    OPTION_KIND_SWITCH, /* a flag with no field */
    OPTION_KIND_FLAG,
    OPTION_KIND_INT,
    OPTION_KIND_U64,
    OPTION_KIND_REAL,
    OPTION_KIND_DURATION,
    OPTION_KIND_TEXT,
    OPTION_KIND_PATH,
    OPTION_KIND_TEXTS,
    OPTION_KIND_PATHS,
    OPTION_KIND_CHOICE,
    OPTION_KIND_GROUP,
} OptionKind;

/* What a command writes at a path. Every other path is an input. cli/args/guard.h checks them. */
typedef enum {
    OUTPUT_NONE,
    OUTPUT_FILE,
    OUTPUT_GAMES,
    OUTPUT_BOOK,
    OUTPUT_WEIGHTS,
    OUTPUT_FOLDER
} OutputKind;

typedef struct Option {
    const char *name;
    const char *value;  /* what help calls the value, such as "DIR"; each kind has a usual word */
    const char *help;   /* lower case, no full stop */
    const char *preset; /* the default, as a user would type it */
    bool required;
    OutputKind output;
    const char *const
        *writes; /* in an OUTPUT_FOLDER: the names that a user's own file might have, then NULL */

    /* Set by the macros below. */
    OptionKind kind;
    size_t offset;
    double min, max;
    const char *const *choices; /* ends with NULL; on a text option, words for completion only */
    const struct Option *group;
} Option;

/* Does not compile unless the field has the type that the kind stores. */
// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot be in parentheses
#define FIELD_OFFSET(Struct, field, Type) _Generic(((Struct *)0)->field, Type : offsetof(Struct, field))
// NOLINTEND(bugprone-macro-parentheses)

#define OPTION_FIELD(option_name, option_kind, Struct, field, Type)                                          \
    .name = (option_name), .kind = OPTION_KIND_##option_kind, .offset = FIELD_OFFSET(Struct, field, Type)

#define OPTION_FLAG(name, Struct, field) OPTION_FIELD(name, FLAG, Struct, field, bool)
#define OPTION_INT(name, Struct, field, low, high)                                                           \
    OPTION_FIELD(name, INT, Struct, field, int), .min = (low), .max = (high)
#define OPTION_U64(name, Struct, field, low, high)                                                           \
    OPTION_FIELD(name, U64, Struct, field, uint64_t), .min = (double)(low), .max = (double)(high)
#define OPTION_REAL(name, Struct, field, low, high)                                                          \
    OPTION_FIELD(name, REAL, Struct, field, double), .min = (low), .max = (high)
/* In seconds, above zero. */
#define OPTION_DURATION(name, Struct, field) OPTION_FIELD(name, DURATION, Struct, field, double)
#define OPTION_TEXT(name, Struct, field) OPTION_FIELD(name, TEXT, Struct, field, const char *)
#define OPTION_PATH(name, Struct, field) OPTION_FIELD(name, PATH, Struct, field, const char *)
/* An option that may be repeated, or a last positional argument that takes all the rest. */
#define OPTION_TEXTS(name, Struct, field) OPTION_FIELD(name, TEXTS, Struct, field, TextList)
#define OPTION_PATHS(name, Struct, field) OPTION_FIELD(name, PATHS, Struct, field, TextList)
/* Stores the index of one of `names`, which ends with NULL. */
#define OPTION_CHOICE(name, Struct, field, names)                                                            \
    OPTION_FIELD(name, CHOICE, Struct, field, int), .choices = (names)
/* Shares a table between commands; its offsets are within the struct that `field` is. */
#define OPTION_GROUP(Struct, field, table)                                                                   \
    .kind = OPTION_KIND_GROUP, .offset = offsetof(Struct, field), .group = (table)

/* One use of a command. */
typedef struct {
    int argc; /* the whole command line, from the program's name on */
    char **argv;
    const Progress *progress; /* draws on standard error */
    TextList given;           /* names of the options that the user gave */
    bool misused;
    bool updates_in_place; /* an output is also an input */
} Invocation;

bool invocation_has(const Invocation *call, const char *option_name);

/* Removes the progress bar. Call it before printing results after work that showed progress. */
void invocation_end_progress(const Invocation *call);

/* As error_set(), for wrong usage: the exit status will be 2. */
#define usage_error(call, err, ...) ((call)->misused = true, error_set(err, __VA_ARGS__))

typedef struct {
    const char *name;        /* "book query" */
    const char *summary;     /* one line, lower case, no full stop */
    const char *description; /* sentences, wrapped for you; a newline starts a paragraph; may be NULL */
    const char *example;     /* whole command lines, one a line */
    const Option *options;
    size_t arguments_size; /* of the struct that the options fill */

    /* Prints results to stdout without checking: the caller does. False makes the caller print the message,
     * unless it is empty, and exit with status 1. */
    bool (*run)(const void *arguments, Invocation *call, Error *err);
} Command;

/* Generated from the files in cli/commands/. Ends with NULL. */
extern const Command *const COMMANDS[];

#endif

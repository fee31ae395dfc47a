/* The options for reading a SOURCE, and for reading or writing a list of openings. */
#ifndef TENGEN_CLI_OPTIONS_SOURCE_H
#define TENGEN_CLI_OPTIONS_SOURCE_H

#include "cli/args/command.h"
#include "selfplay/sources/source.h"

typedef struct {
    bool strict;
    const char *code_page;
    int format;
} SourceArguments;

/* --strict, --code-page and --input-format. */
extern const Option SOURCE_OPTIONS[];

/* The --format of a list of openings that is written. Stores an index into LIST_FORMATS. */
#define OPTION_LIST_FORMAT(Struct, field)                                                                    \
    OPTION_CHOICE("--format", Struct, field, LIST_FORMAT_NAMES),                                             \
        .preset = "moves", .value = "FORMAT", .help = "players' notation, or one of c-gomoku-cli's formats"
extern const char *const LIST_FORMAT_NAMES[];
extern const SourceFormat LIST_FORMATS[];

/* Warnings go to standard error. Borrows `call`. */
SourceOptions source_options(const SourceArguments *arguments, GameKind game, Invocation *call);

/* Reads each source in turn, then says how many games were skipped. */
bool sources_read(const TextList *paths, const SourceOptions *options, const SourceVisitor *visitor,
                  Error *err);

#endif

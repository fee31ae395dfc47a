/* The options of every command that reads a SOURCE or a file of openings. */
#ifndef TENGEN_CLI_SOURCE_OPTIONS_H
#define TENGEN_CLI_SOURCE_OPTIONS_H

#include "cli/command.h"
#include "selfplay/sources/source.h"

typedef struct {
    bool strict;
    const char *code_page;
    int format;
} SourceArguments;

/* --strict, --code-page and --input-format. */
extern const Option SOURCE_OPTIONS[];

/* Warnings go to standard error. Borrows `call`. */
SourceOptions source_options(const SourceArguments *arguments, GameKind game, Invocation *call);

/* Reads each source in turn, then says how many games were skipped. */
bool sources_read(const TextList *paths, const SourceOptions *options, const SourceVisitor *visitor,
                  Error *err);

#endif

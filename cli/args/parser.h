/* Fills a command's arguments from the command line, by its table. */
#ifndef TENGEN_CLI_ARGS_PARSER_H
#define TENGEN_CLI_ARGS_PARSER_H

#include "cli/args/command.h"

enum { MAX_OPTIONS = 96 };

/* A command's table with its groups opened, and --quiet and --help at its end. */
typedef struct {
    Option items[MAX_OPTIONS];
    int count;
} OptionList;

void options_of(const Command *command, OptionList *options);

bool option_is_positional(const Option *option);
bool option_is_list(const Option *option);
const char *option_value_name(const Option *option); /* NULL for a flag or a positional argument */

/* `words` follow the command's name, and `arguments` starts as zeros. Sets `given`. Any failure is wrong
 * usage. Call options_release() afterwards, also on failure. */
bool options_parse(const OptionList *options, int word_count, char **words, void *arguments, TextList *given,
                   Error *err);
void options_release(const OptionList *options, void *arguments, TextList *given);

#endif

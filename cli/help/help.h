/* What --help, the man page and bash completion say, all from the tables of the commands. */
#ifndef TENGEN_CLI_HELP_HELP_H
#define TENGEN_CLI_HELP_HELP_H

#include "base/buffer.h"
#include "cli/args/parser.h"

extern const char HELP_SUMMARY[];
extern const char HELP_TERMS[]; /* paragraphs on what all commands share */

/* Lists the commands whose first word is `group`, or all of them if that is NULL. */
void help_overview(Buffer *out, const char *group);
void help_command(Buffer *out, const Command *command);
void help_manual(Buffer *out);     /* roff */
void help_completion(Buffer *out); /* bash */
bool help_print(void (*compose)(Buffer *out), Error *err);

void help_usage(Buffer *out, const Command *command);      /* "tengen book query BOOK MOVES [options]" */
void help_option_label(Buffer *out, const Option *option); /* "--out DIR" */
void help_option_text(Buffer *out, const Option *option);  /* with its choices and default */

bool command_in_group(const Command *command, const char *group);

#endif

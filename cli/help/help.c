#include "cli/help/help.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "cli/output/output.h"

enum { LINE_WIDTH = 80, OPTION_COLUMN = 24, COMMAND_COLUMN = 18 };

const char HELP_SUMMARY[] = "study Renju openings by self-play";

const char HELP_TERMS[] =
    "MOVES is one argument, such as h8i9j10 or \"H8, I9, J10\", or an opening's code or name, such as D4. "
    "A TIME is like 90s, 10m or 2h, and a count may be written 20k or 1.5M. Scores and values are Black's "
    "expected score, from 0 to 1.\n"
    "Results go to standard output, progress and errors to standard error. The exit status is 0 when done, "
    "1 on failure and 2 on wrong usage.";

/* Continues a line that has reached `indent`, and ends it. */
static void append_wrapped(Buffer *out, const char *text, size_t indent)
{
    size_t column = indent;
    for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
        if (*text == '\n') {
            text += strspn(text, "\n");
            buffer_printf(out, "\n\n%*s", (int)indent, "");
            column = indent;
            continue;
        }
        size_t length = strcspn(text, " \n");
        if (column > indent && column + 1 + length > LINE_WIDTH) {
            buffer_printf(out, "\n%*s", (int)indent, "");
            column = indent;
        } else if (column > indent) {
            buffer_append_char(out, ' ');
            column++;
        }
        buffer_append(out, text, length);
        column += length;
        text += length;
    }
    buffer_append_char(out, '\n');
}

static void append_entry(Buffer *out, const char *label, const char *text, int column)
{
    if ((int)strlen(label) + 4 > column)
        buffer_printf(out, "  %s\n%*s", label, column, "");
    else
        buffer_printf(out, "  %-*s", column - 2, label);
    append_wrapped(out, text, (size_t)column);
}

bool command_in_group(const Command *command, const char *group)
{
    return text_starts_with(command->name, group) && command->name[strlen(group)] == ' ';
}

void help_overview(Buffer *out, const char *group)
{
    if (group)
        buffer_printf(out, "Usage: tengen %s COMMAND [options]\n", group);
    else
        buffer_printf(out, "Tengen: %s.\n\nUsage: tengen COMMAND [options]\n       tengen --version\n",
                      HELP_SUMMARY);

    buffer_append_text(out, "\nCommands:\n");
    for (const Command *const *command = COMMANDS; *command; command++)
        if (!group || command_in_group(*command, group))
            append_entry(out, (*command)->name, (*command)->summary, COMMAND_COLUMN);

    if (!group) {
        buffer_append_char(out, '\n');
        append_wrapped(out, HELP_TERMS, 0);
        buffer_append_text(out, "\nExample:\n  tengen run --out study --budget 90s\n");
    }
    buffer_append_text(out, "\nAdd --help to a command for its options and an example.\n");
}

void help_option_label(Buffer *out, const Option *option)
{
    buffer_append_text(out, option->name);
    if (option_value_name(option))
        buffer_printf(out, " %s", option_value_name(option));
    if (option_is_positional(option) && option_is_list(option) && !text_ends_with(option->name, "..."))
        buffer_append_text(out, "...");
}

void help_option_text(Buffer *out, const Option *option)
{
    buffer_append_text(out, option->help ? option->help : "");
    if (option->kind == OPTION_KIND_CHOICE)
        for (const char *const *choice = option->choices; *choice; choice++)
            buffer_printf(out, "%s%s", choice == option->choices ? ": " : choice[1] ? ", " : " or ", *choice);
    if (option->preset && *option->preset)
        buffer_printf(out, " (default %s)", option->preset);
}

void help_usage(Buffer *out, const Command *command)
{
    OptionList options;
    options_of(command, &options);
    buffer_printf(out, "tengen %s", command->name);
    for (int i = 0; i < options.count; i++) {
        const Option *option = &options.items[i];
        if (!option->required && !option_is_positional(option))
            continue;
        buffer_append_text(out, option->required ? " " : " [");
        help_option_label(out, option);
        buffer_append_text(out, option->required ? "" : "]");
    }
    buffer_append_text(out, " [options]");
}

static void append_options(Buffer *out, const OptionList *options, bool positional)
{
    const char *heading = positional ? "\nArguments:\n" : "\nOptions:\n";
    for (int i = 0; i < options->count; i++) {
        const Option *option = &options->items[i];
        if (option_is_positional(option) != positional)
            continue;
        Buffer label = { 0 }, text = { 0 };
        help_option_label(&label, option);
        help_option_text(&text, option);
        buffer_append_text(out, heading);
        heading = "";
        append_entry(out, buffer_text(&label), buffer_text(&text), OPTION_COLUMN);
        buffer_free(&label);
        buffer_free(&text);
    }
}

void help_command(Buffer *out, const Command *command)
{
    buffer_printf(out, "%c%s.\n\nUsage: ", toupper((unsigned char)command->summary[0]), command->summary + 1);
    help_usage(out, command);
    buffer_append_char(out, '\n');
    if (command->description) {
        buffer_append_char(out, '\n');
        append_wrapped(out, command->description, 0);
    }

    OptionList options;
    options_of(command, &options);
    append_options(out, &options, true);
    append_options(out, &options, false);

    buffer_append_text(out, "\nExample:\n");
    for (const char *line = command->example; *line; line += strspn(line, "\n")) {
        size_t length = strcspn(line, "\n");
        buffer_printf(out, "  %.*s\n", (int)length, line);
        line += length;
    }
}

bool help_print(void (*compose)(Buffer *out), Error *err)
{
    Buffer text = { 0 };
    compose(&text);
    return output_text(&text, err);
}

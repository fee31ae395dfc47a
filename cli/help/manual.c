#include <ctype.h>

#include "base/version.h"
#include "cli/help/help.h"

/* Appends whole lines of roff text, with `line_break` for each newline. */
static void append_roff(Buffer *out, const char *text, const char *line_break)
{
    for (bool line_start = true; *text; line_start = *text++ == '\n') {
        if (line_start && *text == '.')
            buffer_append_text(out, "\\&");
        if (*text == '\n')
            buffer_append_text(out, line_start || !text[1] ? "" : line_break);
        else if (*text == '\\')
            buffer_append_text(out, "\\e");
        else if (*text == '-')
            buffer_append_text(out, "\\-");
        else if (*text == '\'')
            buffer_append_text(out, "\\(aq");
        else
            buffer_append_char(out, *text);
    }
    buffer_append_char(out, '\n');
}

static void append_paragraphs(Buffer *out, const char *text)
{
    buffer_append_text(out, ".PP\n");
    append_roff(out, text, "\n.PP\n");
}

/* Appends what `text` holds as one line, and empties it. */
static void append_line(Buffer *out, const char *before, Buffer *text, const char *after)
{
    buffer_append_text(out, before);
    append_roff(out, buffer_text(text), "\n");
    buffer_append_text(out, after);
    out->failed |= text->failed;
    buffer_free(text);
}

static void append_command(Buffer *out, const Command *command)
{
    Buffer text = { 0 };
    buffer_printf(out, ".SS \"%s\"\n", command->name);
    help_usage(&text, command);
    append_line(out, ".ft B\n", &text, ".ft\n");
    buffer_printf(&text, "%c%s.", toupper((unsigned char)command->summary[0]), command->summary + 1);
    append_line(out, ".PP\n", &text, "");
    if (command->description)
        append_paragraphs(out, command->description);

    OptionList options;
    options_of(command, &options);
    for (int i = 0; i < options.count; i++) {
        if (options.items[i].kind == OPTION_KIND_SWITCH)
            continue;
        help_option_label(&text, &options.items[i]);
        append_line(out, ".TP\n.B\n", &text, "");
        help_option_text(&text, &options.items[i]);
        append_line(out, "", &text, "");
    }
    buffer_append_text(out, ".PP\nExample:\n.IP\n.EX\n");
    append_roff(out, command->example, "\n");
    buffer_append_text(out, ".EE\n");
}

void help_manual(Buffer *out)
{
    buffer_printf(out, ".TH TENGEN 1 \"\" \"Tengen %s\" \"User Commands\"\n", TENGEN_VERSION);
    buffer_printf(out, ".nh\n.ad l\n.SH NAME\ntengen \\- %s\n", HELP_SUMMARY);
    buffer_append_text(out, ".SH SYNOPSIS\n.B tengen\n.I COMMAND\n.RI [ options ]\n.SH DESCRIPTION\n"
                            "Tengen plays Renju against itself and compiles the games into an opening book.\n"
                            "Its engine is also a program of its own,\n.BR pbrain\\-tengen ,\n"
                            "which speaks the Gomocup protocol on standard input and output.\n");
    append_paragraphs(out, HELP_TERMS);
    append_paragraphs(out, "Every command takes --help, and --quiet to show no progress bar.");
    buffer_append_text(out, ".SH COMMANDS\n");
    for (const Command *const *command = COMMANDS; *command; command++)
        append_command(out, *command);
}

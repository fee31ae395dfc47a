#include "cli/help/help.h"

/* A value with no listed words falls back to file names, through `-o default`. */
static void append_command(Buffer *out, const Command *command)
{
    OptionList options;
    options_of(command, &options);
    buffer_printf(out, "    '%s '*)\n        case $previous in\n", command->name);
    for (int i = 0; i < options.count; i++) {
        const Option *option = &options.items[i];
        if (!option_value_name(option))
            continue;
        buffer_printf(out, "        %s) words='", option->name);
        for (const char *const *choice = option->choices; choice && *choice; choice++)
            buffer_printf(out, " %s", *choice);
        buffer_append_text(out, "' ;;\n");
    }
    buffer_append_text(out, "        *) [[ $current == -* ]] && words='");
    for (int i = 0; i < options.count; i++)
        if (!option_is_positional(&options.items[i]))
            buffer_printf(out, " %s", options.items[i].name);
    buffer_append_text(out, "' ;;\n        esac\n        ;;\n");
}

/* Offers the next word of every command name that begins with what was typed. */
static void append_command_names(Buffer *out)
{
    buffer_append_text(out, "    *)\n        for name in help --help --version");
    for (const Command *const *command = COMMANDS; *command; command++)
        buffer_printf(out, " '%s'", (*command)->name);
    buffer_append_text(out,
                       "; do\n"
                       "            [[ $name == \"$typed\"* ]] || continue\n"
                       "            name=${name#\"$typed\"}\n"
                       "            [[ \"$words \" == *\" ${name%% *} \"* ]] || words+=\" ${name%% *}\"\n"
                       "        done\n"
                       "        ;;\n");
}

void help_completion(Buffer *out)
{
    buffer_append_text(out, "# Bash completion for tengen, written by 'tengen completion'.\n"
                            "_tengen() {\n"
                            "    local current=$2 previous=$3 typed='' words='' name i\n"
                            "    for ((i = 1; i < COMP_CWORD; i++)); do typed+=\"${COMP_WORDS[i]} \"; done\n"
                            "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
                            "    typed=${typed#help }\n"
                            "    case $typed in\n");
    /* Backwards, so that "tune fit" comes before a command called "tune". */
    size_t count = 0;
    while (COMMANDS[count])
        count++;
    while (count > 0)
        append_command(out, COMMANDS[--count]);
    append_command_names(out);
    buffer_append_text(out, "    esac\n"
                            "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\")\n"
                            "}\n"
                            "complete -o default -F _tengen tengen\n");
}

#include "cli/help/help.h"

static bool run(const void *arguments, Invocation *call, Error *err)
{
    (void)arguments, (void)call;
    return help_print(help_completion, err);
}

const Command completion_command = {
    .name = "completion",
    .summary = "print the script that completes commands and options in bash",
    .example = "source <(tengen completion)",
    .run = run,
};

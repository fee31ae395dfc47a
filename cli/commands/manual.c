#include "cli/help/help.h"

static bool run(const void *arguments, Invocation *call, Error *err)
{
    (void)arguments, (void)call;
    return help_print(help_manual, err);
}

const Command manual_command = {
    .name = "manual",
    .summary = "print the man page",
    .example = "tengen manual | man -l -",
    .run = run,
};

#include <stdio.h>

#include "cli/args/command.h"
#include "selfplay/slurm/slurm.h"

typedef struct {
    const char *folder;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_PATH("DIR", Arguments, folder), .required = true, .help = "the run's folder" },
    { 0 },
};

static bool cancel(const void *given, Invocation *call, Error *err)
{
    (void)call;
    const Arguments *arguments = given;
    size_t jobs = 0;
    if (!slurm_cancel(arguments->folder, &jobs, err))
        return false;
    if (jobs == 0)
        printf("The run had no jobs in Slurm.\n");
    else
        printf("Cancelled %zu job%s. The run's own command resumes it.\n", jobs, jobs == 1 ? "" : "s");
    return true;
}

const Command cancel_command = {
    .name = "cancel",
    .summary = "end a run's jobs on Slurm",
    .description =
        "Finished games are kept. The command that began the run resumes it, with or without --slurm.",
    .example = "tengen cancel study",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = cancel,
};

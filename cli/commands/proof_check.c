#include <inttypes.h>
#include <stdio.h>

#include "cli/args/command.h"
#include "engine/solve/checker.h"

typedef struct {
    TextList files;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_PATHS("PROOF", Arguments, files), .required = true,
      .help = "files that `solve --proofs` saved" },
    { 0 },
};

static bool check_file(const char *path, Error *err)
{
    Proof proof = { 0 };
    uint64_t defences = 0;
    bool valid = proof_load(path, &proof, err) &&
                 (proof_check(&proof, &defences, err) || error_context(err, "%s", path));
    if (valid)
        printf("valid\t%s\t%s wins; steps: %zu, defences tried: %" PRIu64 "\n", path,
               colour_name(proof.attacker), proof.steps.count, defences);
    proof_free(&proof);
    return valid;
}

static bool run(const void *data, Invocation *call, Error *err)
{
    (void)call;
    const TextList *files = &((const Arguments *)data)->files;
    size_t invalid = 0;
    for (size_t i = 0; i < files->count; i++) {
        if (!check_file(files->items[i], err)) {
            printf("invalid\t%s\n", files->items[i]);
            (void)fprintf(stderr, "tengen: %s\n", err->message);
            invalid++;
        }
    }
    return invalid == 0 || error_set(err, "invalid proofs: %zu of %zu", invalid, files->count);
}

const Command proof_check_command = {
    .name = "proof check",
    .summary = "check saved proofs against every legal defence",
    .description =
        "Uses only the slow referee, which shares no code with the engine or the solver. Prints `valid` "
        "or `invalid` for each file, and for an invalid one a line on which it fails.",
    .example = "tengen proof check proofs/*.json",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};

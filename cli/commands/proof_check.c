#include <inttypes.h>
#include <stdio.h>

#include "book/prove/verify.h"
#include "cli/args/command.h"
#include "engine/notation/moves.h"
#include "engine/solve/checker.h"

typedef struct {
    TextList files;
    int threads;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_PATHS("PROOF", Arguments, files), .required = true,
      .help = "files that `prove` or `solve --proofs` saved" },
    { OPTION_INT("--threads", Arguments, threads, 1, 4096), .value = "T",
      .help = "use this many; by default all" },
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

static bool check_certificate(const char *path, int threads, Invocation *call, Error *err)
{
    Certificate certificate;
    VerifyReport report;
    bool valid = certificate_load(path, &certificate, err) &&
                 (certificate_verify(&certificate, (VerifyOptions){ threads, .progress = call->progress },
                                     &report, err) ||
                  error_context(err, "%s", path));
    invocation_end_progress(call);
    if (valid) {
        const MoveList *first = certificate.claims.items;
        printf("valid\t%s\t%s wins from %s", path, colour_name(certificate.winner),
               first->count ? moves_text(first->cells, first->count).text : "the empty board");
        if (certificate.claims.count > 1)
            printf(" and %zu more", certificate.claims.count - 1);
        printf(" under %s%s; positions: %zu, longest line: %d, defences tried: %" PRIu64
               ", CPU seconds: %.1f\n",
               certificate.rule.name, certificate.game == GAME_FREESTYLE ? ", in freestyle" : "",
               certificate.lemmas.count, report.longest_line, report.defences_tried, report.cpu_seconds);
    }
    certificate_free(&certificate);
    return valid;
}

static bool run(const void *data, Invocation *call, Error *err)
{
    const Arguments *arguments = data;
    const TextList *files = &arguments->files;
    size_t invalid = 0;
    for (size_t i = 0; i < files->count; i++) {
        const char *path = files->items[i];
        if (!(certificate_is_file(path) ? check_certificate(path, arguments->threads, call, err)
                                        : check_file(path, err))) {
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

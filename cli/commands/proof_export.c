#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "book/prove/tree_export.h"
#include "cli/args/command.h"
#include "formats/renlib/renlib.h"
#include "formats/sgf/sgf.h"

typedef struct {
    const char *file, *out;
    int format;
    uint64_t max_nodes;
} Arguments;

static const char *const FORMAT_NAMES[] = { "lib", "sgf", NULL };

static const Option OPTIONS[] = {
    { OPTION_PATH("PROOF", Arguments, file), .required = true, .help = "a proof that tengen prove made" },
    { OPTION_PATH("--out", Arguments, out), .output = OUTPUT_FILE, .value = "FILE", .required = true,
      .help = "the file to write" },
    { OPTION_CHOICE("--format", Arguments, format, FORMAT_NAMES), .value = "FORMAT",
      .help = "what to write, if not what --out ends in" },
    { OPTION_U64("--max-nodes", Arguments, max_nodes, 1, 1e9), .preset = "500000",
      .help = "leave out the deepest lines until the tree has no more moves than this" },
    { 0 },
};

static bool run(const void *untyped, Invocation *call, Error *err)
{
    const Arguments *arguments = untyped;
    const char *dot = strrchr(arguments->out, '.');
    const char *format = invocation_has(call, "--format") ? FORMAT_NAMES[arguments->format]
                         : dot                            ? dot + 1
                                                          : "";
    if (strcasecmp(format, "lib") != 0 && strcasecmp(format, "sgf") != 0)
        return usage_error(call, err, "give --format lib or --format sgf");
    Certificate certificate;
    TreeExportReport report;
    Buffer tree = { 0 };
    bool ok = certificate_load(arguments->file, &certificate, err) &&
              (certificate_export(&certificate, strcasecmp(format, "lib") == 0 ? &RENLIB_WRITER : &SGF_WRITER,
                                  arguments->max_nodes, &tree, &report, err) ||
               error_context(err, "%s", arguments->file)) &&
              file_write_buffer(arguments->out, &tree, err);
    if (ok)
        progress_note(call->progress, "wrote %s nodes to %s%s", format_count(report.nodes).text,
                      arguments->out,
                      report.is_whole ? "" : "; the deepest lines were left out to keep within --max-nodes");
    buffer_free(&tree);
    certificate_free(&certificate);
    return ok;
}

const Command proof_export_command = {
    .name = "proof export",
    .summary = "write a proof as a tree for RenLib or an SGF viewer",
    .description = "The tree holds each defence that no short VCT refutes, with the winning answer.",
    .example = "tengen proof export kagetsu/result.proof --out kagetsu.lib",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};

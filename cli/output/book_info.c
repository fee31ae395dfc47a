#include "cli/output/book_info.h"

#include <inttypes.h>
#include <string.h>

#include "base/format.h"
#include "book/tools/proofs.h"
#include "cli/output/output.h"

static ShortText id_text(uint64_t id)
{
    ShortText text;
    snprintf(text.text, sizeof text.text, "%016" PRIx64, id);
    return text;
}

static void print_games(const char *name, Tally tally)
{
    printf("%-10s %s", name, format_count(tally_games(tally)).text);
    if (tally_games(tally))
        printf(" (Black won %s, drew %s and lost %s)", format_count(tally.black_wins).text,
               format_count(tally.draws).text, format_count(tally.white_wins).text);
    putchar('\n');
}

static void print_source(const BookSource *source)
{
    enum { RANGES_SHOWN = 6 };
    printf("%-10s %s %s: games %s", source->imported ? "Import" : "Run", id_text(source->id).text,
           source->kind, format_count(source->games).text);
    if (source->imported) {
        printf(", lines with no result %s\n", format_count(source->lines).text);
        return;
    }
    printf(", searches %s, proof attempts %s, engine revision %d, jobs", format_count(source->searches).text,
           format_count(source->proofs).text, source->engine_revision);
    for (size_t i = 0; i < source->range_count && i < RANGES_SHOWN; i++)
        printf(" %" PRIu64 "-%" PRIu64, source->ranges[i].first, source->ranges[i].end - 1);
    if (source->range_count > RANGES_SHOWN)
        printf(" and %zu more ranges", source->range_count - RANGES_SHOWN);
    putchar('\n');
}

static void print_sources(const BookManifest *manifest)
{
    size_t proofs = 0;
    for (size_t i = 0; i < manifest->source_count; i++)
        if (strcmp(manifest->sources[i].kind, PROOF_SOURCE_KIND) == 0)
            proofs++;
        else
            print_source(&manifest->sources[i]);
    if (proofs)
        printf("Proofs     %zu\n", proofs);
}

void book_info_print(const BookReader *reader, const BookPosition *root)
{
    const BookManifest *manifest = book_reader_manifest(reader);
    uint64_t bytes = book_reader_file_bytes(reader);
    printf("Game       %s\n", game_kind_name(manifest->game));
    printf("Positions  %s%s\n", format_count(book_reader_size(reader)).text,
           manifest->pruned ? ", pruned" : "");
    printf("Size       %s, %.1f bytes a position\n", format_bytes(bytes).text,
           (double)bytes / (double)book_reader_size(reader));
    printf("Depth      games were folded to move %d\n", manifest->depth);
    print_games("Self-play", root->selfplay);
    if (tally_games(root->selfplay))
        printf("Distinct   %s\n", format_count(tally_games(root->selfplay) - root->repeats).text);
    if (manifest->faults)
        printf("Left out   %s games in which an outside engine failed\n",
               format_count(manifest->faults).text);
    print_games("Imported", root->imported);
    for (size_t i = 0; i < manifest->weights_count; i++)
        printf("Weights    %s\n", id_text(manifest->weights[i]).text);
    print_sources(manifest);
}

static json_t *source_json(const BookSource *source)
{
    if (source->imported)
        return json_pack("{s:s, s:s, s:I, s:I}", "id", id_text(source->id).text, "format", source->kind,
                         "games", (json_int_t)source->games, "lines", (json_int_t)source->lines);
    json_t *jobs = json_array();
    for (size_t i = 0; i < source->range_count; i++)
        jobs = json_array_with(jobs, json_pack("[I, I]", (json_int_t)source->ranges[i].first,
                                               (json_int_t)source->ranges[i].end - 1));
    return json_pack("{s:s, s:s, s:i, s:I, s:I, s:I, s:o}", "id", id_text(source->id).text, "kind",
                     source->kind, "engine_revision", source->engine_revision, "games",
                     (json_int_t)source->games, "searches", (json_int_t)source->searches, "proofs",
                     (json_int_t)source->proofs, "jobs", jobs);
}

static json_t *sources_json(const BookManifest *manifest, bool imported)
{
    json_t *sources = json_array();
    for (size_t i = 0; i < manifest->source_count; i++)
        if (manifest->sources[i].imported == imported)
            sources = json_array_with(sources, source_json(&manifest->sources[i]));
    return sources;
}

bool book_info_print_json(const BookReader *reader, const BookPosition *root, Error *err)
{
    const BookManifest *manifest = book_reader_manifest(reader);
    json_t *weights = json_array();
    for (size_t i = 0; i < manifest->weights_count; i++)
        weights = json_array_with(weights, json_string(id_text(manifest->weights[i]).text));
    json_int_t selfplay = (json_int_t)tally_games(root->selfplay);
    json_int_t imported = (json_int_t)tally_games(root->imported);
    json_t *result =
        json_pack("{s:s, s:I, s:I, s:i, s:b}", "game", game_kind_name(manifest->game), "positions",
                  (json_int_t)book_reader_size(reader), "bytes", (json_int_t)book_reader_file_bytes(reader),
                  "depth", manifest->depth, "pruned", manifest->pruned);
    result = json_object_with(result, "games", json_integer(selfplay + imported));
    result = json_object_with(result, "selfplay_games", json_integer(selfplay));
    result = json_object_with(result, "distinct_games", json_integer(selfplay - root->repeats));
    result = json_object_with(result, "imported_games", json_integer(imported));
    result = json_object_with(result, "failed_games", json_integer((json_int_t)manifest->faults));
    result = json_object_with(result, "weights", weights);
    result = json_object_with(result, "runs", sources_json(manifest, false));
    return output_json(json_object_with(result, "imports", sources_json(manifest, true)), err);
}

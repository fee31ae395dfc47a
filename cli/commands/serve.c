#include <glib.h>
#include <stdio.h>

#include "base/shipped.h"
#include "base/temporary.h"
#include "cli/options/book.h"
#include "cli/options/campaign.h"
#include "cli/options/game.h"
#include "cli/options/weights.h"
#include "engine/search/search.h"
#include "web/live/live.h"

typedef struct {
    const char *book, *weights;
    TextList proofs;
    int port, threads, memory_mib, game;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_INT("--port", Arguments, port, 0, 65535), .preset = "8615",
      .help = "listen here; 0 takes any free port" },
    { OPTION_PATH("--book", Arguments, book), .value = "BOOK",
      .help = "your own book, in which deepening and proving are saved; a new one starts as a copy of the "
              "default book" },
    { OPTION_PATHS("--proof", Arguments, proofs), .value = "PROOF",
      .help = "a proof, or a folder of them, to play from beside the shipped ones; may be repeated" },
    { OPTION_INT("--threads", Arguments, threads, 1, SEARCH_MAX_THREADS), .value = "T",
      .help = "search on this many; by default all" },
    { OPTION_INT("--memory", Arguments, memory_mib, 1, 1 << 20), .value = "MIB", .preset = "512",
      .help = "for the live search's hash table" },
    { OPTION_WEIGHTS(Arguments, weights) },
    { OPTION_GAME(Arguments, game) },
    { 0 },
};

static bool is_shipped_book(const char *path)
{
    Path shipped;
    Path given;
    return shipped_file_path("tengen.book", &shipped) && path_absolute(&shipped, shipped.text, NULL) &&
           path_absolute(&given, path, NULL) && strcmp(shipped.text, given.text) == 0;
}

static bool choose_books(const char *argument, LiveSettings *settings, Path *own, Path *first, Error *err)
{
    if (argument && !name_means_default(argument)) {
        if (!book_argument_path(argument, own, err))
            return false;
        settings->book = path_exists(own->text) ? own->text : NULL;
        settings->own_book = is_shipped_book(own->text) ? NULL : own->text;
    }
    if (!settings->book && settings->game == GAME_RENJU && default_book_path(first, NULL))
        settings->book = first->text;
    return settings->book == own->text || !settings->own_book || output_file_check(settings->own_book, err);
}

static bool run(const void *untyped, Invocation *call, Error *err)
{
    const Arguments *arguments = untyped;
    g_autoptr(GPtrArray) proofs = g_ptr_array_new();
    for (size_t i = 0; i < arguments->proofs.count; i++)
        g_ptr_array_add(proofs, (void *)arguments->proofs.items[i]);
    Path shipped;
    if (shipped_file_path("proofs", &shipped))
        g_ptr_array_add(proofs, shipped.text);
    LiveSettings settings = { arguments->port,
                              (GameKind)arguments->game,
                              .weights = arguments->weights,
                              .proofs = (const char *const *)proofs->pdata,
                              .proof_count = proofs->len,
                              .threads = arguments->threads,
                              .table_bytes = (size_t)arguments->memory_mib << 20 };
    Path own;
    Path first;
    const atomic_bool *stop = campaign_stop_flag();
    Live *live =
        choose_books(arguments->book, &settings, &own, &first, err) ? live_open(&settings, err) : NULL;
    if (!live)
        return false;
    puts(live_address(live));
    (void)fflush(stdout);
    progress_note(call->progress, "Open this address in a browser. Ctrl-C ends the server.%s",
                  settings.own_book ? "" : " With --book FILE, what you deepen and prove would be saved.");
    bool ok = live_serve(live, stop, err);
    live_close(live);
    return ok;
}

const Command serve_command = {
    .name = "serve",
    .summary = "prepare on a live board in your browser",
    .description = "Prints the page's address, which only this machine can open. The page has a tree of "
                   "variations, the book, live "
                   "analysis, advice under an opening rule, review, and practice against the engine, a proof "
                   "or a repertoire.",
    .example = "tengen serve --book mine.book",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};

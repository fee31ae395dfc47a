#include <getopt.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/version.h"
#include "cli/pbrain/resources.h"

static const char HELP[] =
    "Usage: pbrain-tengen [--book BOOK] [--weights WEIGHTS] [--game renju|freestyle]\n"
    "\n"
    "Tengen's engine, for managers and boards that speak the Gomocup protocol or Yixin's.\n"
    "\n"
    "  --book BOOK        play from this book; by default PROGRAM.book beside the program, if it exists\n"
    "  --always-book      play the book's move even with time for a deeper search than the book has\n"
    "  --proof PROOF      play the wins of this proof, or of each in this folder\n"
    "  --weights WEIGHTS  use these weights for the game that they were made for\n"
    "  --game GAME        the game until the manager names a rule (default: renju)\n"
    "  --help, --version\n"
    "\n"
    "Example:\n"
    "  printf 'START 15\\nINFO max_node 20000\\nTURN 7,7\\nEND\\n' | pbrain-tengen\n";

enum { EXIT_DONE, EXIT_FAILED, EXIT_MISUSED };

typedef struct {
    const char *book, *proof, *weights;
    GameKind game;
    bool always_book, help, version;
} Arguments;

static bool read_game(const char *name, GameKind *game)
{
    *game = strcmp(name, game_kind_name(GAME_FREESTYLE)) == 0 ? GAME_FREESTYLE : GAME_RENJU;
    if (strcmp(name, game_kind_name(*game)) == 0)
        return true;
    (void)fprintf(stderr, "pbrain-tengen: --game is renju or freestyle, not '%s'\n", name);
    return false;
}

static bool read_arguments(int argc, char **argv, Arguments *arguments)
{
    static const struct option OPTIONS[] = {
        { "book", required_argument, NULL, 'b' },  { "always-book", no_argument, NULL, 'a' },
        { "proof", required_argument, NULL, 'p' }, { "weights", required_argument, NULL, 'w' },
        { "game", required_argument, NULL, 'g' },  { "help", no_argument, NULL, 'h' },
        { "version", no_argument, NULL, 'v' },     { 0 },
    };
    for (int option = 0; (option = getopt_long(argc, argv, "h", OPTIONS, NULL)) != -1;) {
        if (option == '?' || (option == 'g' && !read_game(optarg, &arguments->game)))
            return false;
        if (option == 'b')
            arguments->book = optarg;
        if (option == 'p')
            arguments->proof = optarg;
        if (option == 'w')
            arguments->weights = optarg;
        arguments->always_book |= option == 'a';
        arguments->help |= option == 'h';
        arguments->version |= option == 'v';
    }
    if (optind < argc)
        (void)fprintf(stderr, "pbrain-tengen: unexpected argument '%s'\n", argv[optind]);
    return optind == argc;
}

/* Most managers pass no arguments, and choose the working folder themselves. */
static bool open_book(Resources *resources, const char *given, Error *err)
{
    if (given)
        return resources_open_book(resources, given, err);
    Path path;
    if (!path_of_program(&path, NULL) || !path_format(&path, NULL, "%s.book", path.text) ||
        !path_exists(path.text))
        return true;
    return resources_open_book(resources, path.text, err);
}

static bool serve(const Arguments *arguments, Error *err)
{
    Resources resources = { .always_book = arguments->always_book };
    bool served = (!arguments->weights || resources_open_weights(&resources, arguments->weights, err)) &&
                  (!arguments->proof || proof_shelf_add(&resources.proofs, arguments->proof, err)) &&
                  open_book(&resources, arguments->book, err) &&
                  protocol_serve(resources_host(&resources, arguments->game), STDIN_FILENO, stdout, err);
    resources_close(&resources);
    return served;
}

int main(int argc, char **argv)
{
    Arguments arguments = { .game = GAME_RENJU };
    if (!read_arguments(argc, argv, &arguments)) {
        (void)fputs("Try 'pbrain-tengen --help'.\n", stderr);
        return EXIT_MISUSED;
    }
    if (arguments.help || arguments.version) {
        bool written = fputs(arguments.help ? HELP : "pbrain-tengen " TENGEN_VERSION "\n", stdout) >= 0;
        return written && fflush(stdout) == 0 ? EXIT_DONE : EXIT_FAILED;
    }

    Error err;
    if (serve(&arguments, &err))
        return EXIT_DONE;
    (void)fprintf(stderr, "pbrain-tengen: %s\n", err.message);
    return EXIT_FAILED;
}

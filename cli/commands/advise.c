#include "cli/options/book.h"
#include "cli/options/game.h"
#include "cli/options/rule.h"
#include "cli/options/study.h"
#include "cli/options/weights.h"
#include "cli/output/advice.h"

typedef struct {
    AdviceQuestion question;
    const char *rule, *book;
    int game, threads;
    bool search, json;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_TEXT("SEQUENCE", Arguments, question.sequence), .required = true,
      .help = "moves or an opening, with any of: swap, stay, n=N, offer MOVES, keep MOVE, play MOVE" },
    { OPTION_RULE(Arguments, rule) },
    { OPTION_CHOICE("--stage", Arguments, question.stage, ADVICE_STAGES), .preset = "next",
      .help = "the decision to advise on, passing over swaps before it" },
    { OPTION_INT("--n", Arguments, question.n, 1, RULE_MAX_OFFERS),
      .help = "the number of fifth moves that was declared" },
    { OPTION_TEXT("--offers", Arguments, question.offers), .value = "MOVES",
      .help = "the fifth moves on offer" },
    { OPTION_PATH("--book", Arguments, book), .value = "BOOK",
      .help = "the book to ask first, if not the default one" },
    { OPTION_FLAG("--always-book", Arguments, question.always_book),
      .help = "take the book's answer wherever it has one, however shallow" },
    { OPTION_FLAG("--search", Arguments, search), .help = "ask no book" },
    { OPTION_DURATION("--budget", Arguments, question.limits.budget),
      .help = "how long to search where the book knows less than that would; 5s if --rounds is not given" },
    { OPTION_U64("--rounds", Arguments, question.limits.rounds, 1, 1e9),
      .help = "search this many rounds, which gives the same advice every time" },
    { OPTION_INT("--threads", Arguments, threads, 1, 4096), .value = "T", .help = "searches at a time" },
    { OPTION_WEIGHTS(Arguments, question.limits.weights) },
    { OPTION_GAME(Arguments, game) },
    { OPTION_FLAG("--json", Arguments, json), .help = "print JSON" },
    { 0 },
};

typedef struct {
    CampaignArguments campaign;
    Invocation *call;
} Search;

static bool run_search(void *context, Study *study, Error *err)
{
    Search *search = context;
    return study_run(study, &search->campaign, search->call, err);
}

static bool run(const void *given, Invocation *call, Error *err)
{
    const Arguments *arguments = given;
    GameKind game = (GameKind)arguments->game;
    Book *book = NULL;
    OpeningRule rule;
    bool ok = (arguments->search || book_argument_for_game(arguments->book, call, &book, &game, err)) &&
              rule_argument(arguments->rule, game, &rule, call, err);
    AdviceQuestion question = arguments->question;
    question.book = book;
    question.search = run_search;
    question.context = &(Search){ { .threads = arguments->threads, .folder_option = "" }, call };
    Consultation consultation;
    ok = ok && consultation_hold(&consultation, &question, game, &rule, err) &&
         advice_print(&consultation, arguments->json, err);
    book_destroy(book);
    return ok;
}

const Command advise_command = {
    .name = "advise",
    .summary = "advise a player under an opening rule: swap, declare, move, offer or keep",
    .description = "The advice is for the first decision that the sequence leaves open. Where the book has "
                   "searched less than there is time for, Tengen searches on, and says so.",
    .example = "tengen advise Zuisei\n"
               "tengen advise \"D11 swap h5\" --offers g8,i9\n"
               "tengen advise h8i9j10g8 --rule soosyrv-8 --n 4 --stage offer --book study/tengen.book",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};

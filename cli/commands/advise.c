#include "base/format.h"
#include "book/file/default_book.h"
#include "cli/options/book.h"
#include "cli/options/game.h"
#include "cli/options/rule.h"
#include "cli/options/study.h"
#include "cli/options/weights.h"
#include "cli/output/advice.h"
#include "engine/notation/moves.h"
#include "engine/notation/replay.h"

typedef struct {
    const char *sequence, *rule, *offers, *book;
    int game, stage, n;
    bool search, json;
    StudyArguments study;
} Arguments;

static const char *const STAGES[] = { "next", "move", "swap", "declare", "offer", "keep", NULL };
static const StepKind STAGE_STEPS[] = {
    STEP_END, STEP_PLACE, STEP_SWAP, STEP_DECLARE, STEP_OFFER, STEP_PICK
};

static const Option OPTIONS[] = {
    { OPTION_TEXT("SEQUENCE", Arguments, sequence), .required = true,
      .help = "moves or an opening, with any of: swap, stay, n=N, offer MOVES, keep MOVE" },
    { OPTION_RULE(Arguments, rule) },
    { OPTION_CHOICE("--stage", Arguments, stage, STAGES), .preset = "next",
      .help = "the decision to advise on, passing over swaps before it" },
    { OPTION_INT("--n", Arguments, n, 1, RULE_MAX_OFFERS),
      .help = "the number of fifth moves that was declared" },
    { OPTION_TEXT("--offers", Arguments, offers), .value = "MOVES", .help = "the fifth moves on offer" },
    { OPTION_PATH("--book", Arguments, book), .value = "BOOK",
      .help = "the book to ask first, if not the default one" },
    { OPTION_FLAG("--search", Arguments, search), .help = "ask no book" },
    { OPTION_DURATION("--budget", Arguments, study.budget),
      .help = "how long to search outside the book; 5s if --rounds is not given" },
    { OPTION_U64("--rounds", Arguments, study.rounds, 1, 1e9),
      .help = "search this many rounds, which gives the same advice every time" },
    { OPTION_INT("--threads", Arguments, study.campaign.threads, 1, 4096), .value = "T",
      .help = "searches at a time" },
    { OPTION_WEIGHTS(Arguments, study.weights) },
    { OPTION_GAME(Arguments, game) },
    { OPTION_FLAG("--json", Arguments, json), .help = "print JSON" },
    { 0 },
};

enum { DEFAULT_SECONDS = 5 };

typedef struct {
    const Arguments *arguments;
    GameKind game;
    OpeningSequence sequence;
    Advice advice;
    Buffer source; /* where the advice came from, in words */
} Consultation;

/* Unlike n=N in the sequence, --n may come after the moves that followed the declaration. */
static bool take_n(OpeningSequence *sequence, int n, Error *err)
{
    if (sequence->n && sequence->n != n)
        return error_set(err, "--n is %d, but the sequence has %d", n, sequence->n);
    return sequence->n || opening_sequence_declare_anyway(sequence, n, err);
}

static bool read_sequence(Consultation *consultation, Invocation *call, Error *err)
{
    const Arguments *arguments = consultation->arguments;
    OpeningSequence *sequence = &consultation->sequence;
    OpeningRule rule;
    if (!rule_argument(arguments->rule, consultation->game, &rule, call, err))
        return false;
    *sequence = opening_sequence_start(&rule);
    if (!opening_sequence_read(sequence, arguments->sequence, consultation->game, err) ||
        (arguments->n && !take_n(sequence, arguments->n, err)))
        return false;
    MoveList offers;
    if (arguments->offers && !(moves_parse(arguments->offers, &offers, err) &&
                               opening_sequence_offer(sequence, offers.cells, offers.count, err)))
        return error_context(err, "--offers");
    if (arguments->stage && !opening_sequence_skip_to(sequence, STAGE_STEPS[arguments->stage], err))
        return error_context(err, "--stage %s", STAGES[arguments->stage]);
    Board board;
    board_setup(&board, consultation->game, sequence->moves.cells, sequence->moves.count);
    return replay_check_unfinished(&board, err) && advice_check_sequence(sequence, err);
}

static bool finish_search(void *context, Study *study, const CampaignReport *report, Error *err)
{
    (void)report;
    Consultation *consultation = context;
    if (!advice_from_book(&consultation->advice, study->book, &consultation->sequence, err))
        return false;
    if (consultation->advice.lack)
        return error_set(err, "the search ended too soon to advise; give it a higher --budget or --rounds");
    buffer_printf(&consultation->source, "searched %s nodes", format_count(study->account.totals.nodes).text);
    return advice_print(&consultation->advice, &consultation->sequence,
                        &(AdviceSource){ true, buffer_text(&consultation->source) },
                        consultation->arguments->json, err);
}

static bool advise_by_search(Consultation *consultation, Invocation *call, Error *err)
{
    StudyArguments limits = consultation->arguments->study;
    if (limits.budget == 0 && !limits.rounds)
        limits.budget = DEFAULT_SECONDS;
    limits.campaign.folder_option = "";
    Subject subjects[RULE_MAX_OFFERS];
    StudyRequest request = { "advise",
                             &limits,
                             &consultation->sequence.rule,
                             subjects,
                             advice_subjects(&consultation->sequence, subjects),
                             .command = "",
                             .finish = finish_search,
                             .context = consultation };
    return study_command(&request, book_create(consultation->game, BOOK_DEFAULT_DEPTH, err), call, err);
}

static bool advise(Consultation *consultation, const Book *book, Invocation *call, Error *err)
{
    if (!read_sequence(consultation, call, err) ||
        (book && !advice_from_book(&consultation->advice, book, &consultation->sequence, err)))
        return false;
    if (book && !consultation->advice.lack)
        return advice_print(&consultation->advice, &consultation->sequence,
                            &(AdviceSource){ false, "From the book" }, consultation->arguments->json, err);
    if (book)
        buffer_printf(&consultation->source, "Outside the book (%s): ", consultation->advice.lack);
    else
        buffer_append_text(&consultation->source, "With no book: ");
    return advise_by_search(consultation, call, err);
}

/* Leaves `*book` NULL if none is wanted, or if none is named and there is no default one for the game. */
static bool open_book(Consultation *consultation, const Invocation *call, Book **book, Error *err)
{
    const Arguments *arguments = consultation->arguments;
    Path path;
    if (arguments->search ||
        (!arguments->book && (consultation->game != GAME_RENJU || !default_book_path(&path, NULL))))
        return true;
    *book = book_argument_load(arguments->book, err);
    if (!*book)
        return false;
    GameKind game = book_manifest(*book)->game;
    if (invocation_has(call, "--game") && game != consultation->game)
        return error_set(err, "the book is of %s, not of %s", game_kind_name(game),
                         game_kind_name(consultation->game));
    consultation->game = game;
    return true;
}

static bool run(const void *given, Invocation *call, Error *err)
{
    const Arguments *arguments = given;
    Consultation consultation = { .arguments = arguments, .game = (GameKind)arguments->game };
    Book *book = NULL;
    bool ok = open_book(&consultation, call, &book, err) && advise(&consultation, book, call, err);
    buffer_free(&consultation.source);
    book_destroy(book);
    return ok;
}

const Command advise_command = {
    .name = "advise",
    .summary = "advise a player under an opening rule: swap, declare, move, offer or keep",
    .description =
        "The advice is for the first decision that the sequence leaves open. Where the book cannot "
        "give it, Tengen searches, and says so.",
    .example = "tengen advise Zuisei\n"
               "tengen advise \"D11 swap h5\" --offers g8,i9\n"
               "tengen advise h8i9j10g8 --rule soosyrv-8 --n 4 --stage offer --book study/tengen.book",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};

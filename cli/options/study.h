/* What the commands that run a study share: its options, and setting it up from them. */
#ifndef TENGEN_CLI_OPTIONS_STUDY_H
#define TENGEN_CLI_OPTIONS_STUDY_H

#include "book/study/study.h"
#include "cli/options/campaign.h"

typedef struct {
    double budget, precision;
    uint64_t games, subject_games, offer_games, rounds, round_nodes;
    uint64_t seed, nodes, search_nodes, expand_nodes;
    int game_percent, repertoire;
    bool wide, only_minimums;
    const char *weights, *player;
    CampaignArguments campaign;
} StudyArguments;

extern const Option STUDY_OPTIONS[];

/* A study for a command to run. */
typedef struct {
    const char *kind;
    const StudyArguments *arguments;
    const OpeningRule *rule;
    const Subject *subjects;
    int subject_count;
    const char *folder;  /* NULL for a temporary one */
    bool mix_weights;    /* may add to a book of another strength */
    const char *command; /* the start of one that repeats it, before the study's own options */
    bool (*finish)(void *context, Study *study, const CampaignReport *report, Error *err);
    void *context;
} StudyRequest;

/* Takes over `book`, which may be NULL after a failure that set `err`. */
bool study_command(const StudyRequest *request, Book *book, Invocation *call, Error *err);

/* The same for whole lines, each taken up where the rule stands after it. `request` names no subjects. */
bool study_command_for_lines(StudyRequest request, const LineArray *lines, Book *book, Invocation *call,
                             Error *err);

/* The lines that --openings or MOVES names, each once; "all" is the rule's own openings. */
bool study_lines_argument(const char *argument, GameKind game, const OpeningRule *rule, LineArray *lines,
                          Invocation *call, Error *err);

#endif

/* What the commands that run a study share: its options, and setting it up from them. */
#ifndef TENGEN_CLI_OPTIONS_STUDY_H
#define TENGEN_CLI_OPTIONS_STUDY_H

#include "book/study/study.h"
#include "cli/options/campaign.h"

typedef struct {
    StudySetup setup;
    CampaignArguments campaign;
} StudyArguments;

extern const Option STUDY_OPTIONS[];

bool study_run(Study *study, const CampaignArguments *arguments, Invocation *call, Error *err);

/* Studies whole lines; finish() gets `call` as its context. Takes over `book`, which may be NULL after a
 * failure that set `err`. */
bool study_command(StudyArguments arguments, const LineArray *lines, Book *book, Invocation *call,
                   Error *err);

/* lines_load(), with its warnings on standard error. */
bool study_lines_argument(const char *argument, GameKind game, const OpeningRule *rule, LineArray *lines,
                          Invocation *call, Error *err);

#endif

/* A list of balanced openings, as a campaign of its own. */
#ifndef TENGEN_EVAL_TUNING_OPENINGS_LIST_H
#define TENGEN_EVAL_TUNING_OPENINGS_LIST_H

#include "base/buffer.h"
#include "eval-tuning/openings/maker.h"
#include "selfplay/campaign/campaign.h"
#include "selfplay/sources/source.h"

typedef struct {
    GameKind game;
    Player judge;
    uint64_t count;
    OpeningMaker maker;
} OpeningList;

/* The caller adds finish(), and releases the settings. */
Campaign opening_list_campaign(OpeningList *list);

/* `format` is one that line_write() takes. */
bool opening_list_write(const OpeningList *list, SourceFormat format, Buffer *out, Error *err);

#endif

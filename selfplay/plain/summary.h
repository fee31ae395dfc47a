/* What a plain self-play run came to. */
#ifndef TENGEN_SELFPLAY_PLAIN_SUMMARY_H
#define TENGEN_SELFPLAY_PLAIN_SUMMARY_H

#include "selfplay/plain/selfplay.h"

enum { SUMMARY_EARLY_PLIES = 20, SUMMARY_MAX_ROWS = 100 };

typedef struct {
    uint64_t games;
    uint64_t outcomes[OUTCOME_DRAW + 1];
    uint64_t distinct;       /* games that repeat no earlier one */
    uint64_t distinct_early; /* the same for their first SUMMARY_EARLY_PLIES moves */
} Tally;

typedef struct {
    Tally total;
    size_t row_count; /* 0 if there are too many starts to list */
    Tally rows[SUMMARY_MAX_ROWS];
    bool distinct_is_estimate;
    uint64_t endings[GAME_ENDS];
    uint64_t moves, searches; /* after the start; those that were not forced */
    uint64_t search_microseconds;
} Summary;

bool summary_read(const Selfplay *selfplay, const char *folder, Summary *summary, Error *err);

void summary_write_table(const Summary *summary, const Starts *starts, Buffer *out);
void summary_write_json(const Summary *summary, const Starts *starts, Buffer *out);

#endif

/* What an SGF tree says of its game as a whole: board, rule, result and players. */
#ifndef TENGEN_FORMATS_SGF_DETAILS_H
#define TENGEN_FORMATS_SGF_DETAILS_H

#include "engine/notation/typed.h"
#include "formats/common/line.h"
#include "formats/sgf/tokens.h"

typedef struct {
    const SourceOptions *options;
    GameKind game; /* starts as the user's choice */
    Outcome outcome;
    bool has_result, has_variations;
    Excerpt unknown_result; /* empty unless RE holds something that we cannot read */
    Excerpt names[2];
    Error cause; /* empty unless the tree is bad */
} SgfDetails;

/* Takes the value that `scanner` has just read, if it is a detail. */
void sgf_details_read(SgfDetails *details, const SgfScanner *scanner, Buffer *scratch);

#endif

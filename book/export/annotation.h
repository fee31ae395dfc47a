/* What exports say of a position, in ASCII but for an imported comment. */
#ifndef TENGEN_BOOK_EXPORT_ANNOTATION_H
#define TENGEN_BOOK_EXPORT_ANNOTATION_H

#include "base/format.h"
#include "book/export/walk.h"

static inline bool position_has_value(const BookPosition *position)
{
    return position->proof != OUTCOME_UNFINISHED || position->basis != BASIS_NONE;
}

typedef struct {
    double low, high;
} ValueRange;

/* The 95% interval of Black's value. */
ValueRange position_range(const BookPosition *position);

/* For the side to move, on Rapfi's scale and short of its wins. The position has a value. */
int position_rapfi_score(const BookPosition *position, int scale);

/* For the move that led to the position, from its player's view. Empty if there is no value. */
ShortText annotation_label(const BookPosition *position, const ExportSettings *settings);

/* Appends the value and the games on one line; then on more lines any comment, and at the root a legend.
 * `first_break` ends the first line, and `later_break` the others. */
void annotation_comment(Buffer *out, const ExportNode *node, const char *first_break,
                        const char *later_break);

#endif

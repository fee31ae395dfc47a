/* What exports say of a position, in ASCII but for an imported comment. */
#ifndef TENGEN_BOOK_EXPORT_ANNOTATION_H
#define TENGEN_BOOK_EXPORT_ANNOTATION_H

#include "book/export/export.h"
#include "book/file/answer.h"
#include "book/study/view.h"
#include "formats/common/node.h"

typedef struct {
    const Book *book;
    const ExportSettings *settings;
    BookAnswer *answer;
    const RuleView *view; /* NULL where no rule has a say */
} Annotation;

/* Gives the answer the rule's values and order, and labels its moves. */
void annotation_follow_rule(const Annotation *annotation, ShortText *labels);

/* Gives the node its comment and score, and hands it to the writer. */
bool annotation_write(Buffer *out, const TreeWriter *writer, TreeNode node, const Annotation *annotation,
                      const ShortText *labels, Error *err);

void annotation_csv_header(Buffer *out, uint64_t row_count);
void annotation_csv_row(Buffer *out, const MoveList *moves, const BookPosition *position);

#endif

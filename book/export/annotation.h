/* What exports say of a position, in ASCII but for an imported comment. */
#ifndef TENGEN_BOOK_EXPORT_ANNOTATION_H
#define TENGEN_BOOK_EXPORT_ANNOTATION_H

#include "book/export/export.h"
#include "book/file/answer.h"
#include "formats/common/node.h"

/* Gives the node its labels, comment and score, and hands it to the writer. */
bool annotation_write(Buffer *out, const TreeWriter *writer, TreeNode node, const BookAnswer *answer,
                      const ExportSettings *settings, Error *err);

void annotation_csv_header(Buffer *out, uint64_t row_count);
void annotation_csv_row(Buffer *out, const MoveList *moves, const BookPosition *position);

#endif

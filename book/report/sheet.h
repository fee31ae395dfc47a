/* A tree as a page of diagrams to print: one where it branches, where something must be decided, and where a
 * line ends. */
#ifndef TENGEN_BOOK_REPORT_SHEET_H
#define TENGEN_BOOK_REPORT_SHEET_H

#include "formats/common/node.h"

extern const TreeWriter SHEET_WRITER;

#endif

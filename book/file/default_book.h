/* The book that ships with Tengen. */
#ifndef TENGEN_BOOK_FILE_DEFAULT_BOOK_H
#define TENGEN_BOOK_FILE_DEFAULT_BOOK_H

#include "base/file.h"

/* The file that $TENGEN_BOOK names; or else share/tengen/tengen.book of an installation, or data/tengen.book
 * of a checkout, beside the folder of the running program. Fails if there is none. */
bool default_book_path(Path *path, Error *err);

#endif

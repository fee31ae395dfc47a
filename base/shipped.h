/* The book and the proofs that ship with Tengen. */
#ifndef TENGEN_BASE_SHIPPED_H
#define TENGEN_BASE_SHIPPED_H

#include "base/file.h"

/* The file that $TENGEN_BOOK names; or else share/tengen/tengen.book of an installation, or data/tengen.book
 * of a checkout, beside the folder of the running program. Fails if there is none. */
bool default_book_path(Path *path, Error *err);

/* Whether a user's word for a book or for proofs means the shipped ones. A file that is called "default"
 * means itself. */
bool name_means_default(const char *name);

/* A file or folder of data/, in the source tree or as installed. False if this copy of Tengen lacks it. */
bool shipped_file_path(const char *name, Path *path);

#endif

/* Files and folders that do not outlast the command. Those without a path go in $TMPDIR, or else in /tmp. */
#ifndef TENGEN_BASE_TEMPORARY_H
#define TENGEN_BASE_TEMPORARY_H

#include "base/file.h"

/* The caller removes it. */
bool temporary_folder_create(Path *folder, Error *err);

/* For reading and writing. It has no name, so it vanishes when it is closed. NULL on failure. */
FILE *temporary_file_open(Error *err);

/* Learns before long work whether `path` could be written after it. Changes nothing. */
bool output_file_check(const char *path, Error *err);

#endif

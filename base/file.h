/* Checked files and folders. Every error names the path. */
#ifndef TENGEN_BASE_FILE_H
#define TENGEN_BASE_FILE_H

#include <stdio.h>

#include "base/array.h"
#include "base/buffer.h"

/* A path by value, so that nothing needs freeing. */
typedef struct {
    char text[4096];
} Path;

/* Both fail when the result is too long. The arguments may point into `path`. */
bool path_join(Path *path, const char *folder, const char *name, Error *err);
bool path_format(Path *path, Error *err, const char *format, ...) PRINTF_LIKE(3, 4);
bool path_absolute(Path *path, const char *existing, Error *err);
bool path_of_program(Path *path, Error *err); /* the running executable */
const char *path_name(const char *path);      /* what follows the last slash */
bool path_exists(const char *path);
bool path_is_folder(const char *path);

/* Appends the file, which may be a pipe, to `contents`. Refuses more than `max_size` bytes. */
bool file_read(const char *path, size_t max_size, Buffer *contents, Error *err);

/* Replaces `path` completely or not at all, even if the machine stops. */
bool file_write(const char *path, const void *data, size_t size, Error *err);
bool file_write_buffer(const char *path, const Buffer *contents, Error *err);

/* The same for a file written in pieces: write to `stream` without checking, then commit or abandon.
 * A device or pipe, such as /dev/stdout, is written directly. */
typedef struct {
    FILE *stream;
    Path path, temporary;
} OutputFile;

bool output_file_open(OutputFile *file, const char *path, Error *err);
bool output_file_commit(OutputFile *file, Error *err); /* closes it, also on failure */
void output_file_abandon(OutputFile *file);            /* does nothing after a commit */

/* Removes the temporary files that killed writers left in a folder. */
void folder_sweep_temporaries(const char *path);

bool folder_create(const char *path, Error *err); /* with its parents; it may exist */

/* Appends the names in a folder in byte order, except those that start with a dot (our temporary files do).
 */
bool folder_list(const char *path, StringArray *names, Error *err);

/* Removes a folder and all in it. Follows no links. */
bool folder_remove(const char *path, Error *err);

#endif

#ifndef TENGEN_BASE_SAME_FILE_H
#define TENGEN_BASE_SAME_FILE_H

#include <stdbool.h>
#include <sys/stat.h>

/* Whether both paths lead to one regular file, so that writing the one would lose the other. */
static inline bool path_is_same_file(const char *first, const char *second)
{
    struct stat a, b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && S_ISREG(a.st_mode) && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

#endif

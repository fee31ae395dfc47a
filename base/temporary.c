#include "base/temporary.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *temporary_parent(void)
{
    const char *parent = getenv("TMPDIR");
    return parent && *parent ? parent : "/tmp";
}

static bool name_template(Path *path, Error *err)
{
    return path_join(path, temporary_parent(), "tengen-XXXXXX", err);
}

static bool explain_failure(Error *err)
{
    return error_errno(err, "cannot write in the temporary folder %s (TMPDIR names another)",
                       temporary_parent());
}

bool temporary_folder_create(Path *folder, Error *err)
{
    return name_template(folder, err) && (mkdtemp(folder->text) || explain_failure(err));
}

/* Not tmpfile(), which in glibc ignores TMPDIR: on a cluster's node, /tmp is often small or in memory. */
FILE *temporary_file_open(Error *err)
{
    Path path;
    if (!name_template(&path, err))
        return NULL;
    int descriptor = mkostemp(path.text, O_CLOEXEC);
    FILE *stream = descriptor >= 0 && unlink(path.text) == 0 ? fdopen(descriptor, "w+b") : NULL;
    if (stream)
        return stream;
    explain_failure(err);
    if (descriptor >= 0)
        close(descriptor);
    return NULL;
}

bool output_file_check(const char *path, Error *err)
{
    /* To open a pipe and close it again would end its reader's input. */
    struct stat status;
    if (stat(path, &status) == 0 && S_ISFIFO(status.st_mode))
        return true;
    OutputFile trial;
    if (!output_file_open(&trial, path, err))
        return false;
    output_file_abandon(&trial);
    return true;
}

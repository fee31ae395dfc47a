#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/format.h"

enum { READ_STEP = 1 << 16, OPEN_FOLDER_LIMIT = 16 };

bool path_format(Path *path, Error *err, const char *format, ...)
{
    Path result;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    if (length < 0 || (size_t)length >= sizeof result.text)
        return error_set(err, "%.200s...: the path is too long", result.text);
    memcpy(path->text, result.text, (size_t)length + 1);
    return true;
}

bool path_join(Path *path, const char *folder, const char *name, Error *err)
{
    size_t length = strlen(folder);
    return path_format(path, err, "%s%s%s", folder, length == 0 || folder[length - 1] == '/' ? "" : "/",
                       name);
}

bool path_absolute(Path *path, const char *existing, Error *err)
{
    char *resolved = realpath(existing, NULL);
    if (!resolved)
        return error_errno(err, "%s", existing);
    bool ok = path_format(path, err, "%s", resolved);
    free(resolved);
    return ok;
}

bool path_of_program(Path *path, Error *err)
{
    return path_absolute(path, "/proc/self/exe", err);
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool too_large(const char *path, size_t max_size, Error *err)
{
    return error_set(err, "%s: larger than the limit of %s", path, format_bytes(max_size).text);
}

static bool read_stream(FILE *stream, const char *path, size_t max_size, Buffer *contents, Error *err)
{
    struct stat status;
    size_t step = READ_STEP;
    if (fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode)) {
        if ((uint64_t)status.st_size > max_size)
            return too_large(path, max_size, err);
        step = (size_t)status.st_size + 1;
    }

    for (size_t start = contents->size; !feof(stream); step = READ_STEP) {
        size_t before = contents->size;
        uint8_t *room = buffer_extend(contents, step);
        if (!room)
            return error_set(err, "%s: out of memory", path);
        buffer_truncate(contents, before + fread(room, 1, step, stream));
        if (ferror(stream))
            return error_errno(err, "cannot read %s", path);
        if (contents->size - start > max_size)
            return too_large(path, max_size, err);
    }
    return true;
}

bool file_read(const char *path, size_t max_size, Buffer *contents, Error *err)
{
    if (strcmp(path, "/dev/stdin") == 0)
        return read_stream(stdin, "standard input", max_size, contents, err);
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return error_errno(err, "cannot read %s", path);
    bool ok = read_stream(stream, path, max_size, contents, err);
    fclose(stream);
    return ok;
}

bool file_write(const char *path, const void *data, size_t size, Error *err)
{
    OutputFile file;
    if (!output_file_open(&file, path, err))
        return false;
    if (size > 0 && fwrite(data, 1, size, file.stream) != size) {
        error_write_errno(err, "cannot write %s", path);
        output_file_abandon(&file);
        return false;
    }
    return output_file_commit(&file, err);
}

bool file_write_buffer(const char *path, const Buffer *contents, Error *err)
{
    if (!buffer_check(contents, err))
        return error_context(err, "cannot write %s", path);
    return file_write(path, contents->data, contents->size, err);
}

enum { HOST_DIGITS = 6, TAG_DIGITS = 16 };

static unsigned long long host_tag(void)
{
    return g_str_hash(g_get_host_name()) % (1U << 4 * HOST_DIGITS);
}

/* The name is random because machines that share a folder may use the same process numbers. */
static bool name_temporary(OutputFile *file, Error *err)
{
    unsigned long long tag;
    if (getentropy(&tag, sizeof tag) != 0)
        return error_errno(err, "cannot name a temporary file for %s", file->path.text);
    tag = tag >> 4 * HOST_DIGITS | host_tag() << 4 * (TAG_DIGITS - HOST_DIGITS);
    const char *name = path_name(file->path.text);
    return path_format(&file->temporary, err, "%.*s.%.100s.%016llx.tmp", (int)(name - file->path.text),
                       file->path.text, name, tag);
}

static bool open_in_place(OutputFile *file, Error *err)
{
    file->stream = fopen(file->path.text, "abe");
    return file->stream || error_errno(err, "cannot write %s", file->path.text);
}

/* A writer holds a lock, which a kill releases. The sweep may take a file before it is locked. */
static bool open_temporary(OutputFile *file, const char *path, Error *err)
{
    for (struct stat status = { 0 }; status.st_nlink == 0;) {
        output_file_abandon(file);
        if (!name_temporary(file, err))
            return false;
        file->stream = fopen(file->temporary.text, "wbxe");
        if (!file->stream)
            return error_errno(err, "cannot write %s", path);
        if (flock(fileno(file->stream), LOCK_EX) != 0 || fstat(fileno(file->stream), &status) != 0)
            break; /* without locks there is no sweep either */
    }
    return true;
}

/* Some file systems keep locks on each machine apart, so another machine's file must also be old. */
static void remove_if_abandoned(int folder, const char *name)
{
    enum { DAY_SECONDS = 24 * 60 * 60 };
    if (!g_regex_match_simple("^\\..+\\.[0-9a-f]{16}\\.tmp$", name, G_REGEX_RAW, 0))
        return;
    unsigned long long tag = strtoull(name + strlen(name) - strlen(".tmp") - TAG_DIGITS, NULL, 16);
    int file = openat(folder, name, O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    struct stat status;
    if (file < 0)
        return;
    if (flock(file, LOCK_EX | LOCK_NB) == 0 && fstat(file, &status) == 0 &&
        (tag >> 4 * (TAG_DIGITS - HOST_DIGITS) == host_tag() || time(NULL) - status.st_mtime > DAY_SECONDS))
        unlinkat(folder, name, 0);
    close(file);
}

void folder_sweep_temporaries(const char *path)
{
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (entry->d_name[0] == '.' && g_str_has_suffix(entry->d_name, ".tmp"))
            remove_if_abandoned(dirfd(folder), entry->d_name);
    closedir(folder);
}

bool output_file_open(OutputFile *file, const char *path, Error *err)
{
    file->stream = NULL;
    file->temporary.text[0] = '\0';
    if (path[0] == '\0')
        return error_set(err, "cannot write a file with an empty name");
    if (!path_format(&file->path, err, "%s", path))
        return false;

    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && (!S_ISREG(old.st_mode) || strcmp(path, "/dev/stdout") == 0))
        return open_in_place(file, err);
    /* Replace what a link points to, not the link. */
    if ((exists && !path_absolute(&file->path, path, err)) || !open_temporary(file, path, err))
        return false;
    if (exists)
        (void)fchmod(fileno(file->stream), old.st_mode & 0777); /* some file systems have no modes */
    return true;
}

/* Makes a rename last. Not every file system can, and the file is whole either way. */
static void sync_folder_of(Path path)
{
    size_t length = (size_t)(path_name(path.text) - path.text);
    path.text[length] = '\0';
    int folder = open(length ? path.text : ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

bool output_file_commit(OutputFile *file, Error *err)
{
    bool in_place = file->temporary.text[0] == '\0';
    if (fflush(file->stream) != 0 || ferror(file->stream) ||
        (!in_place && fsync(fileno(file->stream)) != 0)) {
        error_write_errno(err, "cannot write %s", file->path.text);
        output_file_abandon(file);
        return false;
    }

    int lock = fcntl(fileno(file->stream), F_DUPFD_CLOEXEC, 0); /* keeps it until the rename */
    bool ok = fclose(file->stream) == 0 && (in_place || rename(file->temporary.text, file->path.text) == 0);
    file->stream = NULL;
    if (!ok)
        error_write_errno(err, "cannot write %s", file->path.text);
    close(lock);
    if (!ok && !in_place)
        unlink(file->temporary.text);
    if (ok && !in_place)
        sync_folder_of(file->path);
    return ok;
}

void output_file_abandon(OutputFile *file)
{
    if (!file->stream)
        return;
    fclose(file->stream);
    file->stream = NULL;
    if (file->temporary.text[0] != '\0')
        unlink(file->temporary.text);
}

static bool create_one_folder(const char *path, Error *err)
{
    if (mkdir(path, 0777) == 0)
        return true;
    int reason = errno;
    if (path_is_folder(path))
        return true;
    if (reason == EEXIST)
        return error_set(err, "cannot create the folder %s: a file has that name", path);
    return error_set(err, "cannot create the folder %s: %s", path, strerror(reason));
}

bool folder_create(const char *path, Error *err)
{
    Path parent;
    if (path[0] == '\0')
        return error_set(err, "cannot create a folder with an empty name");
    if (!path_format(&parent, err, "%s", path))
        return false;
    for (char *slash = parent.text; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (!create_one_folder(parent.text, err))
            return false;
        *slash = '/';
    }
    return create_one_folder(path, err);
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static bool read_names(DIR *folder, StringArray *names)
{
    for (;;) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        if (!entry)
            return errno == 0;
        if (entry->d_name[0] != '.' && !string_array_push(names, entry->d_name))
            return false;
    }
}

bool folder_list(const char *path, StringArray *names, Error *err)
{
    DIR *folder = opendir(path);
    if (!folder)
        return error_errno(err, "cannot read the folder %s", path);
    size_t first = names->count;
    bool ok = read_names(folder, names) || error_errno(err, "cannot read the folder %s", path);
    closedir(folder);
    if (names->count > first)
        array_sort(names->items + first, names->count - first, sizeof(char *), compare_names);
    return ok;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

bool folder_remove(const char *path, Error *err)
{
    return nftw(path, remove_entry, OPEN_FOLDER_LIMIT, FTW_DEPTH | FTW_PHYS) == 0 ||
           error_errno(err, "cannot remove %s", path);
}

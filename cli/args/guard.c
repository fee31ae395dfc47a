#include "cli/args/guard.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/sealed.h"
#include "base/temporary.h"
#include "book/tools/build.h"

typedef struct {
    GPtrArray *inputs;
    GPtrArray *collections; /* the inputs that are folders of files, all of which are read */
    Invocation *call;
} Guard;

static bool is_same(const char *first, const char *second)
{
    struct stat a;
    struct stat b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && (S_ISREG(a.st_mode) || S_ISDIR(a.st_mode)) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

/* OUTPUT_NONE if there is nothing to lose. */
static OutputKind kind_present(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0 ||
        strcmp(path, "/dev/stdout") == 0)
        return OUTPUT_NONE;
    char magic[SEALED_MAGIC_SIZE + 1] = "";
    int file = open(path, O_RDONLY | O_CLOEXEC);
    bool is_read = read(file, magic, SEALED_MAGIC_SIZE) == SEALED_MAGIC_SIZE;
    close(file);
    return !is_read                         ? OUTPUT_FILE
           : strcmp(magic, "TENGENBK") == 0 ? OUTPUT_BOOK
           : strcmp(magic, "TengenWt") == 0 ? OUTPUT_WEIGHTS
                                            : OUTPUT_FILE;
}

static void add_input(Guard *guard, const char *path)
{
    g_ptr_array_add(guard->inputs, g_strdup(path));
    if (!path_is_folder(path))
        return;
    g_ptr_array_add(guard->inputs,
                    g_build_filename(path, RUN_BOOK_NAME, NULL)); /* a folder stands for its book */
    if (!results_is_run_folder(path))
        g_ptr_array_add(guard->collections, g_strdup(path));
}

/* A player's SPEC names files too. */
static void add_inputs(Guard *guard, const Option *option, const void *field)
{
    const char *text = option->kind == OPTION_KIND_PATH || option->kind == OPTION_KIND_TEXT
                           ? *(const char *const *)field
                           : NULL;
    if (text && option->kind == OPTION_KIND_PATH)
        add_input(guard, text);
    g_auto(GStrv) items = g_strsplit(text && option->kind == OPTION_KIND_TEXT ? text : "", ",", 0);
    for (char **item = items; *item; item++)
        if (strchr(*item, '='))
            g_ptr_array_add(guard->inputs, g_strdup(strchr(*item, '=') + 1));
    for (size_t i = 0; option->kind == OPTION_KIND_PATHS && i < ((const TextList *)field)->count; i++)
        add_input(guard, ((const TextList *)field)->items[i]);
}

static const char *same_among(const GPtrArray *paths, const char *path)
{
    for (guint i = 0; i < paths->len; i++)
        if (is_same(paths->pdata[i], path))
            return paths->pdata[i];
    return NULL;
}

/* Goes up from `path`, with links followed. Returns the collection that would read it, or NULL. */
static const char *find_holder(const Guard *guard, const char *path, bool *in_run)
{
    Path resolved;
    g_autofree char *below =
        path_absolute(&resolved, path, NULL) ? g_strdup(resolved.text) : g_canonicalize_filename(path, NULL);
    for (int level = 0; strcmp(below, "/") != 0; level++) {
        char *folder = g_path_get_dirname(below);
        bool is_run = results_is_run_folder(folder);
        *in_run = is_run &&
                  g_regex_match_simple(level == 0 ? "^(run\\.(json|plan|state)|games|journal|weights|slurm)$"
                                                  : "^(games|journal|weights|slurm|generations)$",
                                       path_name(below), G_REGEX_RAW, 0);
        const char *holder = same_among(guard->collections, folder);
        g_free(below);
        below = folder;
        if (is_run || holder)
            return holder;
    }
    return NULL;
}

/* The descriptor stays open. Shards and Slurm's folds of one run may overlap, and each writes the same book.
 */
static bool lock_for_update(const char *path, Invocation *call, Error *err)
{
    call->updates_in_place = true;
    if (invocation_has(call, "--shard") || invocation_has(call, "--step") || invocation_has(call, "--slurm"))
        return true;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    return file < 0 || flock(file, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
           error_set(err, "another command is updating %s; wait for it, or write to another file", path);
}

static bool check_file(const Guard *guard, const char *path, OutputKind kind, Error *err)
{
    Invocation *call = guard->call;
    OutputKind present = kind_present(path);
    bool updates = present == kind && (kind == OUTPUT_BOOK || kind == OUTPUT_WEIGHTS);
    bool in_run = false;
    const char *holder = find_holder(guard, path, &in_run);
    const char *input = path_is_folder(path) ? NULL : same_among(guard->inputs, path);
    if (in_run)
        return usage_error(call, err, "writing %s would change the run that it is a part of", path);
    if (input && !updates)
        return usage_error(call, err, "writing %s would overwrite the input %s", path, input);
    if (!updates && (present == OUTPUT_BOOK || present == OUTPUT_WEIGHTS))
        return usage_error(call, err, "writing %s would replace %s with another kind of file", path,
                           present == OUTPUT_BOOK ? "a book" : "weights");
    if (holder && !updates && (present != OUTPUT_NONE || path_is_folder(path)))
        return usage_error(call, err, "%s is among the files read from %s; write outside that folder", path,
                           holder);
    if (holder && kind == OUTPUT_GAMES)
        progress_note(call->progress,
                      "%s will be in %s, so whatever reads that folder again gets these games twice", path,
                      holder);

    g_autofree char *folder = g_path_get_dirname(path);
    folder_sweep_temporaries(folder);
    return (!input || lock_for_update(path, call, err)) &&
           (kind == OUTPUT_GAMES || output_file_check(path, err));
}

static bool has_entry(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return path_exists(path);
}

/* A report can be made again, so its own files may be replaced by the next one's. */
static bool holds_our_report(const char *folder)
{
    return has_entry(folder, "report.html") && has_entry(folder, "rules.csv") &&
           has_entry(folder, "fifths.csv");
}

static bool check_folder(const Guard *guard, const char *folder, const char *const *names, Error *err)
{
    bool is_run =
        results_is_run_folder(folder) || (has_entry(folder, "games") && has_entry(folder, "journal"));
    for (const char *const *name = names; name && *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        const char *input = same_among(guard->inputs, path);
        OutputKind present = kind_present(path);
        if (input)
            return usage_error(guard->call, err, "writing %s would overwrite the input %s", path, input);
        if (present != OUTPUT_NONE && !is_run && !(present == OUTPUT_FILE && holds_our_report(folder)))
            return error_set(
                err, "%s is there already, and this command would replace it; move it, or use another folder",
                path);
    }

    StringArray entries = { 0 };
    folder_sweep_temporaries(folder);
    folder_list(folder, &entries, NULL);
    for (size_t i = 0; is_run && i < entries.count; i++) {
        g_autofree char *path = g_build_filename(folder, entries.items[i], NULL);
        folder_sweep_temporaries(path);
    }
    string_array_free(&entries);
    return true;
}

bool guard_outputs(const OptionList *options, const void *arguments, Invocation *call, Error *err)
{
    g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) collections = g_ptr_array_new_with_free_func(g_free);
    Guard guard = { inputs, collections, call };
    const Option *end = options->items + options->count;
    for (const Option *option = options->items; option < end; option++)
        if (option->output == OUTPUT_NONE)
            add_inputs(&guard, option, (const char *)arguments + option->offset);
    for (const Option *option = options->items; option < end; option++) {
        const char *path = option->output == OUTPUT_NONE
                               ? NULL
                               : *(const char *const *)((const char *)arguments + option->offset);
        if (path && *path &&
            !(option->output == OUTPUT_FOLDER ? check_folder(&guard, path, option->writes, err)
                                              : check_file(&guard, path, option->output, err)))
            return false;
    }
    return true;
}

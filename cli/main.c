/* Finds the command, fills its arguments, runs it and turns the result into an exit status. */
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/suggest.h"
#include "base/version.h"
#include "cli/args/guard.h"
#include "cli/help/help.h"
#include "cli/output/progress_bar.h"

typedef enum { STATUS_DONE, STATUS_FAILED, STATUS_MISUSED } ExitStatus;

static bool is_help_flag(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static bool asks_for_help(char **words)
{
    for (; *words && strcmp(*words, "--") != 0; words++)
        if (is_help_flag(*words))
            return true;
    return false;
}

/* Sets `*length` to the number of words in the command's name. */
static const Command *find_command(char **words, int *length)
{
    const Command *found = NULL;
    for (const Command *const *command = COMMANDS; *command; command++) {
        const char *name = (*command)->name;
        if (words[1] && command_in_group(*command, words[0]) &&
            strcmp(name + strlen(words[0]) + 1, words[1]) == 0) {
            *length = 2;
            return *command;
        }
        if (strcmp(name, words[0]) == 0)
            found = *command;
    }
    *length = 1;
    return found;
}

static bool is_group(const char *word)
{
    for (const Command *const *command = COMMANDS; *command; command++)
        if (command_in_group(*command, word))
            return true;
    return false;
}

/* Tries whole names and, for someone who left out "book" or "tune", their last words. */
static const char *closest_command(const char *one_word, const char *two_words)
{
    Suggestion whole = { .typed = two_words }, part = { .typed = one_word };
    const char *owner_of_part = NULL;
    for (const Command *const *command = COMMANDS; *command; command++) {
        const char *name = (*command)->name, *space = strchr(name, ' ');
        const char *last_word = space ? space + 1 : name;
        if (space)
            suggestion_offer(&whole, name);
        suggestion_offer(&part, last_word);
        if (part.best == last_word)
            owner_of_part = name;
    }
    return whole.best && (!part.best || whole.distance <= part.distance) ? whole.best : owner_of_part;
}

static ExitStatus refuse_command(char **words)
{
    Buffer two_words = { 0 };
    buffer_printf(&two_words, "%s %s", words[0], words[1] ? words[1] : "");
    bool grouped = is_group(words[0]);
    const char *meant = closest_command(grouped ? "" : words[0], buffer_text(&two_words));
    fprintf(stderr, "tengen: unknown command '%s'", grouped ? buffer_text(&two_words) : words[0]);
    if (meant)
        fprintf(stderr, "; did you mean '%s'?", meant);
    fputs("\nTry 'tengen --help'.\n", stderr);
    buffer_free(&two_words);
    return STATUS_MISUSED;
}

/* For a command, or else for a group of commands or for all. Help that was not asked for is an error. */
static ExitStatus show_help(const Command *command, const char *group, bool asked)
{
    Buffer text = { 0 };
    if (command)
        help_command(&text, command);
    else
        help_overview(&text, group);
    fputs(buffer_text(&text), asked ? stdout : stderr);
    buffer_free(&text);
    return asked ? STATUS_DONE : STATUS_MISUSED;
}

static bool run_with_progress(const Command *command, const OptionList *options, const void *arguments,
                              Invocation *call, Error *err)
{
    ProgressBar bar;
    Progress progress = progress_bar_start(&bar, stderr, invocation_has(call, "--quiet"));
    call->progress = &progress;
    bool ok = guard_outputs(options, arguments, call, err) && command->run(arguments, call, err);
    call->progress = NULL;
    progress_bar_erase(&bar);
    return ok;
}

static ExitStatus run_command(const Command *command, Invocation *call, char **words)
{
    void *arguments = calloc(1, command->arguments_size + 1);
    if (!arguments) {
        fputs("tengen: out of memory\n", stderr);
        return STATUS_FAILED;
    }
    OptionList options;
    options_of(command, &options);
    Error err = { "" };
    call->misused = !options_parse(&options, (int)(call->argv + call->argc - words), words, arguments,
                                   &call->given, &err);
    bool ok = !call->misused && run_with_progress(command, &options, arguments, call, &err);
    options_release(&options, arguments, &call->given);
    free(arguments);
    if (ok)
        return STATUS_DONE;

    fflush(stdout); /* so that the error comes last where both streams meet */
    if (err.message[0] != '\0')
        fprintf(stderr, "tengen %s: %s\n", command->name, err.message);
    if (call->misused)
        fprintf(stderr, "Try 'tengen %s --help'.\n", command->name);
    return call->misused ? STATUS_MISUSED : STATUS_FAILED;
}

static ExitStatus dispatch(Invocation *call)
{
    if (call->argc < 2)
        return show_help(NULL, NULL, false);
    char **words = call->argv + 1;
    if (strcmp(words[0], "--version") == 0 || strcmp(words[0], "version") == 0) {
        puts("tengen " TENGEN_VERSION);
        return STATUS_DONE;
    }
    bool help = strcmp(words[0], "help") == 0 || is_help_flag(words[0]);
    words += help;
    if (!words[0] || is_help_flag(words[0]))
        return show_help(NULL, NULL, true);
    help |= asks_for_help(words);

    int length;
    const Command *command = find_command(words, &length);
    if (command)
        return help ? show_help(command, NULL, true) : run_command(command, call, words + length);
    if (is_group(words[0]) && (!words[1] || words[1][0] == '-'))
        return show_help(NULL, words[0], help);
    return refuse_command(words);
}

int main(int argc, char **argv)
{
    signal(SIGXFSZ, SIG_IGN); /* past a file size limit, a write then fails and is reported */
    ExitStatus status = dispatch(&(Invocation){ .argc = argc, .argv = argv });
    errno = 0;
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == STATUS_DONE) {
        fprintf(stderr, "tengen: cannot write to standard output%s%s\n", errno ? ": " : "",
                errno ? strerror(errno) : "");
        return STATUS_FAILED;
    }
    return (int)status;
}

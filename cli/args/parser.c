#include "cli/args/parser.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/buffer.h"
#include "base/parse.h"
#include "base/suggest.h"

/* main() acts on these, so they have no field. */
static const Option COMMON_OPTIONS[] = {
    { .name = "--quiet", .kind = OPTION_KIND_SWITCH, .help = "show no progress bar" },
    { .name = "--help", .kind = OPTION_KIND_SWITCH, .help = "show this help" },
    { 0 },
};

static void add_table(OptionList *options, const Option *table, size_t offset)
{
    for (const Option *option = table; option && option->kind != OPTION_KIND_END; option++) {
        if (option->kind == OPTION_KIND_GROUP) {
            add_table(options, option->group, offset + option->offset);
            continue;
        }
        if (options->count == MAX_OPTIONS)
            abort();
        options->items[options->count] = *option;
        options->items[options->count++].offset += offset;
    }
}

void options_of(const Command *command, OptionList *options)
{
    options->count = 0;
    add_table(options, command->options, 0);
    add_table(options, COMMON_OPTIONS, 0);
}

bool option_is_positional(const Option *option)
{
    return option->name[0] != '-';
}

bool option_is_list(const Option *option)
{
    return option->kind == OPTION_KIND_TEXTS || option->kind == OPTION_KIND_PATHS;
}

const char *option_value_name(const Option *option)
{
    static const char *const USUAL[OPTION_KIND_GROUP + 1] = {
        [OPTION_KIND_INT] = "N",         [OPTION_KIND_U64] = "N",      [OPTION_KIND_REAL] = "X",
        [OPTION_KIND_DURATION] = "TIME", [OPTION_KIND_TEXT] = "TEXT",  [OPTION_KIND_PATH] = "FILE",
        [OPTION_KIND_TEXTS] = "TEXT",    [OPTION_KIND_PATHS] = "FILE", [OPTION_KIND_CHOICE] = "NAME",
    };
    if (option_is_positional(option) || !USUAL[option->kind])
        return NULL;
    return option->value ? option->value : USUAL[option->kind];
}

static bool list_has(const TextList *list, const char *text)
{
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i], text) == 0)
            return true;
    return false;
}

bool invocation_has(const Invocation *call, const char *option_name)
{
    return list_has(&call->given, option_name);
}

static bool list_add(TextList *list, const char *text, Error *err)
{
    const char **items = reallocarray(list->items, list->count + 1, sizeof *items);
    if (!items)
        return error_out_of_memory(err);
    items[list->count++] = text;
    list->items = items;
    return true;
}

static bool parse_choice(const char *text, const char *const *choices, int *index, Error *err)
{
    for (int i = 0; choices[i]; i++) {
        if (strcasecmp(text, choices[i]) == 0) {
            *index = i;
            return true;
        }
    }
    Buffer all = { 0 };
    for (int i = 0; choices[i]; i++)
        buffer_printf(&all, "%s%s", i == 0 ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
    error_write(err, "expected %s, not '%s'", buffer_text(&all), text);
    buffer_free(&all);
    return false;
}

/* The largest limits round up when they are kept as doubles. */
static uint64_t whole_limit(double limit)
{
    return limit >= 0x1p64 ? UINT64_MAX : limit == 0x1p63 ? (uint64_t)INT64_MAX : (uint64_t)limit;
}

static bool store(const Option *option, const char *text, void *arguments, Error *err)
{
    void *field = (char *)arguments + option->offset;
    if ((option->kind == OPTION_KIND_PATH || option->kind == OPTION_KIND_PATHS) && *text == '\0')
        return error_set(err, "the path is empty");

    switch (option->kind) {
    case OPTION_KIND_FLAG:
        *(bool *)field = true;
        return true;
    case OPTION_KIND_INT:
        return parse_int(text, (int)option->min, (int)option->max, field, err);
    case OPTION_KIND_U64:
        return parse_u64(text, whole_limit(option->min), whole_limit(option->max), field, err);
    case OPTION_KIND_REAL:
        return parse_real(text, option->min, option->max, field, err);
    case OPTION_KIND_DURATION:
        return parse_duration(text, field, err) &&
               (*(double *)field > 0 || error_set(err, "the time must be above zero"));
    case OPTION_KIND_TEXT:
    case OPTION_KIND_PATH:
        *(const char **)field = text;
        return true;
    case OPTION_KIND_TEXTS:
    case OPTION_KIND_PATHS:
        return list_add(field, text, err);
    case OPTION_KIND_CHOICE:
        return parse_choice(text, option->choices, field, err);
    default:
        return true;
    }
}

typedef struct {
    const OptionList *options;
    char **words, **end;
    void *arguments;
    TextList *given;
} Parser;

static bool accept(Parser *parser, const Option *option, const char *text, Error *err)
{
    bool repeated = list_has(parser->given, option->name);
    /* A later number overrides an earlier one, but a second name was probably meant to be added. */
    if (repeated && (option->kind == OPTION_KIND_TEXT || option->kind == OPTION_KIND_PATH))
        return error_set(err, "%s is given twice", option->name);
    if (!store(option, text, parser->arguments, err))
        return error_context(err, "%s", option->name);
    return repeated || list_add(parser->given, option->name, err);
}

static bool accept_positional(Parser *parser, const char *word, Error *err)
{
    for (int i = 0; i < parser->options->count; i++) {
        const Option *option = &parser->options->items[i];
        if (option_is_positional(option) &&
            (option_is_list(option) || !list_has(parser->given, option->name)))
            return accept(parser, option, word, err);
    }
    return error_set(err, "unexpected argument '%s' (put quotes round a value that has spaces)", word);
}

static const Option *find_option(const OptionList *options, const char *word, size_t length, Error *err)
{
    char *name = strndup(word, length);
    Suggestion suggestion = { .typed = name ? name : "" };
    const Option *found = NULL;
    for (int i = 0; i < options->count && !found; i++) {
        const Option *option = &options->items[i];
        if (strcmp(option->name, suggestion.typed) == 0)
            found = option;
        else if (!option_is_positional(option))
            suggestion_offer(&suggestion, option->name);
    }
    if (!found && suggestion.best)
        error_write(err, "unknown option '%s'; did you mean '%s'?", suggestion.typed, suggestion.best);
    else if (!found)
        error_write(err, "unknown option '%s'", suggestion.typed);
    free(name);
    return found;
}

static bool accept_option(Parser *parser, const char *word, Error *err)
{
    size_t length = strcspn(word, "=");
    const char *attached = word[length] == '=' ? word + length + 1 : NULL;
    const Option *option = find_option(parser->options, word, length, err);
    if (!option)
        return false;
    if (!option_value_name(option))
        return attached ? error_set(err, "%s takes no value", option->name) : accept(parser, option, "", err);
    if (attached)
        return accept(parser, option, attached, err);

    if (parser->words == parser->end)
        return error_set(err, "%s needs a value: %s %s", option->name, option->name,
                         option_value_name(option));
    const char *next = *parser->words++;
    if (strncmp(next, "--", 2) == 0)
        return error_set(err, "%s needs a value; if that is '%s', write %s=%s", option->name, next,
                         option->name, next);
    return accept(parser, option, next, err);
}

static bool complete(Parser *parser, const Option *option, Error *err)
{
    if (list_has(parser->given, option->name))
        return true;
    if (option->required)
        return error_set(err, "missing %s: %s", option->name, option->help);
    return !option->preset || store(option, option->preset, parser->arguments, err) ||
           error_context(err, "the default of %s", option->name);
}

bool options_parse(const OptionList *options, int word_count, char **words, void *arguments, TextList *given,
                   Error *err)
{
    Parser parser = { options, words, words + word_count, arguments, given };
    for (bool options_ended = false; parser.words < parser.end;) {
        const char *word = *parser.words++;
        bool is_option = !options_ended && word[0] == '-' && word[1] != '\0';
        if (is_option && strcmp(word, "--") == 0)
            options_ended = true;
        else if (!(is_option ? accept_option : accept_positional)(&parser, word, err))
            return false;
    }
    for (int i = 0; i < options->count; i++)
        if (!complete(&parser, &options->items[i], err))
            return false;
    return true;
}

void options_release(const OptionList *options, void *arguments, TextList *given)
{
    for (int i = 0; i < options->count; i++) {
        const void *field = (char *)arguments + options->items[i].offset;
        if (option_is_list(&options->items[i]))
            free(((const TextList *)field)->items);
    }
    free(given->items);
}

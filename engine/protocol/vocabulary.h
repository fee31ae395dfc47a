/* What follows each command, and what the manager expects of it. Commands that Tengen lacks are here too:
 * their lines must not be taken for commands, and a board must not be left waiting for them. */
#ifndef TENGEN_ENGINE_PROTOCOL_VOCABULARY_H
#define TENGEN_ENGINE_PROTOCOL_VOCABULARY_H

#include <stdbool.h>

typedef enum {
    FOLLOWS_NOTHING,
    FOLLOWS_STONES,       /* "x,y,field" lines, then DONE */
    FOLLOWS_POINTS,       /* "x,y" lines, then DONE */
    FOLLOWS_MAYBE_POINTS, /* the same, ignored; any word ends them */
    FOLLOWS_QUOTE,        /* text in double quotes, over any number of lines, and then the same */
    FOLLOWS_PATH,         /* one line */
} Follows;

typedef struct {
    const char *name; /* with a final '*', all that start so */
    Follows follows;
    bool is_request;     /* Yixin-Board waits for the answer */
    const char *lacking; /* what a board's user asked for in vain, or NULL */
} CommandForm;

/* Never NULL: most commands are one line, and share a form without a name. */
const CommandForm *command_form(const char *line);

/* Give it every line in turn, with a `*pending` that starts as FOLLOWS_NOTHING. True for a line of the
 * user's own text, a path or a comment, which means nothing even if it reads "End". */
bool protocol_is_free_text(Follows *pending, const char *line);

#endif

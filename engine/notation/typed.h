/* Characters as people type them, reduced to what they mean in a move list or a name. */
#ifndef TENGEN_ENGINE_NOTATION_TYPED_H
#define TENGEN_ENGINE_NOTATION_TYPED_H

#include <stdbool.h>
#include <stdint.h>

/* Takes one character of UTF-8 and returns it in lower case, narrow and without its accent. Every kind of
 * space, comma, dash and quote becomes the ASCII one, and invisible marks are skipped. A malformed byte is
 * U+FFFD. At the end of the text it returns 0 and stays there. */
uint32_t typed_next(const char **text);

static inline uint32_t typed_peek(const char *text)
{
    return typed_next(&text);
}

static inline bool typed_is_digit(uint32_t character)
{
    return character >= '0' && character <= '9';
}

static inline bool typed_is_letter(uint32_t character)
{
    return character >= 'a' && character <= 'z';
}

/* Moves past `word`, which is lower-case Latin-1, if the text starts with it. */
bool typed_take(const char **text, const char *word);

/* The text from `start` to `end`, cut short and made safe to print in a message. */
typedef struct {
    char text[64];
} Excerpt;

Excerpt typed_excerpt(const char *start, const char *end);
Excerpt typed_excerpt_of(const char *text);

/* Whether the character is one of `set`, which is ASCII. The end of the text is not. */
bool typed_is_among(uint32_t character, const char *set);

/* Moves past any `gaps` and the word after them. False if no word is left. */
bool typed_take_word(const char **text, const char *gaps, Excerpt *word);

#endif

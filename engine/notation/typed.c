#include "engine/notation/typed.h"

#include <glib.h>
#include <string.h>
#include <uchar.h>

#include "base/array.h"

enum { REPLACEMENT = 0xFFFD, LAST_CHARACTER = 0x10FFFF, FULL_WIDTH_FIRST = 0xFF01, FULL_WIDTH_LAST = 0xFF5E };

static const struct {
    char plain;
    const char32_t *forms;
} LOOKALIKES[] = {
    { ' ', U"\u00A0\u2002\u2003\u2007\u2009\u202F\u3000" },
    { ',', U"、､" },
    { '.', U"。｡" },
    { '-', U"‐‑–—−" },
    { '>', U"→" },
    { '"', U"“”" },
    { '\'', U"‘’" },
    { 'a', U"āáǎàâĀÁǍÀÂ" },
    { 'e', U"ēéěèêĒÉĚÈÊ" },
    { 'i', U"īíǐìîĪÍǏÌÎ" },
    { 'o', U"ōóǒòôŌÓǑÒÔ" },
    { 'u', U"ūúǔùûüŪÚǓÙÛÜ" },
};

static uint32_t decode(const char **text)
{
    uint8_t first = (uint8_t) * *text;
    gunichar character = first < 0x80 ? first : g_utf8_get_char_validated(*text, -1);
    bool valid = character <= LAST_CHARACTER;
    *text = valid && first ? g_utf8_next_char(*text) : *text + (first != 0);
    return valid ? character : REPLACEMENT;
}

static bool is_invisible(uint32_t character)
{
    bool combining_accent = character >= 0x300 && character <= 0x36F;
    bool zero_width = character >= 0x200B && character <= 0x200F;
    return combining_accent || zero_width || character == 0xFEFF;
}

static uint32_t plain_form(uint32_t character)
{
    if (character >= FULL_WIDTH_FIRST && character <= FULL_WIDTH_LAST)
        return character - FULL_WIDTH_FIRST + '!';
    for (size_t i = 0; i < COUNT_OF(LOOKALIKES); i++)
        for (const char32_t *form = LOOKALIKES[i].forms; *form; form++)
            if (*form == character)
                return (uint32_t)LOOKALIKES[i].plain;
    return character;
}

uint32_t typed_next(const char **text)
{
    uint32_t character = decode(text);
    while (is_invisible(character))
        character = decode(text);
    if (character >= 0x80)
        character = plain_form(character);
    if (character >= '\t' && character <= '\r')
        return ' ';
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

bool typed_take(const char **text, const char *word)
{
    const char *rest = *text;
    for (; *word; word++)
        if (typed_next(&rest) != (uint8_t)*word)
            return false;
    *text = rest;
    return true;
}

Excerpt typed_excerpt(const char *start, const char *end)
{
    enum { SHOWN_BYTES = 40 };
    Excerpt excerpt = { { 0 } };
    size_t length = 0;
    while (start < end && *start && length < SHOWN_BYTES) {
        const char *first = start;
        uint32_t character = decode(&start);
        if (character < ' ' || (character >= 0x7F && character < 0xA0) || character == REPLACEMENT) {
            excerpt.text[length++] = character == '\t' ? ' ' : '?';
            continue;
        }
        memcpy(excerpt.text + length, first, (size_t)(start - first));
        length += (size_t)(start - first);
    }
    if (start < end && *start)
        memcpy(excerpt.text + length, "...", sizeof "...");
    return excerpt;
}

Excerpt typed_excerpt_of(const char *text)
{
    return typed_excerpt(text, text + strlen(text));
}

bool typed_is_among(uint32_t character, const char *set)
{
    return character > 0 && character < 0x80 && strchr(set, (int)character);
}

bool typed_take_word(const char **text, const char *gaps, Excerpt *word)
{
    while (typed_is_among(typed_peek(*text), gaps))
        typed_next(text);
    const char *start = *text;
    while (typed_peek(*text) && !typed_is_among(typed_peek(*text), gaps))
        typed_next(text);
    *word = typed_excerpt(start, *text);
    return *text > start;
}

#include "formats/common/charset.h"

#include <string.h>

#include "base/text.h"

enum { HEAD_BYTES = 4096 };

bool code_page_check(const char *code_page, Error *err)
{
    return (*code_page && text_convert("", 0, code_page, NULL)) ||
           error_set(err, "unknown code page '%s'; try GBK, BIG5, CP932, CP949, CP1251 or CP1252", code_page);
}

bool charset_begin_text(Sink *sink, Input *input, Error *err)
{
    Bytes file;
    if (!input_peek(input, HEAD_BYTES, &file, err))
        return false;
    const char *marked = text_marked_charset(file.data, file.size);
    if (!marked && !memchr(file.data, 0, file.size))
        return true;
    const char *charset = marked ? marked : sink->charset;
    sink->charset = "UTF-8";
    sink->charset_is_final = true;
    if (strcmp(charset, "UTF-8") == 0 && marked)
        return true;

    Buffer text = { 0 };
    bool ok =
        input_peek_all(input, &file, err) &&
        (text_convert(file.data, file.size, charset, &text) ||
         error_set(
             err,
             "it is neither text in %s%s nor Tengen games, a RenLib library, a Yixin database or binpack",
             charset, marked ? "" : " (--code-page names another, such as UTF-16LE)")) &&
        buffer_check(&text, err);
    input_replace(input, &text);
    return ok;
}

void charset_declare(Sink *sink, const char *declared, Bytes text)
{
    const char *named = sink->options->code_page;
    /* The file was read this far as ASCII, so it is not in a charset that spells ASCII otherwise. */
    if (sink->charset_is_final || !*declared || !text_convert("a", 1, declared, NULL))
        return;
    if (text_convert(text.data, text.size, declared, NULL) ||
        !(named || text_convert(text.data, text.size, "UTF-8", NULL)))
        sink->charset = declared;
    else
        sink->charset = named ? named : "UTF-8";
}

static bool convert_or_tell(Sink *sink, Bytes text, Buffer *out)
{
    if (text_convert(text.data, text.size, sink->charset, out))
        return true;
    if (!sink->told_of_charset)
        sink_note(sink,
                  "comments and names that are not %s were left out; --code-page names their encoding, "
                  "such as GBK, CP932 or CP1251",
                  sink->charset);
    sink->told_of_charset = true;
    return false;
}

const char *charset_decode(Sink *sink, Bytes text, Buffer *out)
{
    buffer_clear(out);
    text.size = strnlen((const char *)text.data, text.size);
    size_t ascii = 0;
    while (ascii < text.size && text.data[ascii] < 0x80)
        ascii++;
    if (ascii == text.size)
        buffer_append(out, text.data, text.size);
    else
        convert_or_tell(sink, text, out);
    return buffer_text(out);
}

bool charset_decode_pieces(Sink *sink, Bytes text, const char *separators, Buffer *out, Error *err)
{
    buffer_clear(out);
    if (memchr(text.data, 0, text.size))
        return error_set(err, "this is not text: it holds a zero byte");
    bool whole = text_convert(text.data, text.size, sink->charset, out);
    for (size_t start = 0, end = 0; !whole && start < text.size; start = end) {
        while (++end < text.size && !strchr(separators, text.data[end]))
            ;
        if (!convert_or_tell(sink, (Bytes){ text.data + start, end - start }, out))
            text_append_valid(out, text.data + start, end - start);
    }
    text_tidy(out);
    return buffer_check(out, err);
}

Excerpt charset_name(const char *text)
{
    return typed_excerpt_of(strstr(text, TEXT_STRAY) ? "" : text);
}

#include "formats/common/code_page.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"

typedef struct {
    size_t high, paired; /* bytes above ASCII, and those of them that stand beside another */
    bool long_sequence;  /* a byte that would start three or four in UTF-8 */
} Census;

static Census census_of(Bytes text)
{
    Census census = { 0 };
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] < 0x80)
            continue;
        census.high++;
        census.paired +=
            (i > 0 && text.data[i - 1] >= 0x80) || (i + 1 < text.size && text.data[i + 1] >= 0x80);
        census.long_sequence |= text.data[i] >= 0xE0;
    }
    return census;
}

bool code_page_check(const char *code_page, Error *err)
{
    Buffer scratch = { 0 };
    bool known = text_convert("a", 1, code_page, "UTF-8", &scratch, NULL);
    buffer_free(&scratch);
    return known ||
           error_set(err, "unknown code page '%s'; try GBK, BIG5, CP932, CP949, CP1251 or CP1252", code_page);
}

const char *code_page_choose(const Sink *sink, Bytes text, const char *declared)
{
    Census census = census_of(text);
    const char *named = sink->options->code_page;
    /* A few Chinese characters in GBK can pass for two-byte UTF-8, so there the user's word counts. */
    if (census.high == 0 || (text_is_utf8(text.data, text.size) && (census.long_sequence || !named)))
        return NULL;
    if (named)
        return strncasecmp(named, "UTF", 3) == 0 ? NULL : named;
    if (declared && strcasecmp(declared, "GB2312") == 0)
        return "GBK"; /* which such files really use */
    if (declared && *declared && strncasecmp(declared, "UTF", 3) != 0 && code_page_check(declared, NULL))
        return declared;

    const char *guess = 2 * census.paired > census.high ? "GBK" : "CP1252";
    sink_note(sink, "its text is not UTF-8, and was read as %s; --code-page names another", guess);
    return guess;
}

bool code_page_decode(const char *code_page, Bytes text, Buffer *out, Error *err)
{
    text.size = strnlen((const char *)text.data, text.size);
    buffer_clear(out);
    if (code_page && census_of(text).high > 0)
        return text_convert(text.data, text.size, code_page, "UTF-8", out, err);
    /* Not iconv, which lets code points above U+10FFFF through. */
    return text_decode(text.data, text.size, NULL, out, err);
}

bool text_is_wide(Bytes text)
{
    enum { SAMPLE = 4096 };
    bool marked = text.size >= 2 && (!memcmp(text.data, "\xFF\xFE", 2) || !memcmp(text.data, "\xFE\xFF", 2));
    return marked || memchr(text.data, 0, text.size < SAMPLE ? text.size : SAMPLE);
}

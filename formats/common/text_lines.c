#include "formats/common/text_lines.h"

#include <string.h>

#include "base/text.h"
#include "engine/notation/typed.h"
#include "formats/common/charset.h"

enum { BATCH_BYTES = 1 << 20 };

/* As many whole lines as fit a batch. */
static bool peek_batch(Input *input, Bytes *batch, Error *err)
{
    if (!input_peek(input, BATCH_BYTES, batch, err))
        return false;
    if (batch->size < BATCH_BYTES)
        return true;
    const uint8_t *end = memrchr(batch->data, '\n', batch->size);
    if (!end)
        end = memrchr(batch->data, '\r', batch->size - 1);
    if (!end)
        return error_set(err, "the next line is over 1 MiB long");
    batch->size = (size_t)(end - batch->data) + 1;
    return true;
}

bool text_lines_read(Input *input, Sink *sink, TextLineVisitor *visit, void *context, Error *err)
{
    Buffer text = { 0 };
    Bytes batch;
    size_t number = 0;
    bool ok = true;
    while (ok && (ok = peek_batch(input, &batch, err)) && batch.size > 0) {
        ok = charset_decode_pieces(sink, batch, "\r\n", &text, err);
        input_skip(input, batch.size);
        Lines lines = lines_of(&text);
        for (char *line; ok && (line = lines_next(&lines));) {
            sink->place.line = ++number;
            ok = visit(context, sink->keeps_tabs ? line : text_trim(line), err);
        }
    }
    buffer_free(&text);
    return ok;
}

int line_numbers(const char *line, int *numbers, int capacity)
{
    enum { TOO_LARGE = 100000000 };
    int count = 0;
    int before_bracket = 0;
    for (uint32_t c = typed_next(&line); c; c = typed_next(&line)) {
        if (c == '(')
            before_bracket = count;
        if (c == ')' && count == before_bracket + 1)
            return -1; /* "(1)" is minus one to a spreadsheet */
        if (typed_is_among(c, " ,;|\"()[]"))
            continue;
        int sign = c == '-' ? -1 : 1;
        if (c == '-' || c == '+')
            c = typed_next(&line);
        if (!typed_is_digit(c) || count == capacity)
            return -1;
        int number = (int)(c - '0');
        while (typed_is_digit(typed_peek(line))) {
            int digit = (int)(typed_next(&line) - '0');
            number = number < TOO_LARGE ? 10 * number + digit : number;
        }
        numbers[count++] = sign * number;
    }
    return count;
}

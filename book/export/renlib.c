#include "formats/renlib/layout.h"

#include <string.h>

#include "base/text.h"
#include "book/export/annotation.h"

static void begin(Buffer *out, uint64_t node_count)
{
    (void)node_count;
    buffer_append(out, RENLIB_MAGIC, RENLIB_MAGIC_BYTES);
    buffer_append_u8(out, RENLIB_MAJOR);
    buffer_append_u8(out, RENLIB_MINOR);
    for (int i = RENLIB_MAGIC_BYTES + 2; i < RENLIB_HEADER_BYTES; i++)
        buffer_append_u8(out, 0xFF);
}

static void end_text(Buffer *out, size_t start)
{
    buffer_append(out, "\0", (out->size - start) % 2 ? 1 : 2);
}

static bool append_comment(Buffer *out, const Buffer *comment, const ExportNode *node, Error *err)
{
    size_t start = out->size;
    const char *code_page = node->settings->code_page;
    if (!code_page || !node->answer->position.comment)
        buffer_append(out, comment->data, comment->size);
    else if (!text_convert(comment->data, comment->size, "UTF-8", code_page, out, err))
        return false;
    if (!out->failed && memchr(out->data + start, 0, out->size - start))
        return error_set(err, "RenLib cannot hold text in %s; name a Windows code page", code_page);
    end_text(out, start);
    return true;
}

static bool enter(Buffer *out, const ExportNode *node, Error *err)
{
    int ply = node->moves->count;
    ShortText label = ply > 0 ? annotation_label(&node->answer->position, node->settings) : (ShortText){ "" };
    Buffer comment = { 0 };
    annotation_comment(&comment, node, "\b", "\r\n");

    buffer_append_u8(out, ply > 0 ? renlib_point(node->moves->cells[ply - 1]) : 0);
    buffer_append_u8(out, (uint8_t)((node->sibling_follows ? RENLIB_SIBLING_FOLLOWS : 0) |
                                    (node->answer->move_count == 0 ? RENLIB_LEAF : 0) |
                                    (comment.size > 0 ? RENLIB_COMMENT : 0) |
                                    (label.text[0] ? RENLIB_EXTENDED : 0)));
    if (label.text[0])
        buffer_append_u16(out, RENLIB_HAS_LABEL << 8);
    bool ok = buffer_check(&comment, err) && (comment.size == 0 || append_comment(out, &comment, node, err));
    buffer_free(&comment);
    if (label.text[0]) {
        size_t start = out->size;
        buffer_append_text(out, label.text);
        end_text(out, start);
    }
    return ok;
}

const ExportWriter RENLIB_WRITER = { .is_tree = true, .has_passes = true, .begin = begin, .enter = enter };

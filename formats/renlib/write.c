#include <glib.h>
#include <string.h>

#include "formats/renlib/layout.h"
#include "formats/renlib/renlib.h"

static void begin(Buffer *out, uint64_t node_count)
{
    (void)node_count;
    buffer_append(out, RENLIB_MAGIC, RENLIB_MAGIC_BYTES);
    buffer_append_u8(out, RENLIB_MAJOR);
    buffer_append_u8(out, RENLIB_MINOR);
    for (int i = RENLIB_MAGIC_BYTES + 2; i < RENLIB_HEADER_BYTES; i++)
        buffer_append_u8(out, 0xFF);
}

static void append_text(Buffer *out, const char *text)
{
    buffer_append_text(out, text);
    if (*text)
        buffer_append(out, "\0", strlen(text) % 2 ? 1 : 2);
}

static bool enter(Buffer *out, const TreeNode *node, Error *err)
{
    g_autofree char *utf8 = node_comment(node, "\b", "\r\n");
    gsize size = strlen(utf8);
    g_autofree char *comment =
        node->code_page ? g_convert_with_fallback(utf8, -1, node->code_page, "UTF-8", "?", NULL, &size, NULL)
                        : g_strdup(utf8);
    if (!comment || strlen(comment) != size)
        return error_set(err, "RenLib cannot hold text in %s; name a Windows code page", node->code_page);

    int ply = node->moves->count;
    const char *label = node->label.text;
    buffer_append_u8(out, ply > 0 ? renlib_point(node->moves->cells[ply - 1]) : 0);
    buffer_append_u8(out, (uint8_t)((node->sibling_follows ? RENLIB_SIBLING_FOLLOWS : 0) |
                                    (node->next_count == 0 ? RENLIB_LEAF : 0) |
                                    (*comment ? RENLIB_COMMENT : 0) | (*label ? RENLIB_EXTENDED : 0)));
    if (*label)
        buffer_append_u16(out, RENLIB_HAS_LABEL << 8);
    append_text(out, comment);
    append_text(out, label);
    return true;
}

const TreeWriter RENLIB_WRITER = { .is_tree = true, .has_passes = true, .begin = begin, .enter = enter };

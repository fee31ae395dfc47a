#include "formats/common/node.h"

#include <glib.h>

char *node_comment(const TreeNode *node, const char *after_title, const char *line_break)
{
    GString *text = g_string_new(node->title);
    g_string_append(text, *node->title && *node->notes ? after_title : "");
    for (const char *at = node->notes; *at; at++) {
        if (*at == '\n')
            g_string_append(text, line_break);
        else if ((uint8_t)*at >= ' ' || *at == '\t')
            g_string_append_c(text, *at);
    }
    return g_string_free(text, false);
}

#include "base/template.h"

#include <glib.h>
#include <string.h>

void template_fill(Buffer *out, const char *template, void (*fill)(void *context, const char *slot),
                   void *context)
{
    for (const char *start; (start = strstr(template, "{{")); template = strstr(start, "}}") + 2) {
        buffer_append(out, template, (size_t)(start - template));
        g_autofree char *slot = g_strndup(start + 2, (size_t)(strstr(start, "}}") - start - 2));
        fill(context, slot);
    }
    buffer_append_text(out, template);
}

void template_join_modules(Buffer *out, const char *const *modules)
{
    for (; *modules; modules++) {
        g_auto(GStrv) lines = g_strsplit(*modules, "\n", 0);
        for (char **line = lines; *line; line++)
            if (!g_str_has_prefix(*line, "import "))
                buffer_printf(out, "%s\n", *line);
    }
}

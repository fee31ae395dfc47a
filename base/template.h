/* Fills the {{slots}} of a page. */
#ifndef TENGEN_BASE_TEMPLATE_H
#define TENGEN_BASE_TEMPLATE_H

#include "base/buffer.h"

/* `fill` appends what belongs in the slot of that name. The template is one of our own, so every slot is
 * closed. */
void template_fill(Buffer *out, const char *template, void (*fill)(void *context, const char *slot),
                   void *context);

/* Appends JavaScript modules as one, by leaving out their imports, which take a line each. The list ends with
 * NULL. */
void template_join_modules(Buffer *out, const char *const *modules);

#endif

#include "book/report/board_assets.h"

#include <string.h>

#include "base/asset.h"
#include "base/template.h"
#include "base/version.h"
#include "book/report/diagram.h"

ASSET_DECLARE(web_assets_board_head_html);
ASSET_DECLARE(web_assets_board_css);
ASSET_DECLARE(web_assets_board_svg);
ASSET_DECLARE(web_assets_dom_js);
ASSET_DECLARE(web_assets_cells_js);
ASSET_DECLARE(web_assets_rules_js);
ASSET_DECLARE(web_assets_board_js);

bool board_assets_fill(Buffer *html, const char *slot)
{
    static const char *const MODULES[] = { ASSET_TEXT(web_assets_dom_js), ASSET_TEXT(web_assets_cells_js),
                                           ASSET_TEXT(web_assets_rules_js), ASSET_TEXT(web_assets_board_js),
                                           NULL };
    if (strcmp(slot, "board head") == 0)
        buffer_printf(html, "%s<style>\n%s</style>", ASSET_TEXT(web_assets_board_head_html),
                      ASSET_TEXT(web_assets_board_css));
    else if (strcmp(slot, "board shapes") == 0)
        buffer_append_text(html, ASSET_TEXT(web_assets_board_svg));
    else if (strcmp(slot, "board script") == 0)
        template_join_modules(html, MODULES);
    else if (strcmp(slot, "whole board") == 0)
        diagram_svg(html, (Diagram){ .min_radius = BOARD_SIZE / 2, .coordinates = true });
    else if (strcmp(slot, "version") == 0)
        buffer_append_text(html, TENGEN_VERSION);
    else
        return false;
    return true;
}

/* What every page with a board holds: the report, a repertoire's sheet and the live board. */
#ifndef TENGEN_BOOK_REPORT_BOARD_ASSETS_H
#define TENGEN_BOOK_REPORT_BOARD_ASSETS_H

#include "base/buffer.h"

/* Fills the slots "board head", "board shapes", "board script", "whole board" and "version". Returns false
 * for any other. */
bool board_assets_fill(Buffer *html, const char *slot);

#endif

/* The game that Yixin-Board saves: height, width, the number of moves, and each as "row column" from the top
 * left. */
#ifndef TENGEN_FORMATS_YIXIN_SAV_H
#define TENGEN_FORMATS_YIXIN_SAV_H

#include "formats/common/input.h"
#include "formats/common/sink.h"

bool looks_like_yixin_sav(const char *head);
bool yixin_sav_read(Input *input, Sink *sink, Error *err);
void yixin_sav_write(Buffer *out, const MoveList *moves);

#endif

#include "formats/common/line.h"

const char *const SOURCE_FORMAT_NAMES[SOURCE_FORMATS + 1] = {
    "auto", "selfplay", "moves", "offsets", "pos", "sgf", "psq", "rif", "binpack", "lib", "db", "sav", NULL,
};

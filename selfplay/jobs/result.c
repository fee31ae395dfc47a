#include "selfplay/jobs/result.h"

const char *game_end_name(GameEnd end)
{
    static const char *const NAMES[GAME_ENDS] = {
        [END_FIVE] = "five",     [END_PROOF] = "proof",         [END_FULL_BOARD] = "full-board",
        [END_PASSES] = "passes", [END_DRAW_RULE] = "draw-rule", [END_ENGINE_FAULT] = "engine-fault",
    };
    return NAMES[end];
}

#include "cli/options/game.h"

const char *const GAME_CHOICES[GAME_KINDS + 1] = { [GAME_RENJU] = "renju", [GAME_FREESTYLE] = "freestyle" };

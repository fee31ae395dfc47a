/* How a game is played, whoever plays it. Forced moves are never searched. */
#ifndef TENGEN_SELFPLAY_JOBS_STYLE_H
#define TENGEN_SELFPLAY_JOBS_STYLE_H

#include <jansson.h>

#include "base/buffer.h"
#include "base/reader.h"

enum { STYLE_EARLY_FACTOR_MAX = 1000 };

/* Zero turns each thing off. */
typedef struct {
    int variety;       /* a move may be this far below the best score... */
    int variety_plies; /* ...among this many moves after the start */
    /* If set, Tengen draws evenly among its three best moves within that margin, which grows by an eighth
     * each move, and stops once the draws make the game one of this many. So a game concedes more only
     * while it is still likely to repeat another. */
    int variety_ways;
    int node_jitter;  /* each move's nodes vary at random by up to this percentage */
    int param_jitter; /* each game's search parameters vary at random by up to this many of their steps */
    int early_factor; /* the first move gets this many times the nodes, falling evenly to once... */
    int early_plies;  /* ...over this many moves */
    int proof_nodes;  /* for the solver, each time a search reports a win; a proof ends the game */
    /* The draw rule: from move `draw_from` on, `draw_plies` scores in a row within `draw_score` of zero;
     * or `draw_at` moves, unless the last score was decisive. */
    int draw_from, draw_plies, draw_score, draw_at;
    int alternatives; /* Tengen records with each move the others that are this near the best score */
} GameStyle;

/* Varied games. The jitters settle near-ties differently in each game, at almost no cost in strength. */
GameStyle game_style_selfplay(void);

/* The best move always and the same limits throughout, so the seed has no effect. */
GameStyle game_style_match(void);

/* A new object, for a campaign's settings. Returns NULL when out of memory. */
json_t *game_style_settings(const GameStyle *style);

/* These two leave out `alternatives`, which job_encode() adds where it is set. */
void game_style_encode(const GameStyle *style, Buffer *out);
void game_style_decode(Reader *in, GameStyle *style); /* a value out of range fails the reader */

#endif

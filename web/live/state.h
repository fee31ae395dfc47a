/* What the parts of the live board share. Private to this folder. */
#ifndef TENGEN_WEB_LIVE_STATE_H
#define TENGEN_WEB_LIVE_STATE_H

#include "book/graph/book.h"
#include "book/prove/shelf.h"
#include "engine/opening_rules/sequence.h"
#include "engine/service/engine.h"
#include "web/http/http.h"
#include "web/live/live.h"
#include "web/live/task.h"

/* The search that follows the board. */
typedef struct {
    Engine *engine;
    bool is_on;
    MoveList moves;
    int lines;
    atomic_bool stop;
    /* The searching thread's, to prove the best line while the others are still being searched. */
    Solver *solver;
    Board board;
    AnalysedLine solved;
    GMutex lock; /* guards the next two */
    Analysis latest;
    bool finished;
} LiveSearch;

struct Live {
    LiveSettings settings;
    HttpServer *http;
    double last_visit; /* by clock_wall() */
    Weights *weights;
    LiveSearch search;
    Board board; /* scratch, for the server's thread */

    /* These change only while no task runs. */
    Book *book;
    Buffer book_file;
    int book_version;
    GHashTable *advice; /* JSON by rule and sequence, since the first moves' takes long */
    Buffer last_proof;  /* as a file */

    Task growth;   /* deepening or proving */
    Task question; /* a reply, advice or a review; the rest is its own */
    Engine *second_engine;
    ProofShelf proofs;
};

typedef struct {
    const HttpRequest *http;
    json_t *json; /* the body; NULL for a file */
    Buffer *file; /* a handler that fills this has it sent in place of its JSON */
} Call;

/* NULL on failure. */
typedef json_t *Handler(Live *live, const Call *call, Error *err);

Handler handle_about, handle_position;                                /* position.c */
Handler handle_poll, handle_stop;                                     /* search.c */
Handler handle_reply, handle_advise, handle_review;                   /* questions.c */
Handler handle_deepen, handle_prove;                                  /* growth.c */
Handler handle_open, handle_save, handle_download, handle_repertoire; /* files.c */

/* A game, and where it stands under its opening rule. */
typedef struct {
    MoveList moves;
    OpeningSequence sequence; /* under no rule, if the game breaks the one asked for */
    Error rule_problem;       /* then how; otherwise empty */
} LivePosition;

/* Reads the call's `moves`, `rule` and `sequence`, and leaves the game on `live->board`. */
bool call_position(Live *live, const Call *call, LivePosition *position, Error *err);
const char *call_text(const Call *call, const char *key); /* "" if there is none */
double call_seconds(const Call *call);

void live_search_stop(LiveSearch *search);

#endif

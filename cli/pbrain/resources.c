#include "cli/pbrain/resources.h"

#include <glib.h>
#include <string.h>

#include "base/shipped.h"
#include "book/model/estimate.h"
#include "book/study/advice.h"
#include "engine/protocol/words.h"

bool resources_open_weights(Resources *resources, const char *path, Error *err)
{
    Weights *weights = weights_load(path, err);
    if (!weights)
        return false;
    weights_destroy(resources->weights[weights->game]);
    resources->weights[weights->game] = weights;
    return true;
}

bool resources_open_book(Resources *resources, const char *path, Error *err)
{
    Path shipped;
    if (name_means_default(path))
        path = default_book_path(&shipped, err) ? shipped.text : NULL;
    if (!path)
        return false;
    BookReader *book = NULL;
    if (strcmp(path, "none") != 0) {
        book = book_reader_open(path, err);
        if (!book)
            return false;
    }
    book_reader_close(resources->book);
    book_destroy(resources->whole_book);
    resources->book = book;
    resources->whole_book = NULL;
    return path_format(&resources->book_path, err, "%s", path);
}

void resources_close(Resources *resources)
{
    proof_shelf_free(&resources->proofs);
    for (int game = 0; game < GAME_KINDS; game++)
        weights_destroy(resources->weights[game]);
    book_reader_close(resources->book);
    book_destroy(resources->whole_book);
}

static const Weights *weights_for(void *context, GameKind game, Error *err)
{
    Resources *resources = context;
    if (!resources->weights[game])
        resources->weights[game] = weights_open(NULL, game, err);
    return resources->weights[game];
}

static bool set_option(void *context, const char *text, bool *changed, Error *err)
{
    if (protocol_scan_keyword(&text, "book"))
        return resources_open_book(context, text, err);
    if (protocol_scan_keyword(&text, "proof"))
        return proof_shelf_add(&((Resources *)context)->proofs, text, err);
    *changed = protocol_scan_keyword(&text, "weights");
    return !*changed || resources_open_weights(context, text, err);
}

static bool book_move(void *context, const Board *board, uint64_t nodes, Cell *move, Error *err)
{
    const Resources *resources = context;
    *move = CELL_NONE;
    if (!resources->book)
        return true;
    GameKind game = book_reader_manifest(resources->book)->game;
    if (game != board->game)
        return error_set(err, "it is for %s, and this game is %s", game_kind_name(game),
                         game_kind_name(board->game));

    BookAnswer answer;
    if (!book_reader_query(resources->book, board->moves.cells, board->moves.count, &answer, err))
        return false;
    if (resources->always_book || !estimate_is_outdone_by(answer.position.estimate, nodes))
        *move = book_answer_best_move(&answer);
    return true;
}

static Cell proof_move(void *context, const Board *board)
{
    const Resources *resources = context;
    ProofAnswer answer = proof_shelf_answer(&resources->proofs, board);
    return answer.count > 0 ? answer.moves[0] : (Cell)CELL_NONE;
}

static bool book_advice(void *context, const OpeningSequence *sequence, uint64_t nodes, OpeningAdvice *advice,
                        Error *err)
{
    Resources *resources = context;
    if (!resources->book || book_reader_manifest(resources->book)->game != GAME_RENJU)
        return true;
    if (!resources->whole_book)
        resources->whole_book = book_load(resources->book_path.text, err);
    if (!resources->whole_book)
        return false;
    g_autofree Advice *found = g_new0(Advice, 1);
    advice_from_book(found, resources->whole_book, sequence);
    if (found->lack || found->choice_count < MAX(found->advised, 1) ||
        (!resources->always_book && advice_is_outdone_by(found, nodes)))
        return true;
    *advice = (OpeningAdvice){ true, found->choices[0].action == ACT_SWAP, .n = found->choices[0].n };
    for (int i = 0; i < found->advised && i < RULE_MAX_OFFERS; i++)
        advice->moves[i] = found->choices[i].move;
    return true;
}

ProtocolHost resources_host(Resources *resources, GameKind game)
{
    return (ProtocolHost){ .game = game,
                           .context = resources,
                           .weights = weights_for,
                           .set_option = set_option,
                           .book_move = book_move,
                           .proof_move = proof_move,
                           .book_advice = book_advice };
}

#include "book/graph/results.h"

#include <inttypes.h>
#include <stdio.h>

#include "book/graph/graph.h"
#include "engine/notation/replay.h"

static BookEnding ending_of(GameEnd end)
{
    switch (end) {
    case END_FIVE:
        return BOOK_END_FIVE;
    case END_PROOF:
        return BOOK_END_PROOF;
    case END_DRAW_RULE:
        return BOOK_END_DRAW_RULE;
    default:
        return BOOK_END_DRAW;
    }
}

static bool replay(Book *book, const MoveList *moves, Error *err)
{
    return replay_moves(&book->scratch->board, book->manifest.game, moves->cells, moves->count, err);
}

static bool replay_unfinished(Book *book, const MoveList *moves, Error *err)
{
    return replay(book, moves, err) && replay_check_unfinished(&book->scratch->board, err);
}

static bool check_move(const Book *book, Cell cell, Error *err)
{
    Legality legality = board_legality(&book->scratch->board, cell);
    return legality == MOVE_LEGAL || error_set(err, "the move found is illegal: %s", legality_text(legality));
}

static bool fold_game(Book *book, const GameRecord *game, Error *err)
{
    BookManifest *manifest = &book->manifest;
    const MoveList *moves = &game->moves;
    if (game->outcome == OUTCOME_UNFINISHED) {
        manifest->faults++;
        return true;
    }
    if (!replay(book, moves, err) ||
        !book_fold_game(book, moves->cells, moves->count, game->start_count, game->outcome, err))
        return false;
    Tally *ending = &manifest->endings[ending_of(game->end)];
    *ending = tally_sum(*ending, tally_of(game->outcome));
    manifest->lengths[moves->count]++;

    /* The solver's proof is worth keeping if the game was short enough to be kept whole. */
    if (game->end != END_PROOF || moves->count > book_kept_plies(book, game->start_count))
        return true;
    return book_fold_proof(book, moves->cells, moves->count, game->outcome, CELL_NONE, 0, err);
}

static bool fold_search(Book *book, const SearchRecord *record, uint64_t node_limit, Error *err)
{
    if (!replay_unfinished(book, &record->position, err))
        return false;
    for (int line = 0; line < record->found.line_count; line++)
        if (!check_move(book, record->found.lines[line].moves[0], err))
            return false;
    FoldedSearch search = { .nodes = node_limit ? node_limit : record->found.nodes,
                            .lines = record->lines,
                            .permitted = record->restricted ? &record->permitted : NULL,
                            .found = &record->found };
    return book_fold_search(book, record->position.cells, record->position.count, &search, err);
}

static bool fold_proof(Book *book, const ProofRecord *record, Error *err)
{
    const MoveList *position = &record->position;
    const Solution *solution = &record->solution;
    if (!replay_unfinished(book, position, err))
        return false;
    Outcome proof = OUTCOME_UNFINISHED;
    Cell move = CELL_NONE;
    if (solution->verdict == VERDICT_WIN) {
        Colour mover = board_turn(&book->scratch->board);
        proof = outcome_won_by(record->loss ? colour_other(mover) : mover);
        if (!record->loss && solution->line.count > 0)
            move = solution->line.cells[0];
    }
    return (move == CELL_NONE || check_move(book, move, err)) &&
           book_fold_proof(book, position->cells, position->count, proof, move,
                           solution->nodes ? solution->nodes : 1, err);
}

static bool fold_job(Book *book, const JobResult *result, Error *err)
{
    BookManifest *manifest = &book->manifest;
    if (result->kind == JOB_PROOF)
        return fold_proof(book, &result->proof, err);
    if (!book_manifest_add_weights(manifest, result->sides[0].player_id, err))
        return false;
    if (result->kind == JOB_SEARCH)
        return fold_search(book, &result->search, result->sides[0].node_limit, err);
    return book_manifest_add_weights(manifest, result->sides[1].player_id, err) &&
           fold_game(book, &result->game, err);
}

bool book_fold_result(Book *book, const RunInfo *run, const JobResult *result, Error *err)
{
    if (run->game != book->manifest.game)
        return error_set(err, "the run is of %s, but the book is of %s", game_kind_name(run->game),
                         game_kind_name(book->manifest.game));
    const BookSource *known = book_manifest_source(&book->manifest, run->id);
    if (result->kind == JOB_DEFENCES || (known && book_source_has_job(known, result->job)))
        return true;
    if (!fold_job(book, result, err))
        return error_context(err, "job %" PRIu64, result->job);

    JobRange job = { result->job, result->job + 1 };
    BookSource source = { .id = run->id,
                          .engine_revision = run->engine_revision,
                          .games = result->kind == JOB_GAME && result->game.outcome != OUTCOME_UNFINISHED,
                          .searches = result->kind == JOB_SEARCH,
                          .proofs = result->kind == JOB_PROOF,
                          .range_count = 1,
                          .ranges = &job };
    snprintf(source.kind, sizeof source.kind, "%s", run->kind);
    return book_manifest_add_source(&book->manifest, &source, err);
}

#include "selfplay/play/game.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/machine.h"
#include "base/random.h"
#include "engine/service/time_manager.h"

enum { DRAWN_LINES = 3, MARGIN_DOUBLES_IN = 8 };

typedef struct {
    const GameSetup *setup;
    GameRecord *record;
    Random random;
    int ways; /* equally likely games that this is one of, by its draws so far */
    double cpu_seconds[2];
    TimeManager clocks[2];
    bool book_failed;
} Game;

/* Forced moves have no score, and neither count nor break the row. */
static bool is_level(const GameRecord *game, const GameStyle *style)
{
    int level = 0;
    for (int ply = game->moves.count - 1; ply >= game->start_count && level < style->draw_plies; ply--) {
        if (game->scores[ply] == SCORE_NONE)
            continue;
        if (abs(game->scores[ply]) > style->draw_score)
            return false;
        level++;
    }
    return style->draw_plies > 0 && level == style->draw_plies;
}

static bool is_decisive(const GameRecord *game)
{
    for (int ply = game->moves.count - 1; ply >= game->start_count; ply--)
        if (game->scores[ply] != SCORE_NONE)
            return score_is_decisive(game->scores[ply]);
    return false;
}

bool game_is_drawn(const GameRecord *game, const GameStyle *style)
{
    int plies = game->moves.count;
    return (plies >= style->draw_from && is_level(game, style)) ||
           (style->draw_at > 0 && plies >= style->draw_at && !is_decisive(game));
}

static uint64_t nodes_for_move(Game *game, uint64_t nodes, int ply)
{
    const GameStyle *style = &game->setup->style;
    if (nodes == 0)
        return 0;
    if (ply < style->early_plies && style->early_factor > 1)
        nodes += nodes * (uint64_t)((style->early_factor - 1) * (style->early_plies - ply)) /
                 (uint64_t)style->early_plies;
    uint64_t spread = nodes * (uint64_t)style->node_jitter / 100;
    return nodes - spread + random_below(&game->random, 2 * spread + 1);
}

static int ply_of(const Game *game)
{
    return game->record->moves.count - game->record->start_count;
}

static bool has_choice(const Board *board)
{
    return board->stone_count > 0 && !board_has_threat(board, BLACK, THREAT_FIVE) &&
           !board_has_threat(board, WHITE, THREAT_FIVE);
}

static SearchLimits limits_for_move(Game *game, const Seat *seat)
{
    const GameStyle *style = &game->setup->style;
    SearchLimits limits = {
        .nodes = nodes_for_move(game, seat->player->nodes, ply_of(game)),
        .depth = seat->player->depth,
        .milliseconds = seat->player->milliseconds,
        .stop = game->setup->stop,
        .stop_early = true,
        .margin = seat->engine ? 0 : style->alternatives,
    };
    if (seat->player->clock_ms > 0) {
        int ply = game->record->moves.count;
        SearchLimits allowed = time_manager_limits(&game->clocks[ply % 2], ply, 0);
        limits.milliseconds = allowed.milliseconds;
        limits.nodes = allowed.nodes;
    }
    if (ply_of(game) >= style->variety_plies || style->variety == 0)
        return limits;
    if (seat->engine || style->variety_ways == 0) {
        limits.variety = style->variety;
        limits.seed = random_next(&game->random);
    } else if (game->ways < style->variety_ways && has_choice(game->setup->board)) {
        limits.lines = DRAWN_LINES;
        limits.distinct = true;
    }
    return limits;
}

/* One of the first `lines` lines that is near enough to the best. */
static int draw_line(Game *game, const SearchResult *found, int lines)
{
    lines = lines < found->line_count ? lines : found->line_count;
    if (lines < 2 || score_is_decisive(found->lines[0].score))
        return 0;
    int margin = game->setup->style.variety * (MARGIN_DOUBLES_IN + ply_of(game)) / MARGIN_DOUBLES_IN;
    int near = 1;
    while (near < lines && !score_is_loss(found->lines[near].score) &&
           found->lines[near].score >= found->lines[0].score - margin)
        near++;
    game->ways *= near;
    return random_int(&game->random, near);
}

static Alternatives alternatives_to(const SearchResult *found, int played, int margin)
{
    Alternatives others = { 0 };
    if (found->line_count < 2 || score_is_decisive(found->lines[0].score))
        return others;
    int best = found->lines[0].score;
    others.concession = (int16_t)(found->lines[played].score < best ? best - found->lines[played].score : 0);
    for (int i = 0; i < found->line_count && found->lines[i].score >= best - margin; i++) {
        if (i == played || others.count == ALTERNATIVES_MAX)
            continue;
        others.cells[others.count] = found->lines[i].moves[0];
        others.scores[others.count++] =
            (int16_t)(found->lines[i].score < best ? found->lines[i].score : best);
    }
    return others;
}

static OutsideStatus search(Game *game, Colour turn, SearchResult *found, Error *fault)
{
    const Seat *seat = &game->setup->seats[turn];
    SearchLimits limits = limits_for_move(game, seat);
    if (seat->engine) {
        int64_t before = outside_cpu_nanoseconds(seat->engine);
        OutsideStatus status = outside_move(seat->engine, game->setup->board, limits, found, fault);
        game->cpu_seconds[turn] += (double)(outside_cpu_nanoseconds(seat->engine) - before) * 1e-9;
        return status;
    }
    double before = clock_thread_cpu();
    *found = searcher_run(seat->searcher, game->setup->board, limits);
    game->cpu_seconds[turn] += clock_thread_cpu() - before;
    int played = draw_line(game, found, limits.lines);
    if (limits.margin > 0)
        game->record->alternatives[game->record->moves.count] = alternatives_to(found, played, limits.margin);
    found->lines[0].moves[0] = found->lines[played].moves[0];
    return OUTSIDE_OK;
}

static OutsideStatus think(Game *game, Colour turn, SearchResult *found, Error *fault)
{
    const Seat *seat = &game->setup->seats[turn];
    double started = clock_wall();
    Cell move = CELL_NONE;
    game->book_failed = seat->book && !seat->book_move(seat->book, game->setup->board, &move, fault);
    OutsideStatus status = OUTSIDE_OK;
    if (move == CELL_NONE && !game->book_failed) {
        status = search(game, turn, found, fault);
    } else {
        found->line_count = 1;
        found->lines[0] = (SearchLine){ SCORE_NONE, 1, { move } };
    }
    time_manager_spend(&game->clocks[turn], llround(1000 * (clock_wall() - started)));
    return status;
}

/* A five that can be made now is simply played. */
static bool proves_win(const GameSetup *setup, Colour turn)
{
    return setup->style.proof_nodes > 0 && !board_has_threat(setup->board, turn, THREAT_FIVE) &&
           solver_prove_win(setup->solver, setup->board, SOLVE_VCF, (uint64_t)setup->style.proof_nodes)
                   .verdict == VERDICT_WIN &&
           solver_proof_holds(setup->solver, setup->board);
}

static bool end_game(GameRecord *record, Outcome outcome, GameEnd end)
{
    record->outcome = outcome;
    record->end = end;
    return false;
}

/* False when the game is over. */
static bool play_move(Game *game, JobResult *result, Error *fault)
{
    Board *board = game->setup->board;
    GameRecord *record = game->record;
    if (game_is_drawn(record, &game->setup->style))
        return end_game(record, OUTCOME_DRAW, END_DRAW_RULE);

    Colour turn = board_turn(board);
    SearchResult found;
    result->fault = think(game, turn, &found, fault);
    if (result->fault != OUTSIDE_OK || game->book_failed ||
        atomic_load_explicit(game->setup->stop, memory_order_relaxed))
        return end_game(record, OUTCOME_UNFINISHED, END_ENGINE_FAULT);
    Cell move = found.line_count > 0 ? found.lines[0].moves[0] : (Cell)CELL_PASS;
    int score = found.line_count > 0 ? found.lines[0].score : SCORE_NONE;
    if (score_is_win(score) && proves_win(game->setup, turn))
        return end_game(record, turn == BLACK ? OUTCOME_BLACK_WINS : OUTCOME_WHITE_WINS, END_PROOF);

    record->scores[record->moves.count] = (int16_t)score;
    record->moves.cells[record->moves.count++] = move;
    board_play(board, move);
    Outcome outcome = board_outcome(board);
    if (outcome == OUTCOME_DRAW)
        return end_game(record, outcome, move == CELL_PASS ? END_PASSES : END_FULL_BOARD);
    return outcome == OUTCOME_UNFINISHED || end_game(record, outcome, END_FIVE);
}

static TimeManager clock_of(const Player *player)
{
    return (TimeManager){ player->milliseconds ? player->milliseconds : TIME_UNSET, player->clock_ms,
                          TIME_UNSET, player->increment_ms, .max_node = (int64_t)player->nodes };
}

bool game_play(const GameSetup *setup, JobResult *result, Error *fault)
{
    Game game = { .setup = setup, .record = &result->game, .random = random_seeded(setup->seed), .ways = 1 };
    for (int side = 0; side < 2; side++)
        game.clocks[side] = clock_of(setup->seats[side].player);
    game.record->moves = setup->board->moves;
    game.record->start_count = setup->board->moves.count;
    game.record->has_alternatives = setup->style.alternatives > 0;
    memset(game.record->alternatives, 0, sizeof game.record->alternatives);
    for (int ply = 0; ply < game.record->start_count; ply++)
        game.record->scores[ply] = SCORE_NONE;
    while (play_move(&game, result, fault))
        continue;
    for (int side = 0; side < 2; side++)
        result->sides[side].cpu_microseconds = (uint64_t)(game.cpu_seconds[side] * 1e6);
    return !game.book_failed;
}

#include "book/tools/answer_json.h"

#include <math.h>

#include "book/model/estimate.h"
#include "engine/notation/moves.h"

static json_t *move_json(Cell cell)
{
    return cell == CELL_NONE ? json_null() : json_string(cell_text(cell).text);
}

static json_t *tally_json(Tally tally)
{
    uint64_t games = tally_games(tally);
    return json_pack("{s:o, s:o, s:o, s:o, s:o}", "games", json_count(games), "black_wins",
                     json_count(tally.black_wins), "draws", json_count(tally.draws), "white_wins",
                     json_count(tally.white_wins), "black_score",
                     json_real_if(games > 0, games ? tally_score(tally) : 0));
}

/* A move stands beside the scored ones, so its value is on their scale. */
static json_t *search_json(BookSearch search, Cell move)
{
    if (search.score == SCORE_NONE)
        return json_null();
    return json_pack("{s:o, s:f, s:s*}", "nodes", json_count(search.nodes), "value",
                     move == CELL_NONE ? book_search_value(search) : estimate_search(search).value, "move",
                     move == CELL_NONE ? NULL : cell_text(move).text);
}

static json_t *with_position(json_t *object, const BookPosition *position)
{
    static const char *const BASES[] = { [BASIS_IMPORTED] = "imported", [BASIS_ENGINE] = "engine" };
    static const char *const WINNERS[] = { [OUTCOME_BLACK_WINS] = "black", [OUTCOME_WHITE_WINS] = "white" };
    bool valued = position->basis != BASIS_NONE;
    ValueRange interval = estimate_range(position->estimate);
    double decided = estimate_decided(position->estimate);
    json_t *selfplay = json_object_with(tally_json(position->selfplay), "distinct",
                                        json_count(position_distinct_games(position)));
    return json_object_joined(
        json_object_joined(object, tally_json(book_position_tally(position))),
        json_pack("{s:o, s:o, s:o, s:o, s:o, s:s?, s:s?, s:o, s:o, s:o}", "nodes",
                  json_count(position->estimate.nodes), "value",
                  json_real_if(valued, position->estimate.value), "low", json_real_if(valued, interval.low),
                  "high", json_real_if(valued, interval.high), "decided",
                  json_real_if(valued && !isnan(decided), decided), "basis", BASES[position->basis], "proved",
                  WINNERS[position->proof], "search", search_json(position->search, CELL_NONE), "selfplay",
                  selfplay, "imported", tally_json(position->imported)));
}

json_t *book_answer_json(const BookAnswer *answer)
{
    const BookPosition *position = &answer->position;
    json_t *moves = json_array();
    for (const BookAnswerMove *move = answer->moves; move < answer->moves + answer->move_count; move++)
        moves = json_array_with(
            moves, with_position(json_pack("{s:o}", "move", move_json(move->cell)), &move->position));
    return json_object_joined(with_position(json_pack("{s:b}", "found", answer->found), position),
                              json_pack("{s:o, s:o, s:s?, s:o}", "best_move",
                                        move_json(book_answer_best_move(answer)), "outside",
                                        search_json(position->outside, position->outside_move), "comment",
                                        position->comment, "moves", moves));
}

#include "book/formats/annotation.h"
#include "book/study/estimate.h"
#include "cli/book_answer.h"
#include "cli/json_output.h"
#include "engine/notation/moves.h"

static json_t *real_or_null(bool known, double value)
{
    return known ? json_real(value) : json_null();
}

static json_t *move_or_null(Cell cell)
{
    return cell == CELL_NONE ? json_null() : json_string(cell_text(cell).text);
}

static json_t *with_tally(json_t *object, Tally tally)
{
    object = json_object_with(object, "games", json_integer((json_int_t)tally_games(tally)));
    object = json_object_with(object, "black_wins", json_integer(tally.black_wins));
    object = json_object_with(object, "draws", json_integer(tally.draws));
    object = json_object_with(object, "white_wins", json_integer(tally.white_wins));
    return json_object_with(object, "black_score",
                            tally_games(tally) ? json_real(tally_score(tally)) : json_null());
}

static json_t *search_json(BookSearch search)
{
    if (search.score == SCORE_NONE)
        return json_null();
    return json_pack("{s:f, s:I}", "value", book_search_value(search), "nodes", (json_int_t)search.nodes);
}

static json_t *with_position(json_t *object, const BookPosition *position)
{
    static const char *const BASES[] = { [BASIS_IMPORTED] = "imported", [BASIS_ENGINE] = "engine" };
    static const char *const WINNERS[] = { [OUTCOME_BLACK_WINS] = "black", [OUTCOME_WHITE_WINS] = "white" };
    bool valued = position->basis != BASIS_NONE;
    ValueRange interval = position_range(position);
    json_int_t distinct = (json_int_t)position_distinct_games(position);

    object = with_tally(object, book_position_tally(position));
    object = json_object_with(object, "value", real_or_null(valued, position->estimate.value));
    object = json_object_with(object, "low", real_or_null(valued, interval.low));
    object = json_object_with(object, "high", real_or_null(valued, interval.high));
    object = json_object_with(object, "basis", json_pack("s?", BASES[position->basis]));
    object = json_object_with(object, "proved", json_pack("s?", WINNERS[position->proof]));
    object = json_object_with(object, "search", search_json(position->search));
    object = json_object_with(
        object, "selfplay",
        json_object_with(with_tally(json_object(), position->selfplay), "distinct", json_integer(distinct)));
    return json_object_with(object, "imported", with_tally(json_object(), position->imported));
}

bool book_answer_print_json(const BookAnswer *answer, Error *err)
{
    const BookPosition *position = &answer->position;
    json_t *moves = json_array();
    for (int i = 0; i < answer->move_count; i++) {
        json_t *move = json_object_with(json_object(), "move", move_or_null(answer->moves[i].cell));
        moves = json_array_with(moves, with_position(move, &answer->moves[i].position));
    }
    json_t *outside = search_json(position->outside);
    if (json_is_object(outside))
        outside = json_object_with(outside, "move", move_or_null(position->outside_move));

    json_t *result = with_position(json_pack("{s:b}", "found", answer->found), position);
    result = json_object_with(result, "best_move", move_or_null(book_answer_best_move(answer)));
    result = json_object_with(result, "outside", outside);
    result = json_object_with(result, "comment", json_pack("s?", position->comment));
    return json_output(json_object_with(result, "moves", moves), err);
}

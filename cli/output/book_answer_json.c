/* Written as text, since a tree of jansson's for 222 moves takes as long to make and print as the query. */
#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

#include "book/export/annotation.h"
#include "book/model/estimate.h"
#include "cli/output/book_answer.h"
#include "engine/notation/moves.h"

static void print_real(const char *key, bool known, double value)
{
    if (known)
        printf(value == 0 || value == 1 ? ", \"%s\": %.1f" : ", \"%s\": %.6g", key, value);
    else
        printf(", \"%s\": null", key);
}

/* The word needs no escaping, or is NULL. */
static void print_word(const char *key, const char *word)
{
    if (word)
        printf(", \"%s\": \"%s\"", key, word);
    else
        printf(", \"%s\": null", key);
}

static void print_move(const char *key, Cell cell)
{
    print_word(key, cell == CELL_NONE ? NULL : cell_text(cell).text);
}

static void print_tally(Tally tally)
{
    uint64_t games = tally_games(tally);
    printf("\"games\": %" PRIu64 ", \"black_wins\": %" PRIu32 ", \"draws\": %" PRIu32
           ", \"white_wins\": %" PRIu32,
           games, tally.black_wins, tally.draws, tally.white_wins);
    print_real("black_score", games > 0, games ? tally_score(tally) : 0);
}

/* A move stands beside the scored ones, so its value is on their scale. */
static void print_search(const char *key, BookSearch search, Cell move)
{
    if (search.score == SCORE_NONE) {
        print_word(key, NULL);
        return;
    }
    printf(", \"%s\": {\"nodes\": %" PRIu64, key, search.nodes);
    print_real("value", true, move == CELL_NONE ? book_search_value(search) : estimate_search(search).value);
    if (move != CELL_NONE)
        print_move("move", move);
    putchar('}');
}

static void print_position(const BookPosition *position)
{
    static const char *const BASES[] = { [BASIS_IMPORTED] = "imported", [BASIS_ENGINE] = "engine" };
    static const char *const WINNERS[] = { [OUTCOME_BLACK_WINS] = "black", [OUTCOME_WHITE_WINS] = "white" };
    bool valued = position->basis != BASIS_NONE;
    ValueRange interval = position_range(position);

    print_tally(book_position_tally(position));
    print_real("value", valued, position->estimate.value);
    print_real("low", valued, interval.low);
    print_real("high", valued, interval.high);
    print_word("basis", BASES[position->basis]);
    print_word("proved", WINNERS[position->proof]);
    print_search("search", position->search, CELL_NONE);
    printf(", \"selfplay\": {");
    print_tally(position->selfplay);
    printf(", \"distinct\": %" PRIu64 "}, \"imported\": {", position_distinct_games(position));
    print_tally(position->imported);
    putchar('}');
}

bool book_answer_print_json(const BookAnswer *answer, Error *err)
{
    const BookPosition *position = &answer->position;
    json_t *comment = json_pack("s?", position->comment);
    char *quoted_comment = json_dumps(comment, JSON_ENCODE_ANY);
    json_decref(comment);
    if (!quoted_comment)
        return error_out_of_memory(err);

    printf("{\"found\": %s, ", answer->found ? "true" : "false");
    print_position(position);
    print_move("best_move", book_answer_best_move(answer));
    print_search("outside", position->outside, position->outside_move);
    printf(", \"comment\": %s, \"moves\": [", quoted_comment);
    free(quoted_comment);
    for (int i = 0; i < answer->move_count; i++) {
        printf("%s{\"move\": \"%s\", ", i ? ", " : "", cell_text(answer->moves[i].cell).text);
        print_position(&answer->moves[i].position);
        putchar('}');
    }
    puts("]}");
    return true;
}

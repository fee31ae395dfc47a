#include "selfplay/outside/printout.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "engine/protocol/words.h"

void printout_init(Printout *printout, int scale)
{
    *printout = (Printout){ .scale = scale, .score = SCORE_NONE, .rank = -1 };
}

static int score_of_log_odds(double log_odds)
{
    if (isnan(log_odds))
        return SCORE_NONE;
    return (int)lround(maths_clamp(log_odds * SCORE_SCALE, -SCORE_ESTIMATE_MAX, SCORE_ESTIMATE_MAX));
}

static int score_of_expectation(double expectation)
{
    if (!(expectation >= 0 && expectation <= 1))
        return SCORE_NONE;
    return score_of_log_odds(maths_logit(expectation));
}

static int scan_count(const char *text, int most)
{
    int64_t count = 0;
    protocol_scan_integer(&text, &count);
    return count < 0 ? 0 : count > most ? most : (int)count;
}

/* A win of unknown length, such as "+M*", counts as the longest. */
static int score_of_win(const char *plies)
{
    return SCORE_WIN - (isdigit((unsigned char)*plies) ? scan_count(plies, MAX_PLIES) : MAX_PLIES);
}

/* "-6", "+M7" and "-M*" are Rapfi's. "58.0", "W7", "L6" and "D" are AlphaGomoku's. */
static int scan_score(const char *text, int scale)
{
    bool has_sign = *text == '+' || *text == '-';
    if (text[has_sign] == 'M')
        return (*text == '-' ? -1 : 1) * score_of_win(text + has_sign + 1);
    bool lone_letter = *text && !isalpha((unsigned char)text[1]);
    if (lone_letter && (*text == 'W' || *text == 'L'))
        return (*text == 'L' ? -1 : 1) * score_of_win(text + 1);
    if (lone_letter && *text == 'D')
        return 0;
    if (!isdigit((unsigned char)text[has_sign]))
        return SCORE_NONE;

    char *end = NULL;
    double value = strtod(text, &end);
    bool percentage = memchr(text, '.', (size_t)(end - text)) != NULL;
    return percentage ? score_of_expectation(value / 100) : score_of_log_odds(value / scale);
}

/* Such as "5023" or "41K". */
static uint64_t scan_nodes(const char *text)
{
    char *unit = NULL;
    double count = strtod(text, &unit);
    count *= *unit == 'K' ? 1e3 : *unit == 'M' ? 1e6 : *unit == 'G' ? 1e9 : 1;
    return count > 0 && count < 1e18 ? (uint64_t)count : 0;
}

static void read_message(Printout *printout, const char *text)
{
    while (*text) {
        if (protocol_scan_keyword(&text, "eval") || protocol_scan_keyword(&text, "ev"))
            printout->score = scan_score(text, printout->scale);
        else if (protocol_scan_keyword(&text, "depth"))
            printout->depth = scan_count(text, MAX_PLIES);
        else if (protocol_scan_keyword(&text, "node") || protocol_scan_keyword(&text, "n"))
            printout->nodes = scan_nodes(text);
        text = protocol_skip_blanks(text + strcspn(text, " \t"));
    }
}

static bool has_first_move(const SearchResult *result, Cell move)
{
    for (int i = 0; i < result->line_count; i++)
        if (result->lines[i].moves[0] == move)
            return true;
    return false;
}

static void append_new_lines(SearchResult *result, const SearchLine *lines, int count, int most)
{
    for (int i = 0; i < count && result->line_count < most; i++)
        if (!has_first_move(result, lines[i].moves[0]))
            result->lines[result->line_count++] = lines[i];
}

static SearchResult latest_lines(const Printout *printout, int most)
{
    SearchResult result = { .depth = printout->depth, .nodes = printout->nodes };
    append_new_lines(&result, printout->newest.lines, printout->newest.line_count, most);
    append_new_lines(&result, printout->shallower.lines, printout->shallower.line_count, most);
    return result;
}

static void close_block(Printout *printout)
{
    if (printout->rank >= 0 && printout->block.length > 0 && printout->block.score != SCORE_NONE) {
        if (printout->rank == 0) {
            printout->shallower = latest_lines(printout, SEARCH_MAX_LINES);
            printout->newest.line_count = 0;
        }
        append_new_lines(&printout->newest, &printout->block, 1, SEARCH_MAX_LINES);
    }
    printout->rank = -1;
}

static void read_best_line(SearchLine *line, const char *text)
{
    Cell cell = CELL_NONE;
    line->length = 0;
    while (line->length < SEARCH_MAX_LINE_LENGTH && protocol_scan_point(&text, &cell) && cell != CELL_NONE)
        line->moves[line->length++] = cell;
}

static bool is_win_or_loss(int score)
{
    return score != SCORE_NONE && score_is_decisive(score);
}

/* A win rate needs no guess at the engine's scale, so it goes before any evaluation but a win. */
static void read_info(Printout *printout, const char *text)
{
    SearchLine *block = &printout->block;
    if (protocol_scan_keyword(&text, "PV DONE")) {
        close_block(printout);
    } else if (protocol_scan_keyword(&text, "PV")) {
        printout->rank = scan_count(text, BOARD_POINTS);
        *block = (SearchLine){ .score = SCORE_NONE };
    } else if (protocol_scan_keyword(&text, "EVAL")) {
        int score = scan_score(text, printout->scale);
        if (block->score == SCORE_NONE || is_win_or_loss(score))
            block->score = score;
    } else if (protocol_scan_keyword(&text, "WINRATE")) {
        if (!is_win_or_loss(block->score) && isdigit((unsigned char)*text))
            block->score = score_of_expectation(strtod(text, NULL));
    } else if (protocol_scan_keyword(&text, "BESTLINE")) {
        read_best_line(block, text);
    } else if (protocol_scan_keyword(&text, "DEPTH")) {
        printout->depth = scan_count(text, MAX_PLIES);
    } else if (protocol_scan_keyword(&text, "TOTALNODES")) {
        printout->nodes = scan_nodes(text);
    }
}

void printout_read(Printout *printout, const char *line)
{
    if (protocol_scan_keyword(&line, "MESSAGE"))
        read_message(printout, line);
    else if (protocol_scan_keyword(&line, "INFO"))
        read_info(printout, line);
}

SearchResult printout_lines(const Printout *printout, int wanted)
{
    SearchResult result = latest_lines(printout, wanted < SEARCH_MAX_LINES ? wanted : SEARCH_MAX_LINES);
    for (int i = 1; i < result.line_count; i++) {
        SearchLine line = result.lines[i];
        int place = i;
        for (; place > 0 && result.lines[place - 1].score < line.score; place--)
            result.lines[place] = result.lines[place - 1];
        result.lines[place] = line;
    }
    return result;
}

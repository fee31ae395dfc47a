/* Each tree is scanned twice: for its syntax and details, then for its moves. */
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "engine/notation/moves.h"
#include "engine/notation/typed.h"
#include "formats/common/charset.h"
#include "formats/common/points.h"
#include "formats/common/tree.h"
#include "formats/sgf/details.h"
#include "formats/sgf/sgf.h"

typedef struct {
    Sink *sink;
    Tree *tree;
    Buffer value;
    bool told_of_result;
    size_t branches[TREE_MAX_NESTING]; /* the depth at each open bracket */
} SgfReader;

bool looks_like_sgf(const char *head)
{
    SgfScanner scanner = { .at = head };
    if (!sgf_find_tree(&scanner))
        return false;
    /* A list of games may quote SGF in a comment. */
    const char *line = scanner.at;
    while (line > head && line[-1] != '\n')
        line--;
    return !memchr(line, '#', (size_t)(scanner.at - line));
}

/* Whether a bracket opens a new game, as only the root has these properties. */
static bool starts_game(SgfScanner scanner)
{
    SgfToken first = sgf_next(&scanner);
    if (first != SGF_OPEN || sgf_next(&scanner) != SGF_NODE)
        return false;
    while (sgf_next(&scanner) == SGF_VALUE)
        if (sgf_is(&scanner, "GM") || sgf_is(&scanner, "FF") || sgf_is(&scanner, "SZ"))
            return true;
    return false;
}

/* Leaves the scanner after the tree; or where its syntax fails, and returns false. */
static bool scan_tree(SgfReader *sgf, SgfScanner *scanner, SgfDetails *details)
{
    SgfToken previous = SGF_END;
    size_t nesting = 0;
    do {
        SgfScanner before = *scanner;
        SgfToken token = sgf_next(scanner);
        if (token == SGF_STRAY)
            return error_set(&details->cause, "line %zu: '%s' is not SGF", scanner->line,
                             typed_excerpt(scanner->at, scanner->at + strnlen(scanner->at, 12)).text);
        if (scanner->value != before.value && sgf_value_is_ambiguous(scanner))
            return error_set(&details->cause,
                             "line %zu: where %s[...] ends depends on its encoding; name that with "
                             "--code-page, such as GBK, BIG5 or CP932",
                             before.line, scanner->name);
        if (token == SGF_END)
            return error_set(&details->cause, "the file ends inside it");
        if (token == SGF_OPEN && nesting > 0 && starts_game(before)) {
            *scanner = before;
            return error_set(&details->cause, "the next game starts before its closing bracket");
        }
        if (token == SGF_VALUE)
            sgf_details_read(details, scanner, &sgf->value);
        details->has_variations |= previous == SGF_CLOSE && token != SGF_CLOSE;
        nesting = nesting + (token == SGF_OPEN) - (token == SGF_CLOSE);
        if (nesting > TREE_MAX_NESTING)
            return error_set(&details->cause, "variations are nested more than %d deep", TREE_MAX_NESTING);
        previous = token;
    } while (nesting > 0);
    return true;
}

/* CELL_NONE if the text does not start with a point. */
static Cell point_of(const char *text)
{
    if (!isalpha((uint8_t)text[0]) || !isalpha((uint8_t)text[1]))
        return CELL_NONE;
    return cell_from_top(tolower((uint8_t)text[0]) - 'a', tolower((uint8_t)text[1]) - 'a');
}

static bool play_move(SgfReader *sgf, const SgfScanner *scanner, Error *err)
{
    const char *value = sgf_value(scanner, &sgf->value);
    size_t number = tree_depth(sgf->tree) + 1;
    /* Text that did not convert is empty too, and is no pass. */
    bool pass = scanner->value + strspn(scanner->value, " \t\n") == scanner->value_end ||
                strcasecmp(value, "tt") == 0;
    Cell cell = pass ? (Cell)CELL_PASS : strlen(value) == 2 ? point_of(value) : (Cell)CELL_NONE;
    Colour colour = sgf_is(scanner, "B") ? BLACK : WHITE;
    Error cause;
    if (cell == CELL_NONE)
        error_write(&cause, "move %zu: %s[%s] is no point of a 15x15 board", number, scanner->name,
                    typed_excerpt(scanner->value, scanner->value_end).text);
    else if (colour != board_turn(&sgf->sink->board))
        error_write(&cause, "move %zu: %s plays %s out of turn", number, colour_name(colour),
                    cell_text(cell).text);
    else
        return tree_play(sgf->tree, cell, err);
    return tree_refuse(sgf->tree, cause.message, err);
}

/* A point, or a rectangle such as "aa:bc". */
static bool add_stones(const char *value, CellSet *stones)
{
    size_t length = strlen(value);
    Cell from = point_of(value);
    Cell to = length == 5 && value[2] == ':' ? point_of(value + 3) : length == 2 ? from : (Cell)CELL_NONE;
    if (from == CELL_NONE || to == CELL_NONE)
        return false;
    for (int y = cell_y(to); y <= cell_y(from); y++)
        for (int x = cell_x(from); x <= cell_x(to); x++)
            cell_set_add(stones, cell_at(x, y));
    return true;
}

/* A set-up position whose stones would give the turn to the other side gets a pass. */
static bool set_up_node(SgfReader *sgf, SgfScanner node, Error *err)
{
    CellSet stones[2] = { 0 };
    bool sets_up = false;
    bool playable = tree_depth(sgf->tree) == 0;
    int player = 0;
    while (sgf_next(&node) == SGF_VALUE) {
        bool adds = sgf_is(&node, "AB") || sgf_is(&node, "AW");
        if (adds || sgf_is(&node, "AE")) {
            sets_up = true;
            playable &= adds && add_stones(sgf_value(&node, &sgf->value), &stones[sgf_is(&node, "AW")]);
        } else if (sgf_is(&node, "PL")) {
            player = toupper((uint8_t)sgf_value(&node, &sgf->value)[0]);
        }
    }
    if (!sets_up)
        return true;
    if (!playable)
        return tree_refuse(sgf->tree, "it adds or removes stones in a way that no moves could", err);
    return tree_set_up(sgf->tree, stones, err) &&
           (player != (tree_depth(sgf->tree) % 2 ? 'B' : 'W') || tree_play(sgf->tree, CELL_PASS, err));
}

static bool play_node(SgfReader *sgf, SgfScanner node, Error *err)
{
    if (!set_up_node(sgf, node, err))
        return false;
    while (sgf_next(&node) == SGF_VALUE)
        if ((sgf_is(&node, "B") || sgf_is(&node, "W")) && !play_move(sgf, &node, err))
            return false;
    return true;
}

static void annotate(SgfReader *sgf, const SgfScanner *scanner)
{
    if (sgf_is(scanner, "C") || sgf_is(scanner, "GC")) {
        tree_comment(sgf->tree, sgf_value(scanner, &sgf->value));
    } else if (sgf_is(scanner, "LB")) {
        const char *value = sgf_value(scanner, &sgf->value);
        if (point_of(value) != CELL_NONE && value[2] == ':')
            tree_mark(sgf->tree, point_of(value), value + 3);
    }
}

/* The syntax is known to be sound. */
static bool walk_tree(SgfReader *sgf, SgfScanner scanner, Error *err)
{
    size_t nesting = 0;
    do {
        SgfToken token = sgf_next(&scanner);
        sgf->sink->place.line = scanner.line;
        if (token == SGF_OPEN)
            sgf->branches[nesting++] = tree_depth(sgf->tree);
        else if (token == SGF_VALUE)
            annotate(sgf, &scanner);
        else if (token == SGF_CLOSE)
            nesting--;

        /* Some programs leave out the semicolon after a bracket. */
        if (token != SGF_VALUE && token != SGF_CLOSE && !play_node(sgf, scanner, err))
            return false;
        SgfScanner ahead = scanner;
        if (token == SGF_CLOSE && nesting > 0 && sgf_next(&ahead) != SGF_CLOSE &&
            !tree_back_to(sgf->tree, sgf->branches[nesting], err))
            return false;
    } while (nesting > 0);
    return true;
}

static bool read_tree(SgfReader *sgf, SgfScanner start, const SgfDetails *details, Error *err)
{
    SourceLine first = {
        .game = details->game,
        .outcome = details->outcome,
        .black = details->names[BLACK].text,
        .white = details->names[WHITE].text,
    };
    if (details->unknown_result.text[0] && !sgf->told_of_result) {
        sink_note(sgf->sink, "line %zu: RE[%s] was not read as a result, which is written B+, W+ or 0",
                  start.line, details->unknown_result.text);
        sgf->told_of_result = true;
    }
    tree_begin(sgf->tree, &first, !details->has_variations);
    return walk_tree(sgf, start, err) && buffer_check(&sgf->value, err) &&
           tree_end(sgf->tree, !details->has_variations && !details->has_result, err);
}

static bool find_game(SgfScanner *scanner)
{
    for (SgfScanner before = *scanner;; before = *scanner) {
        SgfToken token = sgf_next(scanner);
        if (token == SGF_END)
            return false;
        if (token == SGF_STRAY && !sgf_find_tree(scanner))
            return false;
        if (token == SGF_OPEN && starts_game(before)) {
            *scanner = before;
            return sgf_find_tree(scanner);
        }
    }
}

static bool read_trees(SgfReader *sgf, const char *text, Error *err)
{
    SgfScanner scanner = { .sink = sgf->sink, .at = text, .line = 1 };
    bool lost = false; /* inside a broken tree, whose variations are not games */
    for (uint64_t number = 1; lost ? find_game(&scanner) : sgf_find_tree(&scanner);) {
        sgf->sink->place = (Place){ scanner.line, "game", number++ };
        SgfScanner start = scanner;
        SgfDetails details = { .options = sgf->sink->options, .game = sgf->sink->options->game };
        lost = !scan_tree(sgf, &scanner, &details);
        if (!(details.cause.message[0] ? sink_bad(sgf->sink, details.cause.message, err)
                                       : read_tree(sgf, start, &details, err)))
            return false;
    }
    return true;
}

bool sgf_read(Input *input, Sink *sink, Error *err)
{
    Bytes file;
    if (!input_peek_all(input, &file, err))
        return false;
    if (memchr(file.data, 0, file.size))
        return error_set(err, "this is not text: it holds a zero byte");
    Buffer text = { 0 };
    buffer_append(&text, file.data, file.size);
    text_tidy(&text);
    const char *property = strstr(buffer_text(&text), "CA[");
    Excerpt declared = { "" };
    if (property)
        typed_take_word(&(const char *){ property + strlen("CA[") }, " ]/", &declared);
    charset_declare(sink, declared.text, file);

    SgfReader sgf = { .sink = sink, .tree = tree_create(sink) };
    bool ok = buffer_check(&text, err) && read_trees(&sgf, buffer_text(&text), err);
    tree_destroy(sgf.tree);
    buffer_free(&sgf.value);
    buffer_free(&text);
    return ok;
}

/* Reads an opening sequence: keywords, each followed by the text up to the next. */
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/array.h"
#include "base/parse.h"
#include "engine/notation/moves.h"
#include "engine/notation/openings.h"
#include "engine/notation/replay.h"
#include "engine/opening_rules/sequence.h"

enum { SEQUENCE_MAX_BYTES = 1 << 14 };

typedef enum { WORD_START, WORD_SWAP, WORD_STAY, WORD_DECLARE, WORD_OFFER, WORD_KEEP, WORD_PLAY } WordKind;

typedef struct {
    const char *text;
    WordKind kind;
} Keyword;

static const Keyword KEYWORDS[] = {
    { "swap", WORD_SWAP },       { "stay", WORD_STAY }, { "no swap", WORD_STAY }, { "no-swap", WORD_STAY },
    { "declare", WORD_DECLARE }, { "n", WORD_DECLARE }, { "offer", WORD_OFFER },  { "offers", WORD_OFFER },
    { "keep", WORD_KEEP },       { "pick", WORD_KEEP }, { "play", WORD_PLAY },
};

static const char SEPARATORS[] = " \t\r\n,;:=";

static bool is_keyword_at(const char *text, const Keyword *keyword)
{
    size_t length = strlen(keyword->text);
    if (strncasecmp(text, keyword->text, length) != 0 || isalpha((unsigned char)text[length]))
        return false;
    return length > 1 || text[length + strspn(text + length, " ")] == '='; /* n5 is a point */
}

/* Moves `*text` to the next keyword and returns it, or to the end and returns NULL. */
static const Keyword *find_keyword(char **text)
{
    for (bool in_word = false; **text; in_word = isalpha((unsigned char)*(*text)++))
        for (size_t i = 0; i < COUNT_OF(KEYWORDS) && !in_word; i++)
            if (is_keyword_at(*text, &KEYWORDS[i]))
                return &KEYWORDS[i];
    return NULL;
}

static char *trim_separators(char *text)
{
    text += strspn(text, SEPARATORS);
    size_t length = strlen(text);
    while (length && strchr(SEPARATORS, text[length - 1]))
        text[--length] = '\0';
    return text;
}

static bool place_all(OpeningSequence *sequence, const Cell *cells, int count, Error *err)
{
    for (int i = 0; i < count; i++)
        if (!opening_sequence_place(sequence, cells[i], err))
            return false;
    return true;
}

static bool read_declaration(OpeningSequence *sequence, char **text, Error *err)
{
    char *number = *text;
    *text += strcspn(number, SEPARATORS);
    if (**text)
        *(*text)++ = '\0';
    int n = 0;
    if (!parse_int(number, 0, INT32_MAX, &n, err))
        return error_context(err, "the number declared");
    return opening_sequence_declare(sequence, n, err);
}

/* "offer 10" chooses the way of offers, and leaves the moves to be named. */
static bool read_number_offered(OpeningSequence *sequence, const char *text, Error *err)
{
    int n = 0;
    if (!opening_sequence_skip_to(sequence, STEP_OFFER, err) || !parse_int(text, 1, RULE_MAX_OFFERS, &n, err))
        return false;
    int wanted = sequence->rule.steps[sequence->step].size;
    wanted = wanted == RULE_DECLARED ? sequence->n : wanted;
    if (!wanted)
        return opening_sequence_declare_anyway(sequence, n, err);
    return n == wanted ||
           error_set(err, "Black must offer %d fifth move%s, not %d", wanted, wanted == 1 ? "" : "s", n);
}

/* An opening may stand first. Where the first stone may be anywhere, D4 followed by moves is the point. */
static const Opening *read_opening(const OpeningRule *rule, char **text)
{
    const Opening *opening = opening_find(*text);
    size_t length = opening ? strlen(*text) : strcspn(*text, SEPARATORS);
    char word[RULE_NAME_SIZE] = "";
    Cell cell;
    if (!opening && length < sizeof word) {
        memcpy(word, *text, length);
        if (rule->steps[0].size == 1 || !cell_parse(word, &cell))
            opening = opening_find(word);
    }
    if (opening)
        *text += length;
    return opening;
}

static bool read_clause(OpeningSequence *sequence, WordKind word, char *text, Error *err)
{
    text = trim_separators(text);
    const Opening *opening = word == WORD_START ? read_opening(&sequence->rule, &text) : NULL;
    if (opening && !place_all(sequence, opening->cells, OPENING_PLIES, err))
        return false;
    if ((word == WORD_SWAP || word == WORD_STAY) && !opening_sequence_swap(sequence, word == WORD_SWAP, err))
        return false;
    if (word == WORD_DECLARE && !read_declaration(sequence, &text, err))
        return false;
    if (word == WORD_OFFER && *text && !text[strspn(text, "0123456789")])
        return read_number_offered(sequence, text, err);
    if (word == WORD_KEEP && !opening_sequence_skip_to(sequence, STEP_PICK, err))
        return false;

    MoveList moves;
    if (!moves_parse(text, &moves, err)) {
        opening = word == WORD_START ? opening_suggest(text) : NULL;
        return opening ? error_set(err, "%s; did you mean %s?", err->message, opening->romaji) : false;
    }
    if (word == WORD_KEEP && !moves.count)
        return error_set(err, "'keep' needs the move that is kept");
    if (word == WORD_OFFER)
        return opening_sequence_offer(sequence, moves.cells, moves.count, err);
    return place_all(sequence, moves.cells, moves.count, err);
}

bool opening_sequence_read(OpeningSequence *sequence, const char *text, GameKind game, Error *err)
{
    char copy[SEQUENCE_MAX_BYTES];
    size_t length = strlen(text);
    if (length >= sizeof copy)
        return error_set(err, "the sequence is longer than %d bytes", SEQUENCE_MAX_BYTES - 1);
    char *rest = memcpy(copy, text, length + 1);
    for (WordKind word = WORD_START;;) {
        char *clause = rest;
        const Keyword *next = find_keyword(&rest);
        *rest = '\0';
        if (!read_clause(sequence, word, clause, err))
            return false;
        if (!next)
            return replay_moves(&(Board){ 0 }, game, sequence->moves.cells, sequence->moves.count, err);
        rest += strlen(next->text);
        word = next->kind;
    }
}

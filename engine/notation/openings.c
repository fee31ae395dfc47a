#include "engine/notation/openings.h"

#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "base/suggest.h"
#include "engine/notation/typed.h"

// clang-format off
#define POINT(column, row) (((row) - 1) * CELL_STRIDE + (column) - 'a')
#define DIRECT(column, row) { CELL_CENTRE, POINT('h', 9), POINT(column, row) }
#define INDIRECT(column, row) { CELL_CENTRE, POINT('i', 9), POINT(column, row) }
// clang-format on

const Opening OPENINGS[OPENING_COUNT] = {
    { "D1", "Kansei", "hánxīng", "寒星", "寒星", DIRECT('h', 10) },
    { "D2", "Keigetsu", "xīyuè", "渓月", "溪月", DIRECT('i', 10) },
    { "D3", "Sosei", "shūxīng", "疎星", "疏星", DIRECT('j', 10) },
    { "D4", "Kagetsu", "huāyuè", "花月", "花月", DIRECT('i', 9) },
    { "D5", "Zangetsu", "cányuè", "残月", "残月", DIRECT('j', 9) },
    { "D6", "Ugetsu", "yǔyuè", "雨月", "雨月", DIRECT('i', 8) },
    { "D7", "Kinsei", "jīnxīng", "金星", "金星", DIRECT('j', 8) },
    { "D8", "Shogetsu", "sōngyuè", "松月", "松月", DIRECT('h', 7) },
    { "D9", "Kyugetsu", "qiūyuè", "丘月", "丘月", DIRECT('i', 7) },
    { "D10", "Shingetsu", "xīnyuè", "新月", "新月", DIRECT('j', 7) },
    { "D11", "Zuisei", "ruìxīng", "瑞星", "瑞星", DIRECT('h', 6) },
    { "D12", "Sangetsu", "shānyuè", "山月", "山月", DIRECT('i', 6) },
    { "D13", "Yusei", "yóuxīng", "遊星", "游星", DIRECT('j', 6) },
    { "I1", "Chosei", "chángxīng", "長星", "长星", INDIRECT('j', 10) },
    { "I2", "Kyogetsu", "xiáyuè", "峡月", "峡月", INDIRECT('j', 9) },
    { "I3", "Kosei", "héngxīng", "恒星", "恒星", INDIRECT('j', 8) },
    { "I4", "Suigetsu", "shuǐyuè", "水月", "水月", INDIRECT('j', 7) },
    { "I5", "Ryusei", "liúxīng", "流星", "流星", INDIRECT('j', 6) },
    { "I6", "Ungetsu", "yúnyuè", "雲月", "云月", INDIRECT('i', 8) },
    { "I7", "Hogetsu", "pǔyuè", "浦月", "浦月", INDIRECT('i', 7) },
    { "I8", "Rangetsu", "lányuè", "嵐月", "岚月", INDIRECT('i', 6) },
    { "I9", "Gingetsu", "yínyuè", "銀月", "银月", INDIRECT('h', 7) },
    { "I10", "Myojo", "míngxīng", "明星", "明星", INDIRECT('h', 6) },
    { "I11", "Shagetsu", "xiéyuè", "斜月", "斜月", INDIRECT('g', 7) },
    { "I12", "Meigetsu", "míngyuè", "名月", "名月", INDIRECT('g', 6) },
    { "I13", "Suisei", "huìxīng", "彗星", "彗星", INDIRECT('f', 6) },
};

/* Traditional characters, common misprints, and long vowels spelt out. */
static const struct {
    const char *spelling, *code;
} ALIASES[] = {
    { "殘月", "D5" },    { "峽月", "I2" },     { "恆星", "I3" },      { "蒲月", "I7" },
    { "明月", "I12" },   { "慧星", "I13" },    { "Shougetsu", "D8" }, { "Kyuugetsu", "D9" },
    { "Yuusei", "D13" }, { "Chousei", "I1" },  { "Kyougetsu", "I2" }, { "Kousei", "I3" },
    { "Ryuusei", "I5" }, { "Myoujou", "I10" },
};

enum { NAME_LIMIT = 16 };

/* A name's characters in their plain form, without spaces or hyphens. */
typedef struct {
    int length;
    uint32_t characters[NAME_LIMIT];
} Name;

static Name name_of(const char *text)
{
    Name name = { 0 };
    for (uint32_t c = typed_next(&text); c && name.length < NAME_LIMIT; c = typed_next(&text))
        if (c != ' ' && c != '-' && c != '\'' && c != '"')
            name.characters[name.length++] = c;
    return name;
}

static bool name_is(const Name *name, const char *spelling)
{
    Name other = name_of(spelling);
    return memcmp(name, &other, sizeof other) == 0;
}

static bool opening_is_called(const Opening *opening, const Name *name)
{
    char number_first[8];
    (void)snprintf(number_first, sizeof number_first, "%.2s%c", opening->code + 1, opening->code[0]);
    const char *spellings[] = { opening->code,   number_first,   opening->romaji,
                                opening->pinyin, opening->kanji, opening->chinese };
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (name_is(name, spellings[i]))
            return true;
    for (size_t i = 0; i < COUNT_OF(ALIASES); i++)
        if (strcmp(ALIASES[i].code, opening->code) == 0 && name_is(name, ALIASES[i].spelling))
            return true;
    return false;
}

/* A code has one number. This also spares a long list the comparisons. */
static bool has_two_numbers(const char *text)
{
    int numbers = 0;
    for (uint32_t last = 0, c = typed_next(&text); c && numbers < 2; last = c, c = typed_next(&text))
        numbers += typed_is_digit(c) && !typed_is_digit(last);
    return numbers == 2;
}

const Opening *opening_find(const char *text)
{
    if (has_two_numbers(text))
        return NULL;
    Name name = name_of(text);
    for (int i = 0; i < OPENING_COUNT; i++)
        if (opening_is_called(&OPENINGS[i], &name))
            return &OPENINGS[i];
    return NULL;
}

typedef struct {
    char text[NAME_LIMIT + 1];
} LatinName;

static LatinName latin_name_of(const char *text)
{
    Name name = name_of(text);
    LatinName latin = { { 0 } };
    for (int i = 0; i < name.length; i++)
        latin.text[i] = (char)(name.characters[i] < 0x80 ? name.characters[i] : '?');
    return latin;
}

const Opening *opening_suggest(const char *text)
{
    LatinName typed = latin_name_of(text);
    LatinName known[OPENING_COUNT][2];
    Suggestion suggestion = { .typed = typed.text };
    const Opening *closest = NULL;
    for (int i = 0; i < OPENING_COUNT; i++) {
        const char *before = suggestion.best;
        known[i][0] = latin_name_of(OPENINGS[i].romaji);
        known[i][1] = latin_name_of(OPENINGS[i].pinyin);
        suggestion_offer(&suggestion, known[i][0].text);
        suggestion_offer(&suggestion, known[i][1].text);
        if (suggestion.best != before)
            closest = &OPENINGS[i];
    }
    return closest;
}

const Opening *opening_recognise(const Cell *cells, int count, int *symmetry)
{
    if (count < OPENING_PLIES || cells[0] != CELL_CENTRE)
        return NULL;
    for (int turn = 0; turn < SYMMETRIES; turn++) {
        const Cell turned[] = { CELL_CENTRE, symmetry_apply(turn, cells[1]), symmetry_apply(turn, cells[2]) };
        for (int i = 0; i < OPENING_COUNT; i++) {
            if (memcmp(turned, OPENINGS[i].cells, sizeof turned) != 0)
                continue;
            if (symmetry)
                *symmetry = turn;
            return &OPENINGS[i];
        }
    }
    return NULL;
}

static int usualness(int ply, Cell cell)
{
    return ply <= 1 ? cell : cell_at(cell_y(cell), cell_x(cell));
}

Cell move_usual_form(const SymmetricKey *key, int ply, Cell cell)
{
    Cell usual = cell;
    for (int symmetry = 1; symmetry < SYMMETRIES; symmetry++) {
        Cell twin = symmetry_apply(symmetry, cell);
        if (key->keys[symmetry] == key->keys[0] && usualness(ply, twin) > usualness(ply, usual))
            usual = twin;
    }
    return usual;
}

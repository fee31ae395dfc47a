#include "formats/common/rule_name.h"

#include <glib.h>

#include "engine/notation/typed.h"

static bool matches(const char *text, const char *pattern)
{
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* The numbers are the Gomocup protocol's, which c-gomoku-cli writes. "vcnrule" is KataGomo's. */
RuleVerdict rule_name_find(const char *text, const SourceOptions *options, GameKind *game, Error *err)
{
    bool freestyle = matches(text, "^0$|free[ _-]?style|fastgame|无禁|無禁");
    bool renju = matches(
        text,
        "^[45]$|renju|\\brif\\b|yamaguchi|soos[yo]rv|taraguchi|tarannikov|jonsson|sakata|连珠|連珠|有禁");
    if (matches(text, "caro|pente|connect ?6|omok\\b|vcnrule(?!novc)") || (freestyle && renju)) {
        error_write(err, "its rule, '%s', is neither Renju nor freestyle", typed_excerpt_of(text).text);
    } else if (freestyle || renju) {
        *game = renju ? GAME_RENJU : GAME_FREESTYLE;
        return RULE_PLAYED;
    } else if (matches(text, "^1$|standard|exact")) {
        error_write(err, "it is standard gomoku, and neither Renju nor freestyle");
    } else if (matches(text, "gomoku") && options->game == GAME_RENJU) {
        error_write(err, "its rule is '%s'; if that is freestyle, give --game freestyle",
                    typed_excerpt_of(text).text);
    } else {
        return RULE_UNNAMED;
    }
    return RULE_REFUSED;
}

bool rule_name_read(const char *text, const SourceOptions *options, GameKind *game, Error *err)
{
    RuleVerdict verdict = rule_name_find(text, options, game, err);
    if (verdict != RULE_UNNAMED)
        return verdict == RULE_PLAYED;
    /* Go editors write their own game's rules into every file. */
    return options->game_given ||
           matches(text, "^\\s*(|gomoku.*|japanese|chinese|korean|aga|ing|goe|nz|jp|cn)\\s*$") ||
           error_set(err, "its rule, '%s', is unknown; say with --game whether it is renju or freestyle",
                     typed_excerpt_of(text).text);
}

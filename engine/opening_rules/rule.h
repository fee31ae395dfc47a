/* Opening rules, each a list of steps. An actor is whoever holds that colour when the step comes up, and
 * need not be the colour of the stone placed. After the last step the game is ordinary. */
#ifndef TENGEN_ENGINE_OPENING_RULES_RULE_H
#define TENGEN_ENGINE_OPENING_RULES_RULE_H

#include "base/error.h"
#include "engine/rules/cell.h"

enum {
    RULE_MAX_STEPS = 16,
    RULE_MAX_OFFERS = BOARD_POINTS - 4,
    RULE_MAX_N = 30, /* in taraguchi-N and soosyrv-N */
    RULE_NAME_SIZE = 24,
    RULE_DECLARED = 0, /* as an offer's count: the number declared earlier */
    FIFTH_PLY = 4,     /* stones on the board when fifth moves are offered */
    FIFTH_SQUARE = 9,  /* the side of the square that holds a fifth move played before a swap */
    RULE_MAX_OPENINGS = 52,
};

typedef enum {
    STEP_END,
    STEP_PLACE,   /* the next stone, within the central square of side `size` */
    STEP_SWAP,    /* the actor may exchange colours */
    STEP_DECLARE, /* n, from 1 to `size` */
    STEP_OFFER,   /* `size` fifth moves, no two of them symmetrical */
    STEP_PICK,    /* one of the offers is played */
    STEP_BRANCH,  /* the actor goes on with the next step, or with the one `size` further on */
} StepKind;

typedef struct {
    StepKind kind;
    Colour actor;
    int size;
} RuleStep;

typedef struct {
    char name[RULE_NAME_SIZE];
    const char *summary;
    bool bars_lost_openings; /* D13 and I13 */
    int stones_before_pass;
    RuleStep steps[RULE_MAX_STEPS];
} OpeningRule;

/* The rules in the table's order, with the official N where a rule takes one. */
int opening_rule_count(void);
OpeningRule opening_rule_at(int index);

/* What users type: "rif", "Taraguchi-10", "soosyrv". NULL gives the game's default. */
bool opening_rule_parse(const char *name, GameKind game, OpeningRule *rule, Error *err);

/* Whether a step of this kind is among those from `from` on. */
bool opening_rule_has(const OpeningRule *rule, int from, StepKind kind);

/* The step that follows the placing of this many stones; past the rule's last stone, a STEP_END. */
int opening_rule_step_after(const OpeningRule *rule, int stones);

/* Whether the cell is in the square of this side around the centre. */
bool cell_in_square(Cell cell, int side);

/* Whether a STEP_PLACE allows the last of `count` moves. Says nothing of occupied or forbidden points. */
bool opening_rule_allows(const OpeningRule *rule, RuleStep step, const Cell *cells, int count);

/* The three-stone openings that the rule allows, up to symmetry: the named ones in their usual order and
 * orientation, then any others. Returns their number. A rule that allows any three stones gets the 26. */
int opening_rule_openings(const OpeningRule *rule, Cell openings[RULE_MAX_OPENINGS][3]);

#endif

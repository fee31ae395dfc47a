/* Plays any opening rule over a RuleTree, with both players choosing best.
 *
 * It plays in a world: a value for every branch. The expected world holds the book's values, and gives the
 * answer. Drawn worlds hold values that the book's errors allow. How far their answers stray gives the
 * interval, and the branch that decides each tells the planner where doubt matters (Thompson sampling).
 *
 * What the book lacks is guessed, so that it can count as doubt and be sought. An answer that rests on a
 * guess is never reported. */
#ifndef TENGEN_BOOK_STUDY_EVALUATE_H
#define TENGEN_BOOK_STUDY_EVALUATE_H

#include "book/study/merit.h"
#include "book/study/tree.h"
#include "engine/opening_rules/rule.h"

/* No larger n is considered, whatever the rule allows. */
enum { MOST_OFFERS_WEIGHED = 40 };

typedef struct {
    int branch, step;
    int n; /* declared, or 0 */
} Situation;

typedef enum {
    SUPPORT_BOOK,
    SUPPORT_FEW_OFFERS, /* the leaf has fewer fifth moves than are offered */
    SUPPORT_FEW_MOVES,  /* a more balanced move than the leaf has is wanted */
    SUPPORT_UNSTUDIED,  /* the leaf has no moves at all */
} Support;

typedef struct {
    double black;  /* the score of whoever ends as Black */
    double holder; /* the score of the player who holds Black in the situation asked about */
    Support support;
    int leaf;    /* the branch whose value this is */
    int offered; /* fifth moves, or 0 if the line has no offer */
} RuleValue;

typedef struct {
    double value;
    double drop;     /* from each of its unknown moves to the next best */
    int offer_count; /* after four moves: how many offers it has */
    int ranked;      /* its parent's offers, best first, lie in the parent's children's slots */
} WorldBranch;

typedef struct {
    RuleTree tree;
    WorldBranch *branches;
    bool drawn;
} World;

/* The expected world from `start` on. `book` is backed up. */
World world_of(const Book *book, const MoveList *start);
void world_free(World *world);
void world_expect(World *world);
void world_draw(World *world, uint64_t seed);

/* A value that the estimate allows. Equal seeds and keys give equal values. */
double estimate_draw(Estimate estimate, uint64_t seed, uint64_t key);

/* The branch of the offer with this rank, from 0 to the fourth move's `offer_count` - 1. */
int world_offer(const World *world, int fourth, int rank);

RuleValue world_play(const World *world, const OpeningRule *rule, Situation at);

/* The fifth moves offered on the way to a value that the book supports, best first, or the one fifth move
 * played where none is offered. Returns their number, which is 0 if the line has no fifth move in the tree.
 */
int world_main_offers(const World *world, RuleValue value, int offers[MOST_OFFERS_WEIGHED]);

/* Whether `actor` prefers the first, as merit_is_higher() says. */
bool world_prefers(const World *world, Colour actor, RuleValue first, RuleValue second);

/* Whether a STEP_PLACE may lead to this branch. */
bool rule_allows_branch(const OpeningRule *rule, RuleStep step, const RuleTree *tree, int branch);

typedef struct {
    const OpeningRule *rule; /* NULL leaves the question unanswered */
    Situation at;
    /* The answer. */
    RuleValue value;
    Estimate
        estimate; /* of `value.black`; its error is the root mean square distance from the drawn worlds' */
} Question;

/* Leaves the world as expected. */
void world_answer(World *world, Question *questions, int count);

/* The same with fewer draws, for errors that are averaged over `shares` worlds. */
void world_answer_roughly(World *world, Question *questions, int count, int shares);

/* Why a value with this support is not reported; "" for SUPPORT_BOOK. */
const char *support_text(Support support);

static inline bool question_is_answered(const Question *question)
{
    return question->value.support == SUPPORT_BOOK;
}

#endif

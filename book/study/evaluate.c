#include "book/study/evaluate.h"

#include <glib.h>
#include <math.h>

#include "base/maths.h"
#include "base/random.h"
#include "book/model/estimate.h"

/* A tree of many openings gets fewer draws, so that an answer takes no longer than for one. */
enum { ANSWER_DRAWS = 256, FEWEST_DRAWS = 12, BRANCHES_DRAWN = 600000 };

/* Each move that the book lacks is guessed to be this much worse than the one before. */
static const double EXPECTED_DROP = 0.05, DROP_ERROR = 0.1;
/* In the expected world, a guess displaces a known choice only when it looks better by this much. */
static const double GUESS_HANDICAP = 0.1;

/* Close to normal, and quick: the sum of four uniform numbers. */
static double standard_draw(uint64_t seed, uint64_t key)
{
    static const double ROOT_THREE = 1.7320508075688772;
    uint64_t bits = random_mix(random_mix(seed + 1) ^ key);
    uint64_t sum = (bits & 0xFFFF) + (bits >> 16 & 0xFFFF) + (bits >> 32 & 0xFFFF) + (bits >> 48);
    return ((double)sum / 0xFFFF - 2) * ROOT_THREE;
}

double estimate_draw(Estimate estimate, uint64_t seed, uint64_t key)
{
    return maths_clamp(estimate.value + estimate.error * standard_draw(seed, key), 0, 1);
}

static uint64_t proof_nodes_of(const World *world, int branch)
{
    return rule_tree_at(&world->tree, branch)->position.proof_nodes;
}

static bool is_better_offer(const World *world, int first, int second)
{
    double value = world->branches[first].value;
    if (value != world->branches[second].value)
        return value > world->branches[second].value;
    return !world->drawn &&
           proof_is_preferred(value, proof_nodes_of(world, first), proof_nodes_of(world, second));
}

static void rank_offers(World *world, int fourth)
{
    const Branch *parent = rule_tree_at(&world->tree, fourth);
    WorldBranch *slots = world->branches + parent->first_child;
    int count = 0;
    for (int child = parent->first_child; child < parent->first_child + parent->child_count; child++) {
        if (!rule_tree_at(&world->tree, child)->usable)
            continue;
        int at = count++;
        for (; at && is_better_offer(world, child, slots[at - 1].ranked); at--)
            slots[at].ranked = slots[at - 1].ranked;
        slots[at].ranked = child;
    }

    /* Of symmetrical moves, Black offers the best. */
    CellSet offered = { 0 };
    int distinct = 0;
    for (int i = 0; i < count; i++) {
        Cell offer =
            rule_tree_at(&world->tree, rule_tree_at(&world->tree, slots[i].ranked)->same_offer)->move;
        if (!cell_set_has(&offered, offer))
            slots[distinct++].ranked = slots[i].ranked;
        cell_set_add(&offered, offer);
    }
    world->branches[fourth].offer_count = distinct;
}

static void world_fill(World *world, bool drawn, uint64_t seed)
{
    world->drawn = drawn;
    for (int i = (int)world->tree.branches.count - 1; i >= 0; i--) {
        const Branch *branch = rule_tree_at(&world->tree, i);
        Estimate estimate = branch->position.estimate;
        WorldBranch *slot = &world->branches[i];
        slot->value = drawn ? estimate_draw(estimate, seed, branch->key) : estimate.value;
        if (branch->position.ply <= FIFTH_PLY)
            slot->drop = drawn ? DROP_ERROR * fabs(standard_draw(seed, ~branch->key)) : EXPECTED_DROP;
        if (branch->position.ply == FIFTH_PLY)
            rank_offers(world, i);
    }
}

void world_expect(World *world)
{
    world_fill(world, false, 0);
}

void world_draw(World *world, uint64_t seed)
{
    world_fill(world, true, seed);
}

World world_of(const Book *book, const MoveList *start)
{
    World world;
    rule_tree_build(&world.tree, book, start);
    world.branches = g_new0(WorldBranch, world.tree.branches.count);
    world_expect(&world);
    return world;
}

void world_free(World *world)
{
    ARRAY_FREE(&world->tree.branches);
    g_free(world->branches);
}

int world_offer(const World *world, int fourth, int rank)
{
    return world->branches[rule_tree_at(&world->tree, fourth)->first_child + rank].ranked;
}

static int best_child(const World *world, int parent)
{
    const Branch *branch = rule_tree_at(&world->tree, parent);
    double sign = book_position_turn(&branch->position) == BLACK ? 1 : -1;
    int best = NO_BRANCH;
    for (int child = branch->first_child; child < branch->first_child + branch->child_count; child++)
        if (rule_tree_at(&world->tree, child)->usable &&
            (best == NO_BRANCH || sign * world->branches[child].value > sign * world->branches[best].value))
            best = child;
    return best;
}

int world_main_offers(const World *world, RuleValue value, int offers[MOST_OFFERS_WEIGHED])
{
    int fifth = value.leaf;
    while (fifth != NO_BRANCH && rule_tree_at(&world->tree, fifth)->position.ply <= FIFTH_PLY)
        fifth = best_child(world, fifth);
    if (fifth == NO_BRANCH || fifth == 0)
        return 0;
    if (fifth != value.leaf || !value.offered) {
        offers[0] = fifth;
        return 1;
    }
    for (int rank = 0; rank < value.offered; rank++)
        offers[rank] = world_offer(world, rule_tree_at(&world->tree, fifth)->parent, rank);
    return value.offered;
}

static double worth(const World *world, Colour actor, RuleValue value)
{
    double score = actor == BLACK ? value.holder : 1 - value.holder;
    if (world->drawn || value.support == SUPPORT_BOOK)
        return score;
    /* Some move is always still unstudied. That widens the interval, but must not hide what is known. */
    return score - (value.support == SUPPORT_UNSTUDIED ? 2 : GUESS_HANDICAP);
}

static Merit merit_of(const World *world, Colour actor, RuleValue value)
{
    return (Merit){ worth(world, actor, value), value.black, proof_nodes_of(world, value.leaf) };
}

bool world_prefers(const World *world, Colour actor, RuleValue first, RuleValue second)
{
    return merit_is_higher(merit_of(world, actor, first), merit_of(world, actor, second));
}

bool rule_allows_branch(const OpeningRule *rule, RuleStep step, const RuleTree *tree, int branch)
{
    const Branch *at = rule_tree_at(tree, branch);
    if (!at->usable)
        return false;
    if (at->position.ply > 3) /* the moves before it no longer matter */
        return cell_in_square(at->move, step.size);
    MoveList line;
    rule_tree_line(tree, branch, &line);
    return opening_rule_allows(rule, step, line.cells, line.count);
}

static RuleValue value_at(double black, Support support, int leaf, int offered)
{
    return (RuleValue){ black, black, support, leaf, offered };
}

/* A fifth move that was searched for its own sake, or by another way in, need not be among the best. */
static bool is_chance_find(const BookPosition *fourth, const BookPosition *fifth)
{
    return !fourth->expanded && position_is_examined(fifth) && fifth->proof != OUTCOME_BLACK_WINS;
}

static RuleValue play_offer(const World *world, int fourth, int n)
{
    const WorldBranch *slot = &world->branches[fourth];
    const Branch *branch = rule_tree_at(&world->tree, fourth);
    if (branch->position.proof == OUTCOME_WHITE_WINS && n)
        return value_at(0, SUPPORT_BOOK, fourth, n);
    int known = n < slot->offer_count ? n : slot->offer_count;
    int last = known ? world_offer(world, fourth, known - 1) : NO_BRANCH;
    bool is_ranked = known && !is_chance_find(&branch->position, &rule_tree_at(&world->tree, last)->position);
    if (!is_ranked && n == 1 && (branch->outside || position_is_examined(&branch->position)))
        return value_at(slot->value, SUPPORT_BOOK, fourth, n); /* a search has found the best, at least */
    if (!is_ranked)
        return value_at(fmax(slot->value - (n - 1) * slot->drop, 0), SUPPORT_UNSTUDIED, fourth, n);
    double value = world->branches[last].value;
    if (known == n)
        return value_at(value, SUPPORT_BOOK, last, n);
    return value_at(fmax(value - (n - known) * slot->drop, 0), SUPPORT_FEW_OFFERS, fourth, n);
}

/* Whether the moves that a search or a proof left out reach down to an even game. */
static bool may_lack_balanced_move(const BookPosition *position)
{
    if (!position_has_outside(position))
        return position_is_examined(position) && !position->expanded;
    return book_position_turn(position) == BLACK ? position->outside.score > 0 : position->outside.score < 0;
}

static RuleValue play_place(const World *world, const OpeningRule *rule, Situation at)
{
    RuleStep step = rule->steps[at.step++];
    int parent = at.branch;
    const Branch *branch = rule_tree_at(&world->tree, parent);
    RuleValue best = { .leaf = NO_BRANCH };
    for (at.branch = branch->first_child; at.branch < branch->first_child + branch->child_count;
         at.branch++) {
        if (!rule_allows_branch(rule, step, &world->tree, at.branch))
            continue;
        RuleValue value = world_play(world, rule, at);
        if (best.leaf == NO_BRANCH || world_prefers(world, step.actor, value, best))
            best = value;
    }

    bool unstudied = best.leaf == NO_BRANCH;
    if (unstudied)
        best = value_at(world->branches[parent].value, SUPPORT_UNSTUDIED, parent, 0);
    if ((unstudied || may_lack_balanced_move(&branch->position)) &&
        opening_rule_has(rule, at.step, STEP_SWAP)) {
        double shortfall = world->drawn ? world->branches[parent].drop : 0;
        RuleValue balanced = { 0.5 + shortfall, step.actor == BLACK ? 0.5 - shortfall : 0.5 + shortfall,
                               unstudied ? SUPPORT_UNSTUDIED : SUPPORT_FEW_MOVES, parent, 0 };
        if (unstudied || world_prefers(world, step.actor, balanced, best))
            best = balanced;
    }
    return best;
}

static RuleValue play_declare(const World *world, const OpeningRule *rule, Situation at)
{
    RuleStep step = rule->steps[at.step++];
    RuleValue best = { 0 };
    for (at.n = 1; at.n <= step.size && at.n <= MOST_OFFERS_WEIGHED; at.n++) {
        RuleValue value = world_play(world, rule, at);
        if (at.n == 1 || world_prefers(world, step.actor, value, best))
            best = value;
        if (value.black < 0.5 - GUESS_HANDICAP) /* more offers only lower it further */
            break;
    }
    return best;
}

static RuleValue play_branch(const World *world, const OpeningRule *rule, Situation at)
{
    RuleStep step = rule->steps[at.step];
    RuleValue first = world_play(world, rule, (Situation){ at.branch, at.step + 1, at.n });
    RuleValue second = world_play(world, rule, (Situation){ at.branch, at.step + step.size, at.n });
    if (!world->drawn && second.support != SUPPORT_BOOK) { /* the choice cannot be made without the offers */
        first.support = second.support;
        first.leaf = second.leaf;
    }
    return world_prefers(world, step.actor, second, first) ? second : first;
}

RuleValue world_play(const World *world, const OpeningRule *rule, Situation at)
{
    RuleStep step = rule->steps[at.step];
    switch (step.kind) {
    case STEP_PLACE:
        return play_place(world, rule, at);
    case STEP_DECLARE:
        return play_declare(world, rule, at);
    case STEP_BRANCH:
        return play_branch(world, rule, at);
    case STEP_OFFER:
        return play_offer(world, at.branch, step.size == RULE_DECLARED ? at.n : step.size);
    case STEP_SWAP: {
        RuleValue value = world_play(world, rule, (Situation){ at.branch, at.step + 1, at.n });
        double other = 1 - value.holder;
        value.holder = step.actor == BLACK ? fmax(value.holder, other) : fmin(value.holder, other);
        return value;
    }
    default:
        return value_at(world->branches[at.branch].value,
                        rule_tree_at(&world->tree, at.branch)->usable ? SUPPORT_BOOK : SUPPORT_UNSTUDIED,
                        at.branch, 0);
    }
}

void world_answer_roughly(World *world, Question *questions, int count, int shares)
{
    world_expect(world);
    for (Question *question = questions; question < questions + count; question++) {
        question->value = question->rule ? world_play(world, question->rule, question->at)
                                         : (RuleValue){ .support = SUPPORT_UNSTUDIED };
        question->estimate =
            (Estimate){ question->value.black, 0,
                        rule_tree_at(&world->tree, question->value.leaf)->position.estimate.nodes };
    }
    uint64_t draws =
        MAX(MIN(BRANCHES_DRAWN / world->tree.branches.count, ANSWER_DRAWS) / (uint64_t)shares, FEWEST_DRAWS);
    for (uint64_t seed = 0; seed < draws; seed++) {
        world_draw(world, seed);
        for (Question *question = questions; question < questions + count; question++) {
            if (!question_is_answered(question))
                continue;
            double miss = world_play(world, question->rule, question->at).black - question->value.black;
            question->estimate.error += miss * miss / (double)draws;
        }
    }
    for (int i = 0; i < count; i++)
        questions[i].estimate.error = sqrt(questions[i].estimate.error);
    world_expect(world);
}

void world_answer(World *world, Question *questions, int count)
{
    world_answer_roughly(world, questions, count, 1);
}

const char *support_text(Support support)
{
    static const char *const TEXTS[] = {
        [SUPPORT_BOOK] = "",
        [SUPPORT_FEW_OFFERS] = "book too thin: the rule needs more fifth moves",
        [SUPPORT_FEW_MOVES] = "book too thin: the rule needs more balanced moves",
        [SUPPORT_UNSTUDIED] = "book too thin: not studied as far as the rule goes",
    };
    return TEXTS[support];
}

/* A line's doubt is how far it strays from the winner's cheapest move and the loser's hardest defence. Work
 * there is wasted if the cheaper move succeeds, or the harder defence holds. The least doubtful lines are
 * taken first. */
#include "book/prove/frontier.h"

#include "base/key_set.h"
#include "base/maths.h"
#include "book/prove/costs.h"
#include "engine/eval/score.h"

#define DOUBT_OF_DEARER_ATTACK 2.0 /* for each factor of e in cost */
#define DOUBT_OF_SPARE_ATTACK 1.5
#define DOUBT_OF_EASIER_DEFENCE 1.0
#define COST_OF_SURE_WIN 40.0F /* defences no harder than this will not hold */

#define DOUBT_MAX 7.0 /* beyond it, an idle core costs less than the wait for such work */

enum {
    SURE_WIDTHS = 8,
    SCORE_OF_ONE_DOUBT = 200,
    RISKLESS_SCORE = 1600, /* higher scores do not rank defences */
};

typedef struct {
    double doubt;
    uint64_t order; /* among equals the latest goes first, which finishes one line before the next begins */
    NodeId node;
    bool is_rest;
    bool is_needed; /* whatever the winner chooses */
} Lead;

typedef struct {
    ProofGraph *graph;
    GSequence *leads;
    uint64_t count;
    KeySet followed;
} Frontier;

static int compare_leads(const void *first, const void *second, void *unused)
{
    (void)unused;
    const Lead *a = first;
    const Lead *b = second;
    return a->doubt != b->doubt ? (a->doubt < b->doubt ? -1 : 1)
                                : (a->order < b->order) - (a->order > b->order);
}

static void add_lead(Frontier *frontier, Lead lead)
{
    lead.order = frontier->count++;
    g_sequence_insert_sorted(frontier->leads, g_memdup2(&lead, sizeof lead), compare_leads, NULL);
}

/* While a defence may hold, the one with the best chance goes first, and else the dearest. Going by cost
 * alone would follow a line to its end, since costs grow as a line is explored, and lose all that work when a
 * neglected defence above it holds. */
static double doubt_of_defence(const ProofOptions *options, int index, int least_score)
{
    ProofOption defence = options->items[index];
    if (least_score < SURE_ATTACK_SCORE)
        return (double)(MIN(defence.score, RISKLESS_SCORE) - least_score) / SCORE_OF_ONE_DOUBT;
    return DOUBT_OF_EASIER_DEFENCE *
           maths_log(MAX(options->items[0].cost, COST_OF_SURE_WIN) / MAX(defence.cost, COST_OF_SURE_WIN));
}

static double doubt_of(const ProofOptions *options, int index, const ProofNode *node, bool is_needed)
{
    float cost = options->items[index].cost;
    if (!winner_is_to_move(node))
        return is_needed ? 0 : doubt_of_defence(options, index, node->score);
    if (index < options->needed)
        return 0;
    return DOUBT_OF_SPARE_ATTACK +
           DOUBT_OF_DEARER_ATTACK * maths_log(cost / options->items[options->needed - 1].cost);
}

static void follow(Frontier *frontier, Lead lead)
{
    ProofNode *node = proof_node(frontier->graph, lead.node);
    if (!key_set_add(&frontier->followed, node->key))
        return;
    bool attacking = winner_is_to_move(node);
    ProofOptions options;
    proof_options_of(frontier->graph, lead.node, &options);
    for (int i = 0; i < options.count; i++) {
        ProofOption option = options.items[i];
        if (option.cost > 0 && option.cost < COST_HOPELESS)
            add_lead(frontier, (Lead){ lead.doubt + doubt_of(&options, i, node, lead.is_needed),
                                       .node = option.edge ? option.edge->child : lead.node,
                                       .is_rest = !option.edge, .is_needed = lead.is_needed && !attacking });
    }
}

NodeIds proof_frontier(ProofGraph *graph, NodeId root, size_t width)
{
    g_autoptr(GSequence) leads = g_sequence_new(g_free);
    Frontier frontier = { graph, .leads = leads };
    NodeIds chosen = { 0 };
    if (proof_node(graph, root)->cost > 0 && proof_node(graph, root)->cost < COST_HOPELESS)
        add_lead(&frontier, (Lead){ .node = root, .is_needed = true });
    while (!g_sequence_is_empty(leads)) {
        GSequenceIter *first = g_sequence_get_begin_iter(leads);
        Lead lead = *(const Lead *)g_sequence_get(first);
        g_sequence_remove(first);
        if (lead.doubt > DOUBT_MAX || chosen.count >= (lead.doubt > 0 ? width : SURE_WIDTHS * width))
            break;
        if (lead.is_rest)
            ARRAY_ADD(&chosen, lead.node);
        else
            follow(&frontier, lead);
    }
    key_set_free(&frontier.followed);
    return chosen;
}

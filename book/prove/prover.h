/* Proves a position for either colour, as a campaign. Its jobs search a node's remaining moves, or hand all
 * its remaining defences to the solver; docs/internals/prover.md has the method. */
#ifndef TENGEN_BOOK_PROVE_PROVER_H
#define TENGEN_BOOK_PROVE_PROVER_H

#include "book/prove/graph.h"
#include "selfplay/campaign/campaign.h"

#define RESULT_PROOF_NAME "result.proof"
#define PARTIAL_PROOF_NAME "partial.proof"

/* What suits a large proof. */
enum { PROVER_SEARCH_NODES = 14000, PROVER_LEAF_NODES = 50000 };

typedef struct {
    GameKind game;
    OpeningRule rule;
    MoveList moves; /* legal and unfinished */
    Player player;
    uint64_t leaf_nodes;
    uint64_t width;      /* jobs in a round */
    uint64_t rounds;     /* stop after this many; 0 for no limit */
    size_t graph_bytes;  /* stop when the graph takes this much; 0 for one that is stored */
    uint64_t deep_nodes; /* the most that a search gets where much is at stake; 0 for the player's always */
} ProverSettings;

typedef struct {
    ProverSettings settings;
    ProofGraph graph;
    NodeId roots[2]; /* by winner */
    uint64_t adopted_digest;
    struct {
        uint64_t rounds, searches, solves;
        double search_seconds, solve_seconds; /* of CPU */
    } totals;
} Prover;

bool prover_open(Prover *prover, const ProverSettings *settings, Error *err);
void prover_close(Prover *prover);

/* Before the campaign: reuses what the proofs at `path` have proved; see proof_paths_in(). */
bool prover_adopt(Prover *prover, const char *path, Error *err);

/* The caller adds finish(), and releases the settings. */
Campaign prover_campaign(Prover *prover);

/* The root that is proved, or else the likelier to be. Brings the costs up to date. */
NodeId prover_leading_root(Prover *prover);

#endif

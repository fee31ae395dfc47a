#include "book/prove/attempt.h"

#include "book/prove/lemmas.h"
#include "book/prove/prover.h"
#include "book/prove/verify.h"

enum { FEWEST_JOBS = 32, LEAST_JOB_NODES = 100, WIDTH = 2 };

static bool play_round(const Campaign *campaign, Worker *worker, LoadedPlan loaded, uint64_t *nodes,
                       bool *had_jobs, Error *err)
{
    Plan *plan = plan_create(campaign->game, 0, 0);
    loaded.plan = plan;
    bool ok = (plan || error_out_of_memory(err)) && campaign->plan(campaign->context, plan, err) &&
              plan_check(plan, err);
    *had_jobs = ok && plan_job_count(plan) > 0;
    for (uint64_t number = 0; ok && number < plan_job_count(plan) && !*loaded.stop; number++) {
        Job job;
        JobResult result;
        plan_job(plan, number, &job);
        ok = worker_do(worker, &loaded, number, &result, err) &&
             campaign->fold(campaign->context, &job, &result, err);
        *nodes += !ok ? 0
                      : MAX(job.kind == JOB_SEARCH ? result.search.found.nodes : result.defences.nodes,
                            LEAST_JOB_NODES);
    }
    plan_destroy(plan);
    return ok;
}

static void take_checked_win(const Prover *prover, NodeId root, const atomic_bool *stop, Solution *solution)
{
    Certificate certificate = certificate_of_nodes(&prover->graph, &root, 1, prover->settings.leaf_nodes);
    VerifyReport report;
    if (certificate_verify(&certificate, (VerifyOptions){ .threads = 1, .stop = stop }, &report, NULL))
        solution->verdict = VERDICT_WIN;
    if (solution->verdict == VERDICT_WIN && winner_is_to_move(proof_node(&prover->graph, root)))
        solution->line = (MoveList){ .count = 1, .cells = { certificate.replies.items[0].attack } };
    certificate_free(&certificate);
}

bool prover_attempt(Worker *worker, const LoadedPlan *loaded, const Job *job, Solution *solution, Error *err)
{
    uint64_t share = MAX(job->proof.nodes / FEWEST_JOBS, LEAST_JOB_NODES);
    ProverSettings settings = { .game = plan_game(loaded->plan),
                                .moves = job->start,
                                .player = player_builtin(loaded->weights[0], MIN(share, PROVER_SEARCH_NODES)),
                                .leaf_nodes = MIN(share, PROVER_LEAF_NODES),
                                .width = WIDTH,
                                .graph_bytes = loaded->max_bytes };
    if (!opening_rule_parse("none", settings.game, &settings.rule, err))
        return false;
    Prover prover;
    bool ok = prover_open(&prover, &settings, err);
    NodeId root = prover.roots[(job->start.count + job->proof.loss) % 2];
    prover.roots[BLACK] = prover.roots[WHITE] = root;

    Campaign campaign = prover_campaign(&prover);
    *solution = (Solution){ .verdict = VERDICT_UNKNOWN };
    for (bool going = true; ok && going && solution->nodes < job->proof.nodes && !*loaded->stop;)
        ok = play_round(&campaign, worker, *loaded, &solution->nodes, &going, err);
    if (ok && proof_node(&prover.graph, prover_leading_root(&prover))->cost == 0)
        take_checked_win(&prover, root, loaded->stop, solution);
    if (solution->verdict != VERDICT_WIN)
        solution->nodes = MAX(solution->nodes, job->proof.nodes);
    json_decref(campaign.settings);
    prover_close(&prover);
    return ok;
}

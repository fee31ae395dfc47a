#include "book/prove/attempt.h"

#include "book/graph/fold.h"
#include "book/study/frontier.h"
#include "tests/support/rules.h"

static Error err;

static Solution solution_of(const char *moves, ProofJob proof)
{
    Weights *weights = weights_open("default", GAME_RENJU, &err);
    Player player = player_builtin(weights, 1000);
    Plan *plan = plan_create(GAME_RENJU, 0, 0);
    plan_add_player(plan, &player);
    plan_add_job(plan, &(Job){ .kind = JOB_PROOF, .start = test_moves(moves), .proof = proof });
    Worker *worker = worker_create();
    atomic_bool stop = false;
    LoadedPlan loaded = { plan, (const Weights *[]){ weights }, &stop, 1 << 24,
                          &(JobAids){ .prove_quietly = prover_attempt } };
    JobResult result;
    assert_ok(worker_do(worker, &loaded, 0, &result, &err), err);
    worker_destroy(worker);
    plan_destroy(plan);
    weights_destroy(weights);
    return result.proof.solution;
}

Test(attempt, proves_only_the_side_that_was_asked_for)
{
    Solution win = solution_of("h8h9i9h7", (ProofJob){ SOLVE_VCT, .nodes = 4000000, .quiet = true });
    cr_assert(win.verdict == VERDICT_WIN && win.line.count == 1);
    Solution loss =
        solution_of("h8h9i9h7", (ProofJob){ SOLVE_VCT, .loss = true, .nodes = 5000, .quiet = true });
    cr_assert(loss.verdict == VERDICT_UNKNOWN && loss.nodes >= 5000);
}

Test(attempt, a_study_retries_a_failed_proof_with_the_prover_and_more_nodes_up_to_a_limit)
{
    MoveList line = test_moves("h8h9i9h7i7g9");
    Book *book = book_create(GAME_RENJU, BOOK_DEFAULT_DEPTH, &err);
    SearchResult found = { .line_count = 2 };
    found.lines[0] = (SearchLine){ .score = SCORE_WIN - 20, .length = 1, .moves = { test_cell("i8") } };
    found.lines[1] = (SearchLine){ .score = 0, .length = 1, .moves = { test_cell("j6") } };
    assert_ok(
        book_fold_search(book, line.cells, line.count, &(FoldedSearch){ 2000000, 2, NULL, &found }, &err),
        err);
    Frontier frontier = { book, .method = &(StudyMethod){ .search_nodes = 1000, .expand_nodes = 1000000 } };
    int attempts = 0;
    for (uint64_t last = 0;; attempts++) {
        book_back_up(book);
        Job job = frontier_deepen(&frontier, &line).job;
        if (job.kind != JOB_PROOF)
            break;
        cr_assert(job.proof.quiet == (attempts > 0) && !job.proof.loss && job.proof.nodes >= 4 * last);
        last = job.proof.nodes;
        assert_ok(book_fold_proof(book, line.cells, line.count, OUTCOME_UNFINISHED, CELL_NONE, last, &err),
                  err);
    }
    cr_assert_eq(attempts, 4);
    book_destroy(book);
}

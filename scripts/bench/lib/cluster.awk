# Prints the costs that cluster.sh measured, and projects from them. Each cost is a whole step's time
# divided by one of the things that it pays for, so each is an upper bound.

# Between rounds a core waits for Slurm, and about one more job. It waits for the fold too, unless rounds overlap:
# then the fold only has to keep up.
function efficiency(cores, job_seconds, job_cost, overlaps,    tasks, gap, fold, cycle) {
    tasks = int((cores + CORES_A_TASK - 1) / CORES_A_TASK)
    gap = per_round + per_start + tasks * LAUNCH_SECONDS + job_seconds
    fold = tasks * per_file + cores * ROUND_SECONDS / job_seconds * job_cost
    cycle = gap + (!overlaps ? ROUND_SECONDS + fold : fold > ROUND_SECONDS ? fold : ROUND_SECONDS)
    return sprintf("%.0f%%", 100 * ROUND_SECONDS / cycle)
}

function project(name, job_seconds, job_cost, overlaps) {
    printf "| %s | %s | %s | %s |\n", name, efficiency(100, job_seconds, job_cost, overlaps),
        efficiency(1000, job_seconds, job_cost, overlaps), efficiency(10000, job_seconds, job_cost, overlaps)
}

BEGIN {
    ROUND_SECONDS = 600
    CORES_A_TASK = 32
    LAUNCH_SECONDS = 0.05

    per_round = slurm / rounds
    per_start = start / shards
    per_file = files / shards
    per_game = selfplay_fold / games
    per_job = study_fold / study_jobs

    print "| Measured | Cost |\n|---|---|"
    printf "| Submitting and starting an array and its fold (wall time) | %.1f s a round |\n", per_round
    printf "| Starting Tengen in a task | %.0f ms |\n", 1e3 * per_start
    printf "| Folding: a task's file | %.2f ms |\n", 1e3 * per_file
    printf "| Folding: a self-play game | %.0f µs |\n", 1e6 * per_game
    printf "| Folding and planning: a study's job, one of %d on a book of %s positions | %.0f µs |\n", study_jobs,
        positions, 1e6 * per_job

    print "\n| Projected efficiency | 100 cores | 1,000 cores | 10,000 cores |\n|---|---|---|---|"
    project("Self-play, 0.2 s a game", 0.2, per_game, 0)
    project("Self-play, 2 s a game", 2, per_game, 0)
    project("Study, 0.2 s a job", 0.2, per_job, 1)
    project("Study, 1 s a job", 1, per_job, 1)
}

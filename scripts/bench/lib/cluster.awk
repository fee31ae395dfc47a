# Prints the costs that cluster.sh measured, and projects from them. Each cost is a whole step's time
# divided by one of the things that it pays for, so each is an upper bound.

# A round waits for Slurm, the fold, and at its end about one more job.
function efficiency(cores, job_seconds, job_cost, book_positions,    tasks, serial) {
    tasks = int((cores + CORES_A_TASK - 1) / CORES_A_TASK)
    serial = per_round + per_start + tasks * (LAUNCH_SECONDS + per_file) + job_seconds
    serial += cores * ROUND_SECONDS / job_seconds * job_cost + book_positions * per_position
    return sprintf("%.0f%%", 100 * ROUND_SECONDS / (ROUND_SECONDS + serial))
}

function project(name, job_seconds, job_cost, book_positions) {
    printf "| %s | %s | %s | %s |\n", name, efficiency(100, job_seconds, job_cost, book_positions),
        efficiency(1000, job_seconds, job_cost, book_positions),
        efficiency(10000, job_seconds, job_cost, book_positions)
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
    per_position = book_fold / positions

    print "| Measured | Cost |\n|---|---|"
    printf "| Submitting and starting an array and its fold (wall time) | %.1f s a round |\n", per_round
    printf "| Starting Tengen in a task | %.0f ms |\n", 1e3 * per_start
    printf "| Folding: a task's file | %.2f ms |\n", 1e3 * per_file
    printf "| Folding: a self-play game | %.0f µs |\n", 1e6 * per_game
    printf "| Folding and planning: a study's job | %.0f µs |\n", 1e6 * per_job
    printf "| Loading and saving: a position of the study's book | %.1f µs |\n", 1e6 * per_position

    print "\n| Projected efficiency | 100 cores | 1,000 cores | 10,000 cores |\n|---|---|---|---|"
    project("Self-play, 0.2 s a game", 0.2, per_game, 0)
    project("Self-play, 2 s a game", 2, per_game, 0)
    project("Study, 0.2 s a job, 1 million positions", 0.2, per_job, 1e6)
    project("Study, 5 s a job, 1 million positions", 5, per_job, 1e6)
    project("Study, 5 s a job, 5 million positions", 5, per_job, 5e6)
}

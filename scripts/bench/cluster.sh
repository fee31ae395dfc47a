#!/bin/bash
# What a round on Slurm costs beyond play, and the efficiency that this projects for larger clusters.
# The folds are timed on made-up rounds of very cheap jobs, since a fold's cost does not depend on how long
# a job took. Slurm is timed on a private cluster with its default scheduling. GAMES sizes the
# self-play, and BOOK_GAMES the study's book.
set -euo pipefail
export LC_ALL=C

tengen=$(realpath "${BUILD:-build}/tengen")
driver=$(realpath "${BUILD:-build}/bench/book_driver")
games=${GAMES:-6000}
shards=200
rounds=8

if ! scripts/setup.sh --check cluster 2>/dev/null; then
    echo "Skipped: this needs Slurm, which 'make test-cluster' installs."
    exit 0
fi
# shellcheck source=scripts/private-cluster.sh
. scripts/private-cluster.sh
# shellcheck disable=SC2119 # no settings beyond the defaults
cluster_start
cd "$cluster_dir"

# Usage: seconds FORMAT COMMAND..., where FORMAT is as for bash's `time`. Prints the sum of its figures.
seconds() {
    local TIMEFORMAT=$1
    { time "${@:2}" >/dev/null 2>&1; } 2>&1 | awk '{ print $1 + $2 }'
}

cpu_seconds() {
    seconds '%U %S' "$@"
}

status_of() {
    "$tengen" status "$1" --json | sed -n "s/.*\"$2\": \([0-9]*\).*/\1/p"
}

play_on_slurm() {
    "$tengen" "$@" --out slurm --slurm --tasks 4 && "$tengen" status slurm --wait
}

play_shards() {
    for ((shard = 0; shard < shards; shard++)); do
        "$tengen" play "$1" --shard "$shard/$shards" 2>/dev/null
    done
}

slurm=$(seconds %R play_on_slurm run --openings D4 --nodes 10 --rounds $rounds)

many=("$tengen" selfplay --openings D4 --games "$shards" --nodes 10 --out many --step)
"${many[@]}" 2>/dev/null
start=$(cpu_seconds play_shards many)
files=$(cpu_seconds "${many[@]}")

selfplay=("$tengen" selfplay --openings D4 --games "$games" --nodes 50 --out selfplay --step)
"${selfplay[@]}" 2>/dev/null
"$tengen" play selfplay 2>/dev/null
selfplay_fold=$(cpu_seconds "${selfplay[@]}")

# A large round on a large book. The step folds it and plans the next, and is charged to the smaller of the two.
# The searches are tiny, so that a round of many jobs is soon reached and soon played.
"$driver" narrow-games "${BOOK_GAMES:-1050000}" 1 >games.txt
"$tengen" book build games.txt --out large.book 2>/dev/null
positions=$("$tengen" book info large.book | sed -n 's/^Positions *//p')
study=("$tengen" book grow large.book all --rule rif --out grown.book --work study --nodes 10 --search-nodes 10
    --expand-nodes 10 --budget 1d --step)
for nodes in 1M 1M 3M 10M 20M 20M; do
    "${study[@]}" --round-nodes $nodes 2>/dev/null
    "$tengen" play study 2>/dev/null
done
folded=$(status_of study round_jobs)
study_fold=$(cpu_seconds "${study[@]}" --round-nodes 20M)
planned=$(status_of study round_jobs)
study_jobs=$((folded < planned ? folded : planned))

awk -v slurm="$slurm" -v rounds=$rounds -v start="$start" -v files="$files" -v shards=$shards \
    -v selfplay_fold="$selfplay_fold" -v games="$games" -v study_fold="$study_fold" -v study_jobs="$study_jobs" \
    -v positions="$positions" -f "$OLDPWD/scripts/bench/lib/cluster.awk"

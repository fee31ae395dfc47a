#!/bin/bash
# What a study costs beyond its games and searches.
# Usage: study.sh [PART...], from: rounds (a fold on a small and a large book), growth (the shipped book on one
# thread and two), width (how good the values of wide rounds are; half a CPU hour). Without names, the first two.
# DEEP names a finished study to use as width's reference, in place of a new one.
set -euo pipefail
export LC_ALL=C

tengen=${BUILD:-build}/tengen
driver=${BUILD:-build}/bench/book_driver
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

number_in() {
    sed -n "s/.*\"$1\": \([0-9]*\).*/\1/p"
}

# The books have the same moves up to the fifth, since planning grows with those. Each row is one process that
# folds a round, plans another and stores both, with the file in the page cache. The first rounds are left out:
# they load the book, and do not overlap.
part_rounds() {
    printf 'positions\tjobs\twall_s\tcpu_s\tpeak_mib\n'
    for games in ${GAMES:-9500 1050000}; do
        "$driver" narrow-games "$games" 1 >"$work/games.txt"
        "$tengen" book build "$work/games.txt" --out "$work/a.book" --quiet
        local positions step=("$tengen" book grow "$work/a.book" all --rule rif --out "$work/b.book" --work "$work/w"
            --nodes 50 --game-share 50 --round-nodes 1M --budget 1d --step --quiet)
        positions=$("$tengen" book info "$work/a.book" --json | number_in positions | head -n 1)
        "${step[@]}"
        for round in {0..11}; do
            jobs=$("$tengen" status "$work/w" --json | number_in round_jobs)
            "$tengen" play "$work/w" --quiet
            cost=$("$driver" time "${step[@]}")
            ((round < 7)) || printf '%s\t%s\t%s\n' "$positions" "$jobs" "$cost"
        done
        rm -r "${work:?}"/*
    done
}

part_growth() {
    printf 'threads\twall_s\tcpu_s\tpeak_mib\tsearch_cpu_s\n'
    for threads in 1 2; do
        cost=$("$driver" time "$tengen" book grow default all --rule rif --out "$work/a.book" --work "$work/w" \
            --nodes 1000 --rounds "${ROUNDS:-12}" --threads "$threads" --quiet)
        printf '%s\t%s\t%s\n' "$threads" "$cost" "$("$driver" work "$work/w")"
        rm -r "${work:?}"/*
    done
}

study() {
    "$tengen" run --out "$work/$1" --quiet "${@:2}" >/dev/null 2>&1
}

# A narrow round adds a thirty-second at most, so this ends within about a round of the nodes asked for.
study_to_nodes() {
    local name=$1 nodes=$2 rounds=32 spent
    while study "$name" --rounds $rounds "${@:3}" && spent=$("$driver" nodes "$work/$name") && ((spent < nodes)); do
        rounds=$((rounds + 1 + 24 * (nodes - spent) / nodes))
    done
}

distance_from_deep() {
    scripts/bench/agreement.sh "${DEEP:-$work/deep}" "$work/$1" | sed -n 's/.*mean difference //p'
}

part_width() {
    [[ -v DEEP ]] || study_to_nodes deep 400000000 --nodes 500 --seed 1000
    printf 'seed\tthird_round_jobs\twide_nodes\tnarrow_nodes\twide_distance\tnarrow_distance\n'
    for ((seed = 1; seed <= ${SEEDS:-4}; seed++)); do
        local wide=(--nodes 50 --seed "$seed" --round-nodes 2500k) nodes
        study wide "${wide[@]}" --rounds 2
        study wide "${wide[@]}" --rounds 3 --step
        jobs=$("$tengen" status "$work/wide" --json | number_in round_jobs)
        study wide "${wide[@]}" --rounds 20
        nodes=$("$driver" nodes "$work/wide")
        study_to_nodes narrow "$nodes" --nodes 50 --seed "$seed"
        printf '%s\t%s\t%s\t%s\t%s\t%s\n' "$seed" "$jobs" "$nodes" "$("$driver" nodes "$work/narrow")" \
            "$(distance_from_deep wide)" "$(distance_from_deep narrow)"
        rm -r "${work:?}"/{wide,narrow}
    done
}

(($#)) || set -- rounds growth
for part; do
    "part_$part"
done

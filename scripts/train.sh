#!/bin/bash
# Trains a medium network from nothing, by the recipe of the shipped weights. The same command resumes.
# Usage: train.sh DIR, which leaves DIR/best.weights.
#   GAME=freestyle     trains for that game
#   FROM=WEIGHTS       goes on from a file or 'default'
#   BATCHES='30 60'    sets the generations, and how many batches of games each plays
#   OPENINGS=N         sets the starts in a batch; each is played twice
#   SPSA_PAIRS=N       sets the length of the final tuning; 0 keeps the search parameters
set -euo pipefail

out=${1:?usage: train.sh DIR}
tengen=${BUILD:-build}/tengen
game=(--game "${GAME:-renju}")
openings=${OPENINGS:-1000}
match_openings=$(dirname "$0")/../data/openings/balanced.txt
read -ra generations <<<"${BATCHES:-20 40 80 160}"
mkdir -p "$out/starts" "$out/games"

# A small network learns sooner from the few and poor games of the beginning.
weights=${FROM:-$out/small/best.weights}
[[ -v FROM ]] || "$tengen" tune loop "${game[@]}" --out "$out/small" --from zero --size small --generations 5 \
    --nodes 1000 --first-games $((openings * 3 / 2)) --epochs 4 --gate-pairs $((openings / 5)) --exclude "$match_openings"

# The wide margin keeps lopsided starts, and the variety gives many fourth and fifth moves.
play_batch() {
    local common=("${game[@]}" --weights "$weights" --seed "$1")
    [ -e "$out/starts/$1.txt" ] || "$tengen" openings "${common[@]}" --count "$openings" --margin 550 --nodes 300 \
        --confirm 0 --exclude "$match_openings" --out "$out/starts/$1.txt"
    "$tengen" selfplay "${common[@]}" --openings "$out/starts/$1.txt" --games 2 --nodes 500 --early-nodes 2 \
        --variety 40 --alternatives 150 --out "$out/games/$1" >/dev/null
}

batch=0
for generation in "${!generations[@]}"; do
    last=$((batch + generations[generation]))
    fitted=$out/generation-$((generation + 1)).weights
    if [ ! -e "$fitted" ]; then
        while ((batch++ < last)); do
            play_batch $batch
        done
        "$tengen" tune fit "$out"/games/* "${game[@]}" --from "$weights" --size medium --epochs 3 --batch 4096 \
            --learning-rate 0.02 --policy-weight 0.08 --out "$fitted"
    fi
    batch=$last
    weights=$fitted
done

pairs=${SPSA_PAIRS:-$((openings * 8))}
if ((pairs > 0)); then
    "$tengen" tune spsa "${game[@]}" --out "$out/spsa" --player "weights=$weights,nodes=4000" --pairs "$pairs" --rate 0.035
    weights=$out/spsa/tuned.weights
fi
"$tengen" tune show "${game[@]}" "$weights" --out "$out/best.weights"

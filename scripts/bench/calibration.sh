#!/usr/bin/env bash
# Fits the model of a search's errors to the searches in results/calibration/fit.tsv, and checks the model that is
# built in against fresh positions. The same command resumes the searches, which take about 15 seconds a position.
#
# usage: calibration.sh [--out DIR] [--fourth-moves 10] [--seed 2]
#   Each fourth move gives four positions. DIR gets their searches, ladder.tsv, and the plot, calibration.svg.
set -euo pipefail
here=$(dirname "$0")
results=$here/../../results
calibrate=${BUILD:-build}/bench/calibrate
out=out/calibration fourth_moves=10 seed=2
while [ $# -gt 0 ]; do
    case $1 in
    --out) out=$2 ;;
    --fourth-moves) fourth_moves=$2 ;;
    --seed) seed=$2 ;;
    *) echo "calibration.sh: unknown option $1" >&2 && exit 2 ;;
    esac
    shift 2
done
mkdir -p "$out"

"$calibrate" fit "$results/calibration/fit.tsv"
"$here/lib/sample_positions.sh" "$results/reference/fifths.csv" "$fourth_moves" "$seed" |
    grep -vxFf <(cut -f 1 "$results/calibration/fit.tsv") >"$out/positions.txt"
"$here/lib/search_ladder.sh" "$out/positions.txt" "$out/ladder.tsv"
"$calibrate" check "$out/ladder.tsv" | tee "$out/check.tsv"
gnuplot -c "$here/lib/calibration.gp" "$out/check.tsv" >"$out/calibration.svg"

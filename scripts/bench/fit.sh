#!/bin/sh
# Times `tengen tune fit` in positions a second on all cores, and measures its memory on ten million positions.
# GAMES is the number of quick games from each opening; they are given many times over to reach that size.
set -eu

tengen=${BUILD:-build}/tengen
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$tengen" selfplay --out "$work/games" --openings all --games "${GAMES:-200}" --nodes 100 --quiet >/dev/null 2>&1

# measure NAME COPIES OPTION...: one epoch; the time includes reading the games and validating.
measure() {
    name=$1 copies=$2
    shift 2
    for _ in $(seq "$copies"); do set -- "$@" "$work/games"; done
    env time -f 'took %e %M' "$tengen" tune fit "$@" --epochs 1 --out "$work/weights" >/dev/null 2>"$work/log"
    positions=$(sed -n 's/.*fitted to \([0-9,]*\) positions.*/\1/p' "$work/log" | tr -d ,)
    LC_ALL=C awk -v name="$name" -v positions="$positions" '$1 == "took" {
        printf "%s\t%d\t%.1f\t%.0f\t%.0f\n", name, positions, $2, positions / $2, $3 / 1024 }' "$work/log"
}

printf 'model\tpositions\tseconds\tpositions_per_second\tpeak_mib\n'
measure 'linear value' 1 --linear --policy-weight 0 >"$work/once"
copies=$((10000000 / $(cut -f2 "$work/once") + 1))
measure 'linear value' "$copies" --linear --policy-weight 0
for size in small medium large; do
    measure "$size network" $((copies / 10 + 1)) --size $size --batch 4096
done
measure 'small network, default batch' $((copies / 10 + 1)) --size small

#!/bin/sh
# Times `tengen solve` on sets of puzzles, in CPU time on one core.
# PUZZLES names the folder of the published sets, which are not part of Tengen. NODES limits each position.
set -eu

tengen=${BUILD:-build}/tengen
puzzles=${PUZZLES:-../shared/cases}
nodes=${NODES:-20M}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# measure METHOD FILE
measure() {
    if [ ! -f "$2" ]; then
        echo "skipped: there is no $2" >&2
        return
    fi
    cut -f1 "$2" | "$tengen" solve "--$1" --nodes "$nodes" --json --file - >"$work/answers"
    sed -n 's/.*"verdict": "\([a-z]*\)".*"nodes": \([0-9]*\), "seconds": \([0-9.e-]*\).*/\3 \1 \2/p' \
        "$work/answers" | LC_ALL=C sort -g | LC_ALL=C awk -v name="${2##*/}" -v method="$1" '
        { seconds[NR] = $1; count[$2]++; total += $1; nodes += $3 }
        $2 == "win" { slowest = $1; in_time += $1 <= 10 }
        END {
            printf "%s\t%s\t%d\t%d\t%d\t%d\t%d\t%.3f\t%.1f\t%.0f\n", name, method, NR, count["win"], in_time,
                count["none"], count["unknown"], 1000 * seconds[int((NR + 1) / 2)], 1000 * slowest, nodes / total
        }'
}

printf 'set\tmethod\tpositions\twin\twin_in_10s\tnone\tunknown\tmedian_ms\tslowest_win_ms\tnodes_per_second\n'
measure vcf tests/cases/vcf-generated.tsv
measure vcf "$puzzles/vcf-published.txt"
measure vct "$puzzles/wins-published.txt"

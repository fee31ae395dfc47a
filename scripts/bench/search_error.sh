#!/usr/bin/env bash
# Measures how far a search's value lies from that of a much deeper one, for the constants of
# book/study/estimate.c. The positions are fifth moves that a study would offer, and some that favour White.
#
# usage: search_error.sh [--study DIR] [--positions 40] [--nodes "10000 40000 160000"] [--deep 1280000]
set -euo pipefail
export LC_ALL=C
tengen=${BUILD:-build}/tengen
study='' positions=40 node_counts="10000 40000 160000" deep=1280000
while [ $# -gt 0 ]; do
    case $1 in
    --study) study=$2 ;;
    --positions) positions=$2 ;;
    --nodes) node_counts=$2 ;;
    --deep) deep=$2 ;;
    *) echo "search_error.sh: unknown option $1" >&2 && exit 2 ;;
    esac
    shift 2
done
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
if [ -z "$study" ]; then
    study=$work/study
    "$tengen" run --out "$study" --rounds 6 >/dev/null
fi

value() {
    "$tengen" analyse "$1" --lines 1 --nodes "$2" --json --quiet | grep -o '"value": [0-9.e-]*' | cut -d ' ' -f 2
}

# spread COUNT CONDITION: that many of the fifth moves that meet it, at even steps
spread() {
    awk -F , -v wanted="$1" "NR > 1 && $2"' { moves[++count] = $2 }
        END { for (i = 0; i < wanted && i < count; i++) print moves[1 + (count > wanted ? int(i * count / wanted) : i)] }' \
        "$study/fifths.csv"
}

# shellcheck disable=SC2016 # awk's columns: `offered` and `value`
{
    spread "$positions" '$11'
    spread $((positions * 3 / 10)) '$5 > 0.1 && $5 < 0.4'
} >"$work/positions"
while read -r moves; do
    truth=$(value "$moves" "$deep")
    for nodes in $node_counts; do
        seen=$(value "$moves" "$nodes")
        echo "$nodes $seen $truth"
    done
done <"$work/positions" >"$work/values"

echo "Against a search of $deep nodes: the error as scored, the stretch of log-odds that fits best, and the error then."
echo "A search that counts as w games has error sqrt(p(1-p)/(w+1))."
awk 'function stretched(p, k) { return p <= 0 || p >= 1 ? p : 1 / (1 + ((1 - p) / p) ^ k) }
    function squares(n, k,    i, sum) {
        for (i = 1; i <= count[n]; i++) sum += (stretched(seen[n, i], k) - truth[n, i]) ^ 2
        return sum
    }
    !count[$1]++ { order[++kinds] = $1 }
    { seen[$1, count[$1]] = $2; truth[$1, count[$1]] = $3 }
    END {
        printf "%10s %10s %10s %10s %10s %16s\n", "nodes", "positions", "error", "stretch", "error", "counts as games"
        for (kind = 1; kind <= kinds; kind++) {
            n = order[kind]
            best = 1
            for (k = 0.5; k < 4; k += 0.01) if (squares(n, k) < squares(n, best)) best = k
            variance = 0
            for (i = 1; i <= count[n]; i++) variance += stretched(seen[n, i], best) * (1 - stretched(seen[n, i], best))
            printf "%10d %10d %10.3f %10.2f %10.3f %16.1f\n", n, count[n], sqrt(squares(n, 1) / count[n]), best,
                sqrt(squares(n, best) / count[n]), squares(n, best) ? variance / squares(n, best) - 1 : 0
        }
    }' "$work/values"

#!/usr/bin/env bash
# Measures how far a search's value lies from that of a much deeper one, beside the error that the study
# allows it. The positions are the fifth-move candidates of a study.
#
# usage: search_error.sh [--study DIR] [--positions 40] [--nodes "10000 160000"] [--deep 2560000]
set -euo pipefail
tengen=${BUILD:-build}/tengen
study='' positions=40 node_counts="10000 160000" deep=2560000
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
    "$tengen" analyse "$1" --lines 1 --nodes "$2" --json --quiet | awk -F '[:,]' '/"value"/ && !seen++ { print $2 + 0 }'
}

awk -F , -v wanted="$positions" 'NR > 1 { moves[++count] = $2 }
    END { for (i = 0; i < wanted && i < count; i++) print moves[1 + (count > wanted ? int(i * count / wanted) : i)] }' \
    "$study/fifths.csv" >"$work/positions"
while read -r moves; do
    truth=$(value "$moves" "$deep")
    for nodes in $node_counts; do
        echo "$nodes $(value "$moves" "$nodes") $truth"
    done
done <"$work/positions" >"$work/values"

echo "Against a search of $deep nodes. A search that counts as w games has error sqrt(p(1-p)/(w+1))."
awk '!count[$1]++ { order[++kinds] = $1 }
    { miss = $2 - $3; bias[$1] += miss; square[$1] += miss * miss; variance[$1] += $2 * (1 - $2) }
    END {
        printf "%10s %10s %10s %10s %16s\n", "nodes", "positions", "bias", "error", "counts as games"
        for (i = 1; i <= kinds; i++) {
            n = order[i]
            printf "%10d %10d %10.3f %10.3f %16.1f\n", n, count[n], bias[n] / count[n],
                sqrt(square[n] / count[n]), square[n] ? variance[n] / square[n] - 1 : 0
        }
    }' "$work/values"

#!/usr/bin/env bash
# Measures how far searches and games lie from a much deeper search, which shows how little games should count.
# The positions are fifth moves that a study would offer, and some that favour White.
#
# usage: search_error.sh [--study DIR] [--positions 40] [--nodes "10000 40000 160000 640000"] [--deep 5120000]
#                        [--games 60] [--game-nodes 1000]
set -euo pipefail
export LC_ALL=C
tengen=${BUILD:-build}/tengen
study='' positions=40 node_counts="10000 40000 160000 640000" deep=5120000 games=60 game_nodes=1000
while [ $# -gt 0 ]; do
    case $1 in
    --study) study=$2 ;;
    --positions) positions=$2 ;;
    --nodes) node_counts=$2 ;;
    --deep) deep=$2 ;;
    --games) games=$2 ;;
    --game-nodes) game_nodes=$2 ;;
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

mean_of_games() {
    rm -rf "$work/games"
    "$tengen" selfplay --out "$work/games" --openings "$1" --games "$games" --nodes "$game_nodes" --quiet \
        ${THREADS:+--threads "$THREADS"} >/dev/null 2>&1
    "$tengen" games "$work/games" | awk '{ sum += $2 == "1-0" ? 1 : $2 == "0-1" ? 0 : 0.5 } END { print sum / NR }'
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
    played=$(mean_of_games "$moves")
    for nodes in $node_counts; do
        seen=$(value "$moves" "$nodes")
        echo "$nodes $seen $played $truth"
    done
done <"$work/positions" >"$work/values"

echo "Root-mean-square differences from a search of $deep nodes."
awk -f "$(dirname "$0")/lib/search_error.awk" "$work/values"

#!/usr/bin/env bash
# Measures what a book is worth from the 26 openings, with no opening rule: Tengen with it against Tengen
# without, and each against a peer. Both are pbrain-tengen, and node limits vary by half to make games differ.
#
# usage: book_value.sh [--book data/tengen.book] [--nodes 10000] [--pairs 520] [--seed 1]
#                      [--peer PROGRAM] [--peer-nodes 10000] [--peer-pairs 260]
set -euo pipefail
pairs=520 peer_pairs=260 nodes=10000 seed=1 book=data/tengen.book
# shellcheck source=scripts/bench/lib/matches.sh
source "$(dirname "$0")/lib/matches.sh"

while [ $# -gt 0 ]; do
    case $1 in
    --book) book=$2 ;;
    --nodes) nodes=$2 ;;
    --seed) seed=$2 ;;
    --peer-pairs) peer_pairs=$2 ;;
    *) shared_option "$1" "${2:-}" ;;
    esac
    shift 2
done
without="engine=${BUILD:-build}/pbrain-tengen,nodes=$nodes"
with="$without,option.book=$(realpath -e "$book")"
"$tengen" selfplay --quiet --out "$work/starts" --openings all --games 1 --nodes 1 >/dev/null
"$tengen" games "$work/starts" | sed -E 's/^(([a-o][0-9]+){3}).*/\1/' >"$work/openings"

# report NAME FIRST SECOND PAIRS
report() {
    local result
    rm -rf "$work/match"
    result=$("$tengen" match --quiet --json --out "$work/match" --openings "$work/openings" --jitter 50 \
        --first "$2" --second "$3" --pairs "$4" --seed "$seed" ${THREADS:+--threads "$THREADS"})
    printf '%-22s %8d' "$1" "$("$tengen" games "$work/match" | cut -f 1 | sort -u | wc -l)"
    echo "$nodes $(result_columns "$result" | xargs)" | print_row
}

printf '%-22s %8s' match distinct
print_heading
report 'book : no book' "$with" "$without" "$pairs"
if [ -n "$peer" ]; then
    report 'book : peer' "$with" "$(peer_spec)" "$peer_pairs"
    report 'no book : peer' "$without" "$(peer_spec)" "$peer_pairs"
fi

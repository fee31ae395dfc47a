#!/usr/bin/env bash
# Plays Tengen against another engine at a given ratio of its measured CPU time a move.
#
# usage: strength.sh --peer PROGRAM [--peer-nodes 10000] [--ratios "1 0.5"] [--openings FILE]
#                    [--nodes N] [--pairs 100] [--player weights=FILE] [--game renju]
#
# Short matches first find the nodes for each ratio, unless --nodes gives them.
# The last column is the ratio in the real match.
set -euo pipefail
pairs=100
ratios=1
fixed_nodes=
# shellcheck source=scripts/bench/lib/matches.sh
source "$(dirname "$0")/lib/matches.sh"

while [ $# -gt 0 ]; do
    case $1 in
    --ratios) ratios=$2 ;;
    --nodes) fixed_nodes=$2 ;;
    *) shared_option "$1" "${2:-}" ;;
    esac
    shift 2
done
if [ -z "$peer" ]; then
    echo "Strength against a peer: skipped, since it needs --peer PROGRAM or PEER=PROGRAM."
    exit 0
fi
prepare_openings
opponent=$(peer_spec)

# Time is not quite proportional to nodes, so a rough match is followed by a finer one.
calibrate() {
    local ratio=$1 nodes result trial_pairs
    nodes=$(calculate %d "$ratio * $peer_nodes")
    for trial_pairs in $((2 + pairs / 50)) $((4 + pairs / 12)); do
        result=$(play "$nodes" "$opponent" "$trial_pairs") || return
        nodes=$(calculate %d "1 + $nodes * $ratio * $(field "$result" cpu_ms_per_move 2) / \
            $(field "$result" cpu_ms_per_move 1)")
    done
    echo "$nodes"
}

echo "Tengen against $(basename "$peer") at $peer_nodes nodes a move, $game; 95% intervals over pairs"
print_heading
for ratio in $ratios; do
    nodes=${fixed_nodes:-$(calibrate "$ratio")}
    result=$(play "$nodes" "$opponent" "$pairs")
    echo "$nodes $(result_columns "$result" | xargs)" | print_row
    if [ "$(field "$result" faults 2)" != 0 ]; then
        echo "The peer failed in $(field "$result" faults 2) games, whose pairs are left out."
    fi
done

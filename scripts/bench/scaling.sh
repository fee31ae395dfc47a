#!/usr/bin/env bash
# Measures Elo against nodes a move, and plots it.
#
# usage: scaling.sh [--nodes "2500 5000 20000"] [--plot FILE.svg] [--peer PROGRAM] [--peer-nodes 10000]
#                   [--openings FILE] [--pairs 100] [--player weights=FILE] [--game renju]
#
# Every match has the same opponent, at --peer-nodes: the peer, or without one Tengen itself.
set -euo pipefail
pairs=100
node_counts="2500 5000 20000"
plot=${BUILD:-build}/scaling.svg
# shellcheck source=scripts/bench/lib/matches.sh
source "$(dirname "$0")/lib/matches.sh"

while [ $# -gt 0 ]; do
    case $1 in
    --nodes) node_counts=$2 ;;
    --plot) plot=$2 ;;
    *) shared_option "$1" "${2:-}" ;;
    esac
    shift 2
done
prepare_openings
if [ -n "$peer" ]; then opponent=$(peer_spec); else opponent=$player,nodes=$peer_nodes; fi
name="$(basename "${peer:-Tengen}") at $peer_nodes nodes"

echo "Tengen against $name a move, $game; 95% intervals over pairs"
print_heading
for nodes in $node_counts; do
    result=$(play "$nodes" "$opponent" "$pairs")
    echo "$nodes $(result_columns "$result" | xargs)" | tee -a "$work/results" | print_row
done

# gnuplot hands arguments over as strings, so no name is ever read as a command.
gnuplot -c "$(dirname "$0")/lib/scaling.gp" "$work/results" "$name" >"$work/plot.svg"
mv "$work/plot.svg" "$plot"
echo "Plot: $plot"

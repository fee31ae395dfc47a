#!/usr/bin/env bash
# Plays two threads against one thread with 1.6 times the time, a game at a time. It needs two idle cores.
#
# usage: threads.sh [--openings FILE] [--pairs 50]
set -euo pipefail
pairs=50
# shellcheck source=scripts/bench/lib/matches.sh
source "$(dirname "$0")/lib/matches.sh"
while [ $# -gt 0 ]; do
    shared_option "$1" "${2:-}"
    shift 2
done
prepare_openings

# The engine leaves about 50 ms of each limit unused, so these give it 100 and 160.
engine=engine=$(realpath "${BUILD:-build}/pbrain-tengen")
result=$("$tengen" match --quiet --json --game "$game" --openings "$openings" --pairs "$pairs" --threads 1 \
    --first "$engine,time=152,option.thread_num=2" --second "$engine,time=212")
echo "Two threads against one with 1.6 times the time; the milliseconds are of CPU"
print_heading
echo "0 $(result_columns "$result" | xargs)" | print_row

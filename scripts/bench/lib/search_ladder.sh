#!/usr/bin/env bash
# Searches each position with ever more nodes, to show how far a search errs. The same command resumes.
# usage: search_ladder.sh POSITIONS OUT [NODES...]
#   POSITIONS has one move list a line. OUT gets lines of: moves, nodes, Black's score.
#   THREADS=N searches so many positions at a time.
set -euo pipefail
export tengen=${BUILD:-build}/tengen out=${2:?usage: search_ladder.sh POSITIONS OUT [NODES...]}
positions=$1
shift 2
export ladder=${*:-3300 18000 100000 550000 3000000 16500000}

score_of() {
    local answer
    answer=$("$tengen" analyse "$1" --lines 1 --nodes "$2" --json --quiet) || return
    [[ $answer =~ \"mover_score\":\ (-?[0-9]+) ]] || return
    if [[ $answer == *'"to_move": "white"'* ]]; then echo $((-BASH_REMATCH[1])); else echo "${BASH_REMATCH[1]}"; fi
}

# A position leaves the ladder two steps after it looks decided: beyond 0.99 for either side.
climb() {
    local score steps_left=99
    for nodes in $ladder; do
        ((steps_left-- > 0)) || break
        score=$(grep -m 1 "^$1"$'\t'"$nodes"$'\t' "$out" | cut -f 3)
        if [ -z "$score" ]; then
            score=$(score_of "$1" "$nodes") || return 255
            printf '%s\t%d\t%d\n' "$1" "$nodes" "$score" >>"$out"
        fi
        ((${score#-} < 1176 || steps_left <= 2)) || steps_left=2
    done
}
export -f score_of climb

touch "$out"
# shellcheck disable=SC2016 # the inner shell expands it
xargs -a "$positions" -n 1 -P "${THREADS:-$(nproc)}" bash -c 'climb "$1"' climb

#!/usr/bin/env bash
# Prints positions such as a book has: three fifth moves after each of some fourth moves, and one position of six to
# eight stones that follows from the last of them.
# usage: sample_positions.sh FIFTHS.CSV FOURTH_MOVES SEED
set -euo pipefail
export LC_ALL=C
tengen=${BUILD:-build}/tengen
table=${1:?usage: sample_positions.sh FIFTHS.CSV FOURTH_MOVES SEED}

awk -F , -v seed="$3" 'BEGIN { srand(seed) }
    NR > 1 {
        fourth = $2
        sub(/[a-o][0-9]+$/, "", fourth)
        if (!(fourth in place)) place[fourth] = rand()
        printf "%.9f %.9f %s %s\n", place[fourth], rand(), fourth, $2
    }' "$table" | sort |
    awk -v wanted="$2" '{ fifths[$3] = fifths[$3] " " $4 } ++count[$3] == 3 && taken++ < wanted { print taken, fifths[$3] }' |
    while read -r number first second third; do
        printf '%s\n' "$first" "$second" "$third"
        answer=$("$tengen" analyse "$third" --lines 1 --nodes 3300 --json --quiet)
        pattern="\"line\": \"(([a-o][0-9]+){$((1 + number % 3))})[a-o]"
        [[ ! $answer =~ $pattern ]] || echo "$third${BASH_REMATCH[1]}"
    done

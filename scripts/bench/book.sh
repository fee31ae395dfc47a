#!/bin/sh
# Builds books from random games of 35 moves, and times building, querying, merging and exporting them.
# GAMES lists the sizes. A query is a whole new process, on a file in the page cache: the median of 11.
set -eu

tengen=${BUILD:-build}/tengen
driver=${BUILD:-build}/bench/book_driver
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# row STEP MEASUREMENT
row() {
    printf '%s\t%s\t%s\t%s\t%s\n' "$games" "$positions" "$bytes_each" "$1" "$2"
}

query() {
    for _ in 1 2 3 4 5 6 7 8 9 10 11; do
        "$driver" time "$tengen" book query "$work/a.book" "$1" --json
    done >"$work/times"
    LC_ALL=C sort -n "$work/times" | sed -n 6p
}

printf 'games\tpositions\tbytes_a_position\tstep\twall_s\tcpu_s\tpeak_mib\n'
for games in ${GAMES:-150000 1500000 4800000}; do
    "$driver" games "$games" 1 >"$work/games.txt"
    built=$("$driver" time "$tengen" book build "$work/games.txt" --out "$work/a.book" --quiet)
    positions=$("$tengen" book info "$work/a.book" --json | sed 's/.*"positions": \([0-9]*\).*/\1/')
    bytes_each=$(wc -c <"$work/a.book" | LC_ALL=C awk -v count="$positions" '{ printf "%.2f", $1 / count }')
    row build "$built"
    row 'query, 222 moves' "$(query D3)"
    row 'query, 4 stones' "$(query "$(sed -n '1s/^\(\([a-o][0-9]*\)\{4\}\).*/\1/p' "$work/games.txt")")"
    row export "$("$driver" time "$tengen" book export "$work/a.book" --out "$work/a.lib" --quiet)"
    head -n $((games / 2)) "$work/games.txt" >"$work/a.txt"
    tail -n $((games / 2)) "$work/games.txt" >"$work/b.txt"
    for half in a b; do
        "$tengen" book build "$work/$half.txt" --out "$work/$half.book" --quiet
    done
    row 'merge two halves' "$("$driver" time "$tengen" book merge "$work/a.book" "$work/b.book" --out "$work/c.book" --quiet)"
    rm "$work"/*
done

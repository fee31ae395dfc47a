#!/bin/sh
# Proves a fixed set of five-move positions on one thread, and gives each one's size and CPU time.
set -eu

tengen=${BUILD:-build}/tengen
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

printf 'position\tverdict\tpositions\tseconds_to_find\tseconds_to_check\n'
for moves in h8h9i9k11i8 h8h9i9h7i7 h8h9i9h10g7 h8h9i9g8j10 h8i9i7j8g7 h8i9i7g7j8 h8i9f6g8h9; do
    "$tengen" prove $moves --out "$work/$moves" --threads 1 --width 4 --budget "${BUDGET:-2m}" --json --quiet 2>/dev/null |
        LC_ALL=C awk -v moves=$moves -F '[{,] ?"|": "?|"|}' '{
            for (i = 2; i < NF; i++) if (!($i in value)) value[$i] = $(i + 1)
            printf "%s\t%s\t%d\t%.1f\t%.1f\n", moves, value["verdict"], value["positions"], value["cpu_seconds"], value["check_cpu_seconds"] }'
done

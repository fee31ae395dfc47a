#!/bin/sh
# Plays pbrain-tengen against itself under c-gomoku-cli, which MANAGER names, and counts how the games end.
# Fails on any loss by time, crash, or an illegal or forbidden move. GAMES is their number, and LIMITS are
# the manager's settings for both sides.
set -eu

if [ -z "${MANAGER:-}" ]; then
    echo 'skipped: MANAGER names no c-gomoku-cli' >&2
    exit 0
fi
build=${BUILD:-build}
games=${GAMES:-200}
limits=${LIMITS:-tc=2/0.02}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$build/tengen" openings --count "$games" --nodes 1000 --format offsets --out "$work/openings" --quiet
# shellcheck disable=SC2086 # the limits are several words
"$MANAGER" -rule 4 -boardsize 15 -games "$games" -drawafter 200 -openings "file=$work/openings" type=offset \
    -each $limits -engine name=a "cmd=$build/pbrain-tengen" -engine name=b "cmd=$build/pbrain-tengen" \
    >"$work/log" </dev/null

sed -n 's/.*Finished game .*{\(.*\)}.*/\1/p' "$work/log" >"$work/endings"
sort "$work/endings" | uniq -c
sound=$(grep -c -e 'five connection' -e '^Draw' "$work/endings") || true
echo "with $limits, $sound of $games games ended in a five or a draw"
[ "$sound" -eq "$games" ]

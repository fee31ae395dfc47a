#!/bin/sh
# Usage: scripts/check-study-proofs.sh DIR
# A book keeps a proof's verdict, not its moves. This solves again each five-move position that DIR/fifths.csv
# marks as proved, and gives the proof to the checker. Prints those positions, and fails if one does not pass.
set -eu

tengen=${BUILD:-build}/tengen
table=${1:?usage: check-study-proofs.sh DIR}/fifths.csv
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
touch "$work/black" "$work/white"

# Each position once, however it is reached or turned.
WORK=$work awk -F , '
    function picture(moves, symmetry,    board, ply, x, y, swapped, text, point) {
        for (ply = 0; match(moves, /[a-o][0-9]+/); ply++) {
            x = index("abcdefghijklmno", substr(moves, RSTART, 1))
            y = substr(moves, RSTART + 1, RLENGTH - 1)
            moves = substr(moves, RSTART + RLENGTH)
            if (symmetry % 2) x = 16 - x
            if (int(symmetry / 2) % 2) y = 16 - y
            if (symmetry >= 4) { swapped = x; x = y; y = swapped }
            board[16 * y + x] = ply % 2 ? "o" : "x"
        }
        for (point = 0; point < 256; point++)
            if (point in board) text = text point board[point]
        return text
    }
    { sub(/\r$/, "") }
    NR > 1 && $13 != "" && !(picture($2, 0) in seen) {
        for (symmetry = 0; symmetry < 8; symmetry++) seen[picture($2, symmetry)]
        print $2 >(ENVIRON["WORK"] "/" $13)
    }' "$table"

status=0
for winner in black white; do
    [ -s "$work/$winner" ] || continue
    # White is to move, so a win for Black is a loss for the mover.
    if [ $winner = black ]; then set -- --loss; else set --; fi
    "$tengen" solve --vct --check --quiet --file "$work/$winner" "$@" >"$work/answers"
    cut -f 1 "$work/answers" | paste "$work/$winner" - | awk -v winner=$winner '
        $2 == "win" { print $1 "," winner; next }
        { print $1 ": the solver answers " $2 >"/dev/stderr"; failed = 1 }
        END { exit failed }' || status=1
done
exit $status

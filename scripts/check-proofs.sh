#!/bin/sh
# Usage: scripts/check-proofs.sh [PROOFS [SEED]]
# Plays games, solves positions near their ends, and checks each proof with the slow referee.
# Fails if a proof is wrong, or if the games gave fewer than PROOFS (default 2000).
set -eu

tengen=${BUILD:-build}/tengen
wanted=${1:-2000}
seed=${2:-1}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Games end at their first proof, and the positions just before it hold the longest ones.
"$tengen" selfplay --out "$work/games" --games $((wanted / 80 + 1)) --nodes 1000 --seed "$seed" --quiet >/dev/null
"$tengen" games "$work/games" | awk -F '\t' -v work="$work" -v room=$((4 * wanted)) '
    $2 == "1-0" || $2 == "0-1" {
        plies = gsub(/[a-o][0-9]+|pass/, "& ", $1)
        split($1, moves, " ")
        position = ""
        for (ply = 1; ply <= plies; ply++) {
            position = position moves[ply]
            winner_to_move = (ply % 2 == 0) == ($2 == "1-0")
            if (ply > plies - 11 && ply < plies && !seen[position]++ && room-- > 0)
                print position >(work (winner_to_move ? "/wins" : "/losses"))
        }
    }'

"$tengen" solve --vct --nodes 20000 --check --file "$work/wins" >"$work/answers"
"$tengen" solve --vct --nodes 20000 --check --file "$work/losses" --loss >>"$work/answers"
awk -F '\t' -v wanted="$wanted" '
    $1 == "win" { proofs++; finishes[$3]++ }
    END {
        for (finish in finishes)
            printf "%d\t%s\n", finishes[finish], finish | "sort -rn"
        close("sort -rn")
        printf "%d proofs from %d positions passed the check\n", proofs, NR
        exit proofs < wanted
    }' "$work/answers"

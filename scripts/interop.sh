#!/bin/sh
# Checks what Tengen writes against the programs that read it.
# Usage: interop.sh TENGEN RAPFI C_GOMOKU_CLI
# Rapfi needs its configuration beside it, with coord_conversion_mode = "none".
set -eu

if [ $# -ne 3 ]; then
    echo "usage: $0 TENGEN RAPFI C_GOMOKU_CLI" >&2
    exit 2
fi
tengen=$(realpath "$1")
rapfi=$(realpath "$2")
manager=$(realpath "$3")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
    echo "FAILED: $1" >&2
    exit 1
}

# A study for estimates, and a game that each colour wins by five for proofs.
make_book() {
    "$tengen" run --out study --openings D4,I7 --rounds 6 --nodes 200 --round-nodes 50000 --threads 1
    printf '%s\n' h8a1i9a3j10a5k11b7l12 h8a1i9a2j8a3c13a4m3a5 >fives.txt
    "$tengen" book build study fives.txt --out book
    "$tengen" book export book --out book.csv
    "$tengen" book export book --out book.db
    "$tengen" book export book --out book.lib --labels score
}

# Asks for every position of the book, each in the next of the eight orientations.
queries() {
    awk -F, 'NR > 2 {
        print "YXQUERYDATABASEONE"
        for (moves = $1; match(moves, /^[a-o][0-9]+/); moves = substr(moves, RLENGTH + 1)) {
            x = index("abcdefghijklmno", substr(moves, 1, 1)) - 1
            y = 15 - substr(moves, 2, RLENGTH - 1)
            if (NR % 2) x = 14 - x
            if (NR % 4 > 1) y = 14 - y
            print (NR % 8 > 3 ? y "," x : x "," y)
        }
        print "DONE"
    }' book.csv
}

# check_answers NAME COMMAND...: the commands make Rapfi load the file.
check_answers() {
    name=$1
    shift
    { printf '%s\n' 'START 15' 'INFO rule 4' 'INFO usedatabase 1' "$@" && queries && echo END; } | "$rapfi" |
        sed -n 's/^MESSAGE DATABASE ONE //p' | tr ' ' , | cut -d, -f1,2 >answers
    tail -n +3 book.csv | cut -d, -f1,2,9,12 | paste -d, - answers | awk -F, -v name="$name" '{
        mover = $2 % 2 ? "black" : "white"
        if ($4 == "black" || $4 == "white") {
            right = $5 == ($4 == mover ? 119 : 108) # the letters w and l
            proved[$4]++
        } else if ($3 != "" && $3 > 0.001 && $3 < 0.999) {
            miss = $6 - 200 * log($3 / (1 - $3)) * (mover == "black" ? -1 : 1)
            right = $5 == -1 && miss * miss <= 1
            valued[mover]++
        } else {
            next
        }
        if (!right) {
            print "wrong answer: " $0
            wrong++
        }
    }
    END {
        printf "%s: Rapfi gave %d scores after Black moves, %d after White moves, %d Black wins, %d White wins; %d wrong\n",
            name, valued["black"], valued["white"], proved["black"], proved["white"], wrong
        exit wrong || !valued["black"] || !valued["white"] || !proved["black"] || !proved["white"]
    }' || fail "$name"
}

# Rapfi lists each position as SIZE,RULE,MOVES,RESULT,MOVE(SCORE), counting rows from the top.
check_binpack() {
    "$tengen" selfplay --out games --openings starts.txt --games 3 --nodes 200 --threads 1 >/dev/null 2>&1
    "$tengen" games games --out games.binpack
    "$tengen" games games --format pos >games.pos
    "$tengen" games games --scores | paste games.pos - | awk -F'\t' '
        BEGIN { for (ply = 0; ply < 225; ply++) sign[ply] = ply % 2 ? -1 : 1 }
        {
            split($5, scores, " ")
            black = $3 == "1-0" ? 1 : $3 == "0-1" ? -1 : 0
            start = $2 ~ /^h8i9j10/ ? 3 : 4
            for (ply = done = 0; match(substr($1, done + 1), /^[a-o][0-9]+/); ply++) {
                if (ply >= start)
                    print substr($1, 1, done), 1 + black * sign[ply], substr($1, done + 1, RLENGTH),
                        (scores[ply + 1] ~ /^-[0-9]/ ? "minus" : "plus")
                done += RLENGTH
            }
        }' >expected
    "$rapfi" dataprep -i games.binpack --input-type binpack -o games.txt --output-type txt >/dev/null </dev/null
    LC_ALL=C awk -F, '{
        split($NF, move, "(")
        print tolower($(NF - 2)), $(NF - 1), tolower(move[1]), (move[2] ~ /^-[0-9]/ ? "minus" : "plus")
    }' games.txt | diff expected - || fail "binpack as Rapfi lists it"

    positions=$(wc -l <expected)
    "$rapfi" tuning -o . -n model -d games.binpack -e 1 -r renju -b 64 </dev/null >tuning.log
    grep -q "Read $positions tune entries" tuning.log || fail "binpack in Rapfi's tuner"
    echo "binpack: Rapfi read $positions positions with our moves, results and signs, and its tuner took them all"
}

# check_openings OUR_NAME THEIR_NAME
check_openings() {
    "$tengen" games starts.txt --format "$1" --out "openings.$2"
    "$manager" -each tc=0/0.1 depth=1 -engine name=a "cmd=$rapfi" -engine name=b "cmd=$rapfi" -rule 4 -boardsize 15 \
        -games 2 -openings "file=openings.$2" "type=$2" -sgf "$2.sgf" >manager.log 2>&1 </dev/null
    grep -q 'B\[jf\]' "$2.sgf" || fail "$1: j10 is not where it belongs"
    "$tengen" games "$2.sgf" | paste starts.txt - | awk 'index($2, $1) != 1 { wrong = 1 } END { exit wrong || NR != 2 }' ||
        fail "$1: the games do not start with our openings"
    echo "$1: c-gomoku-cli played from both openings, the right way up"
}

make_book >book.log 2>&1 || fail "$(tail -n 5 book.log)"
check_answers db YXSETDATABASE "$work/book.db"
check_answers lib YXSETDATABASE "$work/imported.db" YXLIBTODB "$work/book.lib"
printf '%s\n' h8i9j10 h8h9k10f7 >starts.txt
check_binpack
check_openings offsets offset
check_openings pos pos

#!/bin/sh
# Seeds each fuzz target with Tengen's own output and runs it. `make fuzz` builds the programs and calls this.
# Usage: fuzz.sh BUILD SECONDS [TARGET...]
set -eu

build=$(cd "$1" && pwd)
scripts=$(cd "$(dirname "$0")" && pwd)
fixtures=$scripts/../tests/fixtures
seconds=$2
shift 2
mkdir -p "$build/fuzz"
cd "$build/fuzz"

tengen() {
    "$build/tengen-seeds" "$@" --quiet 2>>seeds.log || {
        tail -n 20 seeds.log >&2
        exit 1
    }
}

# seed TARGET NAME: takes standard input
seed() {
    mkdir -p "seeds/$1"
    cat >"seeds/$1/$2"
}

study() {
    tengen run --out run --openings D4 --nodes 50 --round-nodes 5000 --min-games 2 --threads 1 "$@" >/dev/null
}

seed_own_files() {
    tengen selfplay --out games --openings D4,I7 --games 2 --nodes 100 --threads 1 >/dev/null
    study --rounds 3
    study --rounds 4 --step # leaves a plan to play
    tengen tune loop --out loop --from zero --generations 1 --nodes 50 --first-games 40 --epochs 1 --linear \
        --gate-pairs 1 --threads 1 >/dev/null
    tengen prove h8h9i9a1 --rule rif --nodes 3000 --out prove >/dev/null
    tengen solve --vcf h8a1h9a3h10a5 --proofs proofs >/dev/null
    tengen solve --vct h8a1h9a3i8a5 --proofs proofs-vct >/dev/null
    printf '(;B[hh]C[centre];W[ig](;B[jf])(;B[ii];W[tt]))(;RE[B+];B[hh];W[hg])' >tree.sgf
    tengen book build games tree.sgf --out small.book --depth 5 >/dev/null

    for folder in games run; do
        seed games "$folder" <"$(find "$folder" -name '*.games' | sort | head -n 1)"
        seed run "$folder" <"$folder/run.json"
    done
    seed plan study <run/run.plan
    tar -xOf "$fixtures/released-runs-1.tar.xz" study/run.state | seed state study
    seed slurm chain <"$fixtures/chain-1.json"
    # The same, in the study's open round.
    sed 's/"round": [0-9]*/"round": 3/' "$fixtures/chain-1.json" | seed slurm open
    echo 'slurmstepd: *** JOB 9 ON a CANCELLED DUE TO TIME LIMIT ***' | seed slurm log
    seed book study <run/tengen.book
    seed book small <small.book
    for file in games/weights/* loop/weights/*; do
        seed weights "${file##*/}" <"$file"
    done
    # A few lines of each kind: in a whole file, nearly every change would fall on a number.
    tengen tune show --text | awk 'seen[$1]++ < 1' | head -n 9 | seed weights-text start
    seed fit first <"$(find loop -name '*.fit')"
    seed certificate rif <prove/result.proof
    seed proof vcf <proofs/1.json
    seed proof vct <proofs-vct/1.json
}

# Short games, as the time of a run goes into replaying its moves.
seed_sources() {
    printf '%s\n' h8a1h9a3h10a5h11a7h12 'h8i9j10 1/2-1/2' h8a1i8c1j9e1j10g1j8 >short.txt
    for format in sgf psq binpack; do
        tengen games short.txt --format $format | seed $format games
    done
    for format in table offsets pos; do
        tengen games short.txt --format $format | seed list $format
    done
    for format in lib sgf db; do
        tengen book export small.book --format $format --out /dev/stdout | seed $format book
    done
    seed sgf setup <<'END'
(;GM[4]CA[GBK]SZ[15:15]RU[4]AB[hh][jf:jf]AW[ig]PL[W]RE[1-0]LB[aa:A];W[aa]C[a\]b];B[])
END
    # An old comment, a label that is no move, a pass and GBK; then a database's board text and result label.
    printf '\377RenLib\377\3\4..........\0\0x\40p}\256\0i\303\0\1X\0h\0X\0\0\0H\110\273\250\324\302\0\0' | seed lib old
    printf '\2\0\0\0\5\0\2\17\17\7\7\20\0\377\0\0\0\0@BTXT@66A\bc\7\0\2\17\17\7\7\6\6\1\0w' | seed db marks
    seed list typed <<'END'
Openings
1. Ｈ８, 2. I9; 3. j10 pass {note} 1/2-1/2 # comment
花月 (D4)
7,h8i9
D4,I7
(0,0) (1,-1)
END
    seed rif games <<'END'
<?xml version="1.0" encoding="CP1251"?><database><rules><rule id="1" category="1"/><rule name="Gomoku"/></rules>
<players><player id="1" name="A" surname="B"/></players><games>
<game id="1" rule="1" black="1" bresult="0.5"><move>h8 i9</move><info>&amp;</info></game></games></database>
END
    for format in list sgf psq rif binpack lib db; do
        for file in "seeds/$format"/*; do
            seed source "$format-${file##*/}" <"$file"
        done
    done
    gzip <seeds/rif/games | seed source gzip
    iconv -f UTF-8 -t UTF-16 seeds/list/typed | seed source wide
    # An LZ4 frame of one stored block.
    printf '\004"M\030`@\202\005\0\0\200h8i9\n\0\0\0\0' | seed source lz4
}

seed_text() {
    for text in h8i9j10 '1. H8, 2. I9 pass' Kagetsu 4D D4,I7 all 花月; do
        printf %s "$text" | seed moves "$text"
    done
    for text in 1h30m 1.5M 2e4 3/8 0,5 weights=zero,nodes=5k,hash=1 engine=x,option.a=b,timeout=5; do
        printf %s "$text" | seed settings "$(printf %s "$text" | tr / -)"
    done
    printf 'yamaguchi\nD11 n=3 swap h5 offer g8 g7 i9 keep g7 i8' | seed settings yamaguchi
    printf 'taraguchi-10\nh8 swap i9 stay j10 i8 declare 2' | seed settings taraguchi
    printf '%s\n' ABOUT 'START 15' 'INFO rule 4' 'INFO timeout_turn 10' 'INFO max_node 9' BEGIN 'TURN 8,8' \
        'TAKEBACK 8,8' RESTART BOARD 7,7,1 8,8,2 DONE 'RECTSTART 15,15' SWAP2BOARD DONE END | seed protocol gomocup
    printf '%s\n' 'START 15' 'INFO show_detail 3' 'INFO max_depth 1' YXBOARD 7,7,1 8,8,2 DONE YXSHOWFORBID \
        YXBLOCK 6,6 DONE 'YXNBEST 2' YXSTOP YXHASHCLEAR YXSHOWINFO 'PLAY 1,1' | seed protocol yixin
    printf '%s\n' 'MESSAGE Depth 3-4 | Eval -6 | Node 9K | H6 J8' 'MESSAGE (2) +M5 | 9-12 | H6' \
        'MESSAGE depth 1-9 ev 58.0 winrate 55.0 n 900 pv Xh7' 'INFO PV 0' 'INFO NUMPV 2' 'INFO DEPTH 3' \
        'INFO EVAL 5' 'INFO WINRATE 0.5' 'INFO BESTLINE 7,7 8,8' 'INFO PV DONE' | seed printout lines
}

# Prints a row of the summary; fails if the target found something.
run_target() {
    mkdir -p "corpus/$1" findings
    # Some targets write to their folder for every input, so each gets a fresh one.
    rm -rf "$scratch/run"
    cp -R run "$scratch"
    here=$PWD
    verdict=ok
    (cd "$scratch" && "$build/tengen-fuzz" "--target=$1" "-max_total_time=$seconds" -timeout=20 -rss_limit_mb=2048 \
        -len_control=100 -entropic_scale_per_exec_time=1 -print_final_stats=1 \
        "-artifact_prefix=$here/findings/$1-" "$here/corpus/$1" "$here/seeds/$1") >"$1.log" 2>&1 ||
        verdict="FAILED: see $here/$1.log"
    awk -v target="$1" -v verdict="$verdict" '
        $3 == "cov:" { edges = $4 }
        $1 == "stat::number_of_executed_units:" { runs = $2 }
        END { printf "%-12s %10d runs %6d edges  %s\n", target, runs, edges, verdict }' "$1.log"
    [ "$verdict" = ok ]
}

# Seeds are made afresh when the program that writes them, or this script, has changed.
if [ -z "$(find seeds.done -newer "$build/tengen-seeds" -newer "$scripts/fuzz.sh" 2>/dev/null)" ]; then
    rm -rf seeds seeds.log games run loop prove proofs proofs-vct
    seed_own_files
    seed_sources
    seed_text
    touch seeds.done
fi

scratch=$(mktemp -d -p /dev/shm 2>/dev/null || mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 1' INT TERM
# An input frees far less than this, and the default of 256 MB makes each allocation a page fault.
export ASAN_OPTIONS="quarantine_size_mb=16:malloc_context_size=5:${ASAN_OPTIONS:-}"

targets=${*:-$("$build/tengen-fuzz" --list)}
status=0
for target in $targets; do
    run_target "$target" || status=1
done
exit $status

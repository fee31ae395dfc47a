#!/usr/bin/env bash
# The fault test: tests/faults.sh [ROUNDS [SEED [FIRST_ROUND]]], or `make test-faults`.
#
# Each round starts self-play, the study or the tuning loop in a new folder and strikes it three times: with
# kill -9 or SIGTERM at a random moment or a full disk (a limit on file size), and perhaps by cutting a file's
# tail or flipping a byte. The same command must then give the uninterrupted result, or refuse, naming the file
# and a way to recover that works. The seed fixes the faults; how far a run has got when one strikes may vary.
set -euo pipefail

rounds=${1:-200} seed=${2:-1} first_round=${3:-1}
tengen=${BUILD:-build}/tengen
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
run=$work/run

readonly SCENARIOS=(selfplay study loop)
declare -A COMMAND=(
    [selfplay]='selfplay --openings D4,I7 --games 300 --nodes 10 --variety 0'
    [study]='run --openings D4,I7 --games 30 --nodes 50'
    [loop]='tune loop --from zero --nodes 5 --games 40 --generations 2 --linear --epochs 5 --gate 0,200 --gate-pairs 8 --batch 4'
)
declare -A OUTPUTS=([selfplay]='' [study]='tengen.book openings.csv fifths.csv' [loop]='best.weights generations.csv')
declare -A milliseconds struck=([kill]=0 [term]=0 [full]=0 [cut]=0 [flip]=0)
refusals=0 round=0 story=''

fail() {
    printf 'round %d of seed %d (%s): %s\n' "$round" "$seed" "$story" "$*" >&2
    exit 1
}

# Sets `drawn` to a number below $1. $RANDOM differs between versions of bash.
draw() {
    state=$(((state * 1103515245 + 12345) % 2147483648))
    drawn=$(((state >> 7) % $1))
}

# attempt FOLDER KIB SIGNAL SECONDS runs the scenario's command, and sets `status` and `message`.
attempt() {
    local words
    read -ra words <<<"${COMMAND[$scenario]}"
    draw 2
    status=0
    message=$(
        ulimit -f "$2"
        exec timeout --foreground --preserve-status --signal "$3" "$4" \
            "$tengen" "${words[@]}" --out "$1" --threads $((drawn + 1)) --quiet 2>&1 >/dev/null
    ) || status=$?
    message=${message##*$'\n'}
}

attempt_undisturbed() {
    attempt "$1" unlimited KILL 300
}

list_games() {
    "$tengen" games "$1" --quiet
}

make_reference() {
    local started=${EPOCHREALTIME/[.,]/}
    attempt_undisturbed "$work/$scenario"
    ((status == 0)) || fail "the undisturbed run failed: $message"
    milliseconds[$scenario]=$(((${EPOCHREALTIME/[.,]/} - started) / 1000 + 1))
    list_games "$work/$scenario" >"$work/$scenario.txt"
    [[ -s $work/$scenario.txt ]] || fail 'the undisturbed run has no games'
}

check_refusal() {
    [[ $message == *"$run"* && $message == *'to recover'* ]] || fail "an unclear refusal: $message"
}

# Does as a refusal says, if it names the damaged file and says to delete it.
follow_advice() {
    local file
    check_refusal
    for file in "${damaged[@]}"; do
        if [[ $message == *"$file"*'delete it'* ]]; then
            rm "$file"
            refusals=$((refusals + 1))
            return
        fi
    done
    fail "a refusal that gives no way on: $message"
}

strike_process() {
    local moment
    draw "${milliseconds[$scenario]}"
    printf -v moment '%d.%03d1' $((drawn / 1000)) $((drawn % 1000))
    draw 4
    case $drawn in
    0 | 1) fault='kill' && attempt "$run" unlimited KILL "$moment" ;;
    2) fault='term' && attempt "$run" unlimited TERM "$moment" ;;
    3) fault='full' && draw 8 && attempt "$run" $((1 << drawn)) KILL 300 ;;
    esac
    story+=" $fault"
    case $fault:$status:$message in
    *:0:*) return ;; # it finished first
    kill:137:* | term:143:* | term:1:*interrupted*) ;;
    full:1:*'make room'*) check_refusal ;;
    *:1:*) follow_advice && return ;;
    *) fail "exit status $status: $message" ;;
    esac
    struck[$fault]=$((${struck[$fault]} + 1))
}

flip_byte() {
    local byte
    byte=$(od -An -tu1 -j "$2" -N1 "$1")
    draw 8
    printf '%b' "\\0$(printf %o $((byte ^ (1 << drawn))))" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}

# Half the time a game file, else any file.
strike_file() {
    local files file pattern='*'
    draw 2
    ((drawn)) || pattern='*.games'
    mapfile -t files < <(find "$run" -type f -name "$pattern" ! -name '.*' ! -name '*.damaged' ! -empty 2>/dev/null | sort)
    ((${#files[@]} > 0)) || return 0
    draw ${#files[@]}
    file=${files[drawn]}
    draw $((2 * $(stat -c %s "$file")))
    if ((drawn % 2)); then
        fault='cut' && truncate -s $((drawn / 2)) "$file"
    else
        fault='flip' && flip_byte "$file" $((drawn / 2))
    fi
    damaged+=("$file")
    story+=" $fault:${file#"$run"/}"
    struck[$fault]=$((${struck[$fault]} + 1))
}

# Whatever state the folder is in, reading it gives true games or a clear refusal.
check_reading() {
    [[ -e $run/run.json ]] || return 0
    if ! message=$(list_games "$run" 2>&1 >"$work/listed.txt"); then
        check_refusal
    elif grep -qvxFf "$work/$scenario.txt" "$work/listed.txt"; then
        fail 'a game was read that was never played'
    fi
}

check_result() {
    local name
    for _ in 1 2 3 4; do
        attempt_undisturbed "$run"
        ((status == 1)) || break
        follow_advice
    done
    ((status == 0)) || fail "exit status $status: $message"
    list_games "$run" | cmp -s - "$work/$scenario.txt" || fail 'the games differ from the uninterrupted run'
    for name in ${OUTPUTS[$scenario]}; do
        cmp -s "$run/$name" "$work/$scenario/$name" || fail "$name differs from the uninterrupted run"
    done
}

for ((round = first_round; round < first_round + rounds; round++)); do
    scenario=${SCENARIOS[round % ${#SCENARIOS[@]}]}
    story=$scenario: damaged=() state=0
    [[ -d $work/$scenario ]] || make_reference
    state=$(cksum <<<"$seed $round" | cut -d ' ' -f 1)
    rm -rf "$run"
    for _ in 1 2 3; do
        strike_process
        draw 3
        ((drawn == 0)) || strike_file
        check_reading
    done
    check_result
done

echo "$rounds rounds ended in the uninterrupted result, after ${struck[kill]} kill -9, ${struck[term]} SIGTERM," \
    "${struck[full]} full disks, ${struck[cut]} cut tails, ${struck[flip]} flipped bytes and $refusals refusals"

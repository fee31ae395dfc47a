#!/bin/bash
# Tests --slurm against real Slurm. Most scenarios share one cluster and run side by side, since most of
# their time is Slurm's waiting. The one that harms the cluster runs first, alone.
# Usage: test.sh [SCENARIO...]; without names, all of them.
set -euo pipefail

root=$PWD
tengen=$(realpath "${BUILD:-build}/tengen")
chosen=" $* "
# shellcheck source=scripts/private-cluster.sh
. scripts/private-cluster.sh

fail() {
    echo "$*" >&2
    exit 1
}

expect_text() {
    grep -qF -- "$2" <<<"$1" || fail "'$2' is not in: $1"
}

# Usage: expect_refusal TEXT COMMAND...
expect_refusal() {
    local message
    ! message=$("${@:2}" 2>&1) || fail "this should have failed: ${*:2}"
    expect_text "$message" "$1"
}

finish() {
    timeout 300 "$tengen" status "$1" --wait >&2 || fail "$(cat "$1"/slurm/*.log)"
}

expect_same_games() {
    "$tengen" games "$1" >first.txt
    "$tengen" games "$2" >second.txt
    [[ -s first.txt ]] || fail "$1 has no games"
    cmp first.txt second.txt
}

has_saved_games() {
    [[ -n $("$tengen" games "$1" 2>/dev/null) ]]
}

count_games() {
    "$tengen" games "$1" | wc -l
}

has_state() {
    [[ $("$tengen" status "$1") == *"$2"* ]]
}

study_gives_the_local_book() {
    local run=(run --openings 'D4,I7' --nodes 200 --games 30 --rounds 4 --round-nodes 300k)
    local odd="it's a \"100%j\" \$study"
    "$tengen" "${run[@]}" --out local >local.txt
    "$tengen" "${run[@]}" --out "$odd" --slurm --tasks 9 --partition main --time 5 '--sbatch=--comment a test'
    expect_refusal 'already has jobs' "$tengen" "${run[@]}" --out "$odd" --slurm
    finish "$odd"
    expect_same_games local "$odd"
    cmp local/tengen.book "$odd/tengen.book"
    cmp local/openings.csv "$odd/openings.csv"
    expect_text "$(cat "$odd/slurm/fold.log")" 'in 4 shards' # MaxArraySize
    expect_text "$(cat "$odd/slurm/result.txt")" report.html
    expect_refusal nodes "$tengen" run --openings D4,I7 --nodes 300 --out "$odd" --slurm
}

overlapped_rounds_give_the_local_book() {
    local run=(run --openings D11 --nodes 100 --threads 1)
    "$tengen" "${run[@]}" --out local --rounds 10 >local.txt
    "$tengen" "${run[@]}" --out slurm --rounds 7 >begun.txt
    "$tengen" "${run[@]}" --out slurm --rounds 10 --slurm --tasks 3
    finish slurm
    cmp local/tengen.book slurm/tengen.book
    expect_text "$(cat slurm/slurm/fold.log)" 'plays ahead'
    [[ $(cat slurm/slurm/fold.log) != *'attempt 2'* ]] || fail "a round was submitted twice"
}

tuning_generation_gives_the_local_weights() {
    local loop=(tune loop --from zero --nodes 100 --generations 1 --first-games 200 --epochs 2 --gate-pairs 8 --linear)
    "$tengen" "${loop[@]}" --out local
    "$tengen" "${loop[@]}" --out cluster --slurm --tasks 1 --sbatch-fold=--cpus-per-task=2
    finish cluster
    expect_same_games local cluster
    diff -r local/generations cluster/generations
    cmp local/best.weights cluster/best.weights
}

task_page_runs() {
    PATH=${tengen%/*}:$PATH timeout 600 "$root/tests/manual/run-page.sh" "$root/docs/guide/tune-on-a-cluster.md" \
        partition=main tasks=1 cpus=1 start=zero generations=1 games=60 nodes=50 batch=4 gate_pairs=4 pairs=4 >output
    expect_text "$(cat output)" verdict
    expect_text "$(cat output)" '95% interval'
    expect_text "$(cat output)" 'CPU a move'
    test -s training/report.svg
}

match_and_spsa_give_the_local_results() {
    local match=(match --first nodes=200 --second nodes=100 --openings 'D3,D11,I1' --pairs 3 --json)
    local spsa=(tune spsa --player nodes=100 --pairs 4 --batch 4)
    "$tengen" "${match[@]}" --out match --slurm --tasks 1
    "$tengen" "${spsa[@]}" --out spsa --slurm --tasks 1
    "$tengen" "${match[@]}" --out local-match >local-match.json
    "$tengen" "${spsa[@]}" --out local-spsa
    finish match
    finish spsa
    expect_same_games local-match match
    expect_same_games local-spsa spsa
    local verdict
    verdict=$(grep -o '"pairs": [1-3],.*"repeated_pairs": [0-9]' local-match.json) || fail 'the local match has no result'
    expect_text "$(cat match/slurm/result.txt)" "$verdict"
}

prover_gives_the_local_proof() {
    local prove=(prove h8h9i9k11i7 --nodes 20000)
    "$tengen" "${prove[@]}" --out prove --slurm --tasks 2
    "$tengen" "${prove[@]}" --out local-prove
    finish prove
    cmp local-prove/result.proof prove/result.proof
}

failing_shard_stops_the_run() {
    local selfplay=(selfplay --openings D4 --games 4 --nodes 100 --out cluster --slurm --tasks 1)
    printf '#!/bin/sh\n[ -z "$%s" ] && exec %q\necho no licence here\n' SLURM_ARRAY_TASK_ID "${tengen%/*}/pbrain-tengen" >engine
    chmod +x engine
    "$tengen" "${selfplay[@]}" --player engine=./engine
    expect_refusal 'no licence here' timeout 300 "$tengen" status cluster --wait
    expect_text "$("$tengen" status cluster)" '0 queued, 1 failed'
    expect_text "$("$tengen" status cluster)" "failed task $PWD/cluster/slurm/play-"
}

cancel_and_resume_within_a_budget() {
    local selfplay=(selfplay --openings D3 --games 1000000 --nodes 2000 --out cluster --slurm --tasks 1) before used
    "$tengen" "${selfplay[@]}"
    await 200 has_saved_games cluster
    expect_text "$("$tengen" cancel cluster)" Cancelled
    has_state cluster cancelled
    before=$(count_games cluster)
    used=$("$tengen" status cluster --json | sed -n 's/.*"seconds_used": \([0-9]*\).*/\1/p')
    "$tengen" "${selfplay[@]}" --budget $((used + 4))s
    finish cluster
    (($(count_games cluster) > before)) || fail "resuming added nothing to $before games"
}

# Between Tengen and the real sbatch: the first array kills the fold that submits it, and the first fold
# to follow an array is accepted but reported as timed out, so that it is submitted twice.
killed_and_doubled_folds_do_no_harm() {
    local selfplay=(selfplay --openings D3 --games 20 --nodes 100)
    mkdir bin
    cat >bin/sbatch <<END
#!/bin/sh
$(command -v sbatch) "\$@" || exit
case "\$*" in
*--array*) ! mkdir killed 2>/dev/null || kill -KILL \$PPID ;;
*afterany*) ! mkdir doubled 2>/dev/null || { echo 'Socket timed out on send/recv operation' >&2; exit 1; } ;;
esac
END
    chmod +x bin/sbatch
    PATH=$PWD/bin:$PATH "$tengen" "${selfplay[@]}" --out cluster --slurm --tasks 2
    "$tengen" "${selfplay[@]}" --out local
    finish cluster
    [[ -d killed && -d doubled ]] || fail "the faults did not happen"
    expect_same_games local cluster
}

# As many games as take this machine so many seconds of CPU time.
games_for_seconds() {
    local TIMEFORMAT=%U used
    used=$({ time "$tengen" selfplay --openings D3 --games 50 --nodes 1000 --threads 1 --out sample >/dev/null 2>&1; } 2>&1)
    awk -v used="${used/,/.}" -v seconds="$1" 'BEGIN { print int(50 * seconds / used) }'
}

freeze_tasks() {
    local process
    for process in $(cluster_processes '*'); do
        [[ $(readlink "/proc/$process/exe") != "$tengen" ]] || kill -STOP "$process"
    done
}

# The tasks are frozen after their first write, so that the faults strike in mid-play on any machine.
node_failure_and_requeue_lose_nothing() {
    local selfplay task journal
    selfplay=(selfplay --openings D3 --games "$(games_for_seconds 8)" --nodes 1000)
    "$tengen" "${selfplay[@]}" --out cluster --slurm --tasks 4
    await 100 has_saved_games cluster
    freeze_tasks
    has_state cluster playing
    [[ -n $(squeue --noheader --nodelist=b --states=RUNNING) ]] || fail "node b has no task to lose"

    await 20 cluster_kill b
    for journal in cluster/journal/*; do
        printf 'half a block' >>"$journal"
    done
    scontrol update NodeName=b State=DOWN Reason=test
    task=$(squeue --noheader --nodelist=a --states=RUNNING --format=%i)
    scontrol requeue "${task%%$'\n'*}"
    scancel --signal=KILL --full "${task##*$'\n'}"
    "$tengen" "${selfplay[@]}" --out local
    finish cluster
    expect_same_games local cluster
    expect_text "$(cat cluster/slurm/fold.log)" 'attempt 2'

    cluster_start_node b
    await 60 cluster_is_idle
}

# A failure inside a function ends it only if no caller tests its status, hence the background and wait.
begin() {
    [[ $chosen == '  ' || $chosen == *" $1 "* ]] || return 0
    mkdir "$cluster_dir/$1"
    (cd "$cluster_dir/$1" && trap 'echo "failed at line $LINENO" >&2' ERR && set -E; "$1") >"$cluster_dir/$1.txt" 2>&1 &
    running[$1]=$!
}

collect() {
    local scenario
    for scenario in "${!running[@]}"; do
        if wait "${running[$scenario]}"; then
            echo "ok: ${scenario//_/ }"
            passed=$((passed + 1))
        else
            echo "FAILED: ${scenario//_/ }"
            cat "$cluster_dir/$scenario.txt"
            failed=$((failed + 1))
        fi
    done
    running=()
}

declare -A running
passed=0 failed=0
cluster_start MaxArraySize=4 SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
begin node_failure_and_requeue_lose_nothing
collect
begin task_page_runs
begin study_gives_the_local_book
begin overlapped_rounds_give_the_local_book
begin tuning_generation_gives_the_local_weights
begin match_and_spsa_give_the_local_results
begin prover_gives_the_local_proof
begin failing_shard_stops_the_run
begin cancel_and_resume_within_a_budget
begin killed_and_doubled_folds_do_no_harm
collect
echo "cluster: $passed passed, $failed failed"
((passed > 0 && failed == 0))

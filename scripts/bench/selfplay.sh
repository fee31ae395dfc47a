#!/bin/sh
# Self-play speed from the 26 openings, beside a peer if PEER names a Gomocup engine's program.
# GAMES is the games from each opening at 10,000 nodes a move; those at 1,000 nodes are five times as many.
#
# Tengen is charged its whole process, from start-up to the summary. The peer plays under the same rules for
# ending a game, with no variety to slow it, and is charged only the CPU time of its searches.
#
# The nodes are a limit. In a game Tengen stops a search early when its move is clear, so moves a second do
# not follow from nodes a second, and both are reported.
set -eu

tengen=${BUILD:-build}/tengen
games=${GAMES:-10}
# Rapfi is faster at these limits with a table that fits the cache, as ours does.
peer_options=${PEER_OPTIONS-option.hash_size=1024}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

if [ ! -x /usr/bin/time ]; then
    echo 'This needs GNU time, from the package "time".' >&2
    exit 1
fi

# The first value of that key is the total.
summary() {
    grep -o "\"$1\": [0-9.]*" "$work/summary" | sed -n '1s/.* //p'
}

# measure NAME NODES GAMES THREADS [OPTION...] prints a row.
measure() {
    name=$1 nodes=$2 each=$3 threads=$4
    shift 4
    rm -rf "$work/run"
    /usr/bin/time -f '%e %U %S %M' -o "$work/time" "$tengen" selfplay --out "$work/run" --openings all \
        --nodes "$nodes" --games "$each" --threads "$threads" --json --quiet "$@" >"$work/summary"
    LC_ALL=C awk -v name="$name" -v nodes="$nodes" -v threads="$threads" -v games="$(summary games)" \
        -v moves="$(summary moves)" -v searching="$(summary search_seconds)" \
        -v bytes="$(cat "$work"/run/games/*.games | wc -c)" '{
        cpu = name == "peer" ? searching : $2 + $3
        printf "%s\t%d\t%d\t%d\t%.1f\t%.0f\t%.2f", name, nodes, threads, games, moves / games, moves / cpu, games / cpu
        if (name == "peer")
            print "\t\t\t\t"
        else
            printf "\t%.2f\t%.2f\t%.1f\t%.2f\n", games / $1, 100 * (cpu - searching) / cpu, $4 / 1024, bytes / moves
    }' "$work/time" | tee -a "$work/rows"
}

printf 'engine\tnodes\tthreads\tgames\tmoves_a_game\tmoves_a_core_second\tgames_a_core_second\t'
printf 'games_a_second\tpercent_outside_search\tpeak_mib\tbytes_a_move\n'
for limit in 1000 10000; do
    count=$((limit == 1000 ? 5 * games : games))
    measure tengen "$limit" "$count" 1
    measure tengen "$limit" "$count" 2
    [ -z "${PEER:-}" ] || measure peer "$limit" "$count" 1 --player "engine=$PEER,$peer_options" --variety 0
done

LC_ALL=C awk -F '\t' '
    $1 == "tengen" && $3 == 1 { moves = $6; games = $8 }
    $1 == "tengen" && $3 == 2 { printf "at %d nodes, two threads play %.2f times as fast as one\n", $2, $8 / games }
    $1 == "peer" { printf "at a limit of %d nodes, Tengen makes %.2f times the moves of the peer\n", $2, moves / $6 }
' "$work/rows"
echo 'Tengen stops a search short of the limit when its move is clear, so these are not equal numbers of nodes'
"$tengen" bench >"$work/bench"
sed -n 's/^nodes_per_second: \(.*\)/its search makes \1 nodes a core-second/p' "$work/bench"

"$tengen" selfplay --out "$work/d3" --openings D3 --games $((100 * games)) --nodes 1000 --json --quiet >"$work/summary"
echo "of $(summary games) games from D3 at 1000 nodes, $(summary distinct_by_move_20) differ by move 20"

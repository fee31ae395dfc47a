# shellcheck shell=bash
# shellcheck disable=SC2034 # the scripts that source this read the options
# What the benchmarks of strength share: their options, and playing a match.

tengen=${BUILD:-build}/tengen
peer=${PEER:-}
openings=${OPENINGS:-}
peer_nodes=10000
player=weights=default
game=renju
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export LC_ALL=C

# Takes one of the shared options, or prints the comment at the top of the script and exits.
shared_option() {
    case $1 in
    --peer) peer=$2 ;;
    --peer-nodes) peer_nodes=$2 ;;
    --openings) openings=$2 ;;
    --pairs) pairs=$2 ;;
    --player) player=$2 ;;
    --game) game=$2 ;;
    *)
        sed -n '2,/^[^#]/s/^# \?//p' "$0" >&2
        exit 2
        ;;
    esac
}

# Leaves the list of openings in $openings.
prepare_openings() {
    if [ -z "$openings" ]; then
        openings=$work/openings.txt
        "$tengen" openings --quiet --game "$game" --count "$pairs" --out "$openings"
    fi
}

# A table that suits its node limit makes a peer much quicker than its large default does.
peer_spec() {
    echo "engine=$peer,nodes=$peer_nodes,option.hash_size=$((peer_nodes < 10000 ? 1024 : peer_nodes * 1024 / 10000))"
}

# play NODES OPPONENT PAIRS: prints the result as JSON.
play() {
    "$tengen" match --quiet --json --game "$game" --openings "$openings" --pairs "$3" \
        ${THREADS:+--threads "$THREADS"} \
        --first "$player,nodes=$1" --second "$2"
}

# field JSON KEY [N]: the value of the key's Nth appearance. The first player's keys come first.
field() {
    grep -o "\"$2\": [^,}]*" <<<"$1" | sed -n "${3:-1}s/.*: //p"
}

# calculate FORMAT EXPRESSION
calculate() {
    awk "BEGIN { printf \"$1\", $2 }"
}

# Prints the columns: pairs, score, Elo, low, high, and the CPU ms a move of each side.
result_columns() {
    local key
    for key in pairs score elo elo_low elo_high; do
        field "$1" "$key"
    done
    field "$1" cpu_ms_per_move 1
    field "$1" cpu_ms_per_move 2
}

# Reads a line of: nodes, then result_columns.
print_row() {
    awk 'function elo(text) { return text == "null" ? "none" : sprintf("%+.0f", text) }
         { printf "%9d %6d %6.1f%% %6s %6s %6s %9.2f %9.2f %6.2f\n",
                  $1, $2, 100 * $3, elo($4), elo($5), elo($6), $7, $8, $7 / $8 }'
}

print_heading() {
    printf '%9s %6s %7s %6s %6s %6s %9s %9s %6s\n' nodes pairs score Elo low high 'our ms' 'their ms' ratio
}

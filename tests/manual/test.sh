#!/bin/bash
# `make check-manual`: the task pages at a small size. tests/cluster/test.sh runs the one that needs Slurm.
set -euo pipefail

root=$PWD
PATH=$(realpath "${BUILD:-build}"):$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
    cat output
    echo "docs/guide/$page.md: $1" >&2
    exit 1
}

# Usage: run_page NAME SIZE=VALUE...
run_page() {
    page=$1
    mkdir "$work/$page"
    cd "$work/$page"
    "$root/tests/manual/run-page.sh" "$root/docs/guide/$page.md" "${@:2}" >output 2>&1 || fail 'it does not run'
}

# The page explains these words of the output.
expect_words() {
    local words
    for words; do
        grep -qF -- "$words" output || fail "its commands never print '$words'"
        grep -qF -- "$words" "$root/docs/guide/$page.md" || fail "it does not explain '$words'"
    done
}

run_page make-a-book openings=D4 nodes=100 budget=2s one_in=3
expect_words '95% interval' self-play imported 'The book plays' 'MESSAGE book move'

run_page measure-openings openings=D4,D11 nodes=100 first_budget=1s budget=2s
expect_words Raw Value '95% range' Opener 'Best play' 'For you' 'From the book' 'Further apart than their errors allow'

export TENGEN_BOOK=$root/data/tengen.book
run_page prepare
expect_words Value Loss Better 'Leaves the book' 'The first proved loss'

echo 'manual: the pages run'

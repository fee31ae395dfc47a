#!/usr/bin/env bash
# Compares a study's values with published verdicts. The study itself never reads them.
#
# usage: theory.sh [--table VERDICTS.tsv] [--study DIR | --budget 90s]
#
# The table has a title line, an opening's code in its first column and its verdict in a column whose title
# starts with "verdict": sure Black win, Black advantage, slight Black, equal, slight White or sure White win.
# The default is results/reference/theory.tsv. Without --study, a new one is run.
set -euo pipefail
table=$(dirname "$0")/../../results/reference/theory.tsv study='' budget=90s
while [ $# -gt 0 ]; do
    case $1 in
    --table) table=$2 ;;
    --study) study=$2 ;;
    --budget) budget=$2 ;;
    *) echo "theory.sh: unknown option $1" >&2 && exit 2 ;;
    esac
    shift 2
done
[ -r "$table" ] || { echo "theory.sh: cannot read $table" >&2 && exit 1; }
if [ -z "$study" ]; then
    study=$(mktemp -d)
    trap 'rm -rf "$study"' EXIT
    "${BUILD:-build}/tengen" run --out "$study" --budget "$budget" >/dev/null
fi
lib=$(dirname "$0")/lib
VALUES=$study/openings.csv LC_ALL=C awk -F '\t' -f "$lib/ranks.awk" -f "$lib/theory.awk" <"$table"

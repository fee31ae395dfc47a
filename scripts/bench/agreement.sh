#!/usr/bin/env bash
# Compares the values of two studies, such as a long and a short one, or two seeds.
#
# usage: agreement.sh FIRST_DIR SECOND_DIR
set -euo pipefail
if [ $# -ne 2 ]; then
    echo "agreement: skipped; it needs the folders of two studies"
    exit 0
fi
lib=$(dirname "$0")/lib
LC_ALL=C awk -F , -f "$lib/ranks.awk" -f "$lib/agreement.awk" "$(realpath -e "$1/openings.csv")" \
    "$(realpath -e "$2/openings.csv")"

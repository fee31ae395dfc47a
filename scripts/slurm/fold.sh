#!/bin/sh
# Repeats the user's command as one step: it folds what was played, fits if it tunes, plans the next
# round, and submits that round's job array and the next job like this one.
cd -- "$1" || exit 1
tengen=$2
export TENGEN_SLURM_STEP="$3"
shift 3
exec "$tengen" "$@"

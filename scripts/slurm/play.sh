#!/bin/sh
# One task of a job array: plays its shard of a round.
cd -- "$1" || exit 1
tengen=$2 folder=$3 log_prefix=$4 shards=$5
shift 5

# At a time limit or pre-emption, outlive SIGTERM so that Tengen can save its games.
trap : TERM
"$tengen" play "$folder" --shard "$SLURM_ARRAY_TASK_ID/$shards" "$@"
status=$?

# Only the logs of failed tasks stay.
if [ "$status" -eq 0 ]; then
    rm -f -- "$log_prefix$SLURM_ARRAY_TASK_ID.log"
elif [ "$status" -gt 128 ]; then
    echo "tengen was ended by signal $((status - 128))" >&2
fi
exit "$status"

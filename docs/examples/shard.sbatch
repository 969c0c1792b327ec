#!/usr/bin/env bash
# Scans every Nth path of a list, where N is the size of the job array:
#   sbatch --wait --array=0-7 shard.sbatch LIST OUT-DIR
set -euo pipefail
awk -v n="$SLURM_ARRAY_TASK_COUNT" -v i="$SLURM_ARRAY_TASK_ID" 'NR % n == i' "$1" |
  bx-scan --files-from - --allow-empty -o "$2/$SLURM_ARRAY_TASK_ID.ndjson"

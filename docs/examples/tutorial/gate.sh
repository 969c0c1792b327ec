#!/usr/bin/env bash
# Exits 0 if the new results are steady and no worse than the old, and writes two reports:
#   gate.sh OLD NEW
set -euo pipefail

bx-scan "$1" --config threads -o old.ndjson
bx-scan "$2" --config threads -o new.ndjson
bx-cv new.ndjson --max-cv 3 | bx-render md -o repeatability.md
bx-diff old.ndjson new.ndjson --gate --margin 5 | bx-render md -o comparison.md

#!/usr/bin/env bash
# Attacks a server of your own at rising rates, and writes the results as JSON lines.
# When the reader of the pipe ends, so does the attack.
set -euo pipefail
url=$1
for rate in 25 50 100 200 400 800; do
  echo "GET $url" | vegeta attack -name "${rate}rps" -rate "$rate" -duration 5s -timeout 2s | vegeta encode
done

#!/usr/bin/env bash
# Runs the end-to-end tests, or with --bench the benchmark, against ../retablo.vsix.
# They need code-server and chromium on PATH.
set -euo pipefail
cd "$(dirname "$0")/.."

# The timeout is for each file. Whatever a file leaves running, it ends with its last test.
run=(node --test --test-concurrency=1 --test-reporter=spec --test-timeout=900000 --test-force-exit "$@" e2e/*.test.mjs)
if [[ ${1:-} == --bench ]]; then run=(node e2e/bench.mjs "${@:2}"); fi

# Editors and browsers phone home, so where the system allows it they get only a loopback.
if unshare -n true 2>/dev/null; then
  exec unshare -n bash -c 'ip link set lo up && exec "$@"' bash "${run[@]}"
fi
exec "${run[@]}"

#!/usr/bin/env bash
# Usage: fuzz/run.sh iprop|ips|mesa|motion [LIBFUZZER_FLAG]...
set -euo pipefail
cd "$(dirname "$0")"

target=${1:?name a target: iprop, ips, mesa or motion}
shift
flags=(-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-{level=4,inline-8bit-counters,pc-table,trace-compares}
  --cfg fuzzing -Cdebug-assertions -Coverflow-checks)
if [ -f "corpus/$target.dict" ]; then set -- "-dict=corpus/$target.dict" "$@"; fi
mkdir -p artifacts "corpus/$target"
# With a named platform, build scripts and macros are not instrumented.
RUSTFLAGS=${flags[*]} cargo run --release --target "$(rustc --print host-tuple)" --bin "$target" -- \
  "corpus/$target" "-artifact_prefix=artifacts/$target-" -timeout=30 "$@"

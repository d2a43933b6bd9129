#!/usr/bin/env bash
# Runs the end-to-end tests against ../retablo.vsix. They need code-server and chromium on PATH.
#
#   run.sh [--retry] [--OPTION-OF-NODE...] [FILE...]   all the tests, or those of some files, as e2e/vscode/lab.mjs
#   run.sh --bench [SCENE]                             the benchmark
#
# With --retry, what fails is run once more. SCREENSHOTS=1 keeps a picture of each main step in e2e/screenshots/.
set -euo pipefail

# Editors and browsers phone home, so where the system allows it they get only a loopback.
if [[ -z ${E2E_ISOLATED:-} ]] && unshare -n true 2>/dev/null; then
  E2E_ISOLATED=1 exec unshare -n bash -c 'ip link set lo up && exec bash "$@"' bash "$0" "$@"
fi
cd "$(dirname "$0")/.."
if [[ ${1:-} == --bench ]]; then exec node e2e/bench.mjs "${@:2}"; fi

# The timeout is for each file. Whatever a file leaves running, it ends with its last test.
options=(--test --test-reporter=spec --test-timeout=900000 --test-force-exit)
files=() retries=
for word; do
  case $word in
    --retry) retries=1 ;;
    -*) options+=("$word") ;;
    *) files+=("$word") ;;
  esac
done
((${#files[@]})) || files=(e2e/*.test.mjs)

# The subjects of vscode.test.mjs note there that they have passed, and are then left out.
PASSED_SUBJECTS=$(mktemp)
export PASSED_SUBJECTS
trap 'rm -f "$PASSED_SUBJECTS"' EXIT

run() {
  failed=()
  for file; do node "${options[@]}" "$file" || failed+=("$file"); done
}

run "${files[@]}"
if ((${#failed[@]})) && [[ $retries ]]; then
  repeated=("${failed[@]}")
  printf '\n== FAILED, and run once more without the subjects that passed: %s\n' "${repeated[*]}"
  run "${repeated[@]}"
  ((${#failed[@]})) || printf '\n== Passed only at the second try: %s\n' "${repeated[*]}"
fi
if ((${#failed[@]})); then
  printf '\n== FAILED: %s\n' "${failed[*]}"
  exit 1
fi

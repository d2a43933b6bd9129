#!/usr/bin/env bash
# Fails if a grammar's word lists or committed parser are stale, or if its tests fail. `--update` refreshes them first.
set -euo pipefail
cd "$(dirname "$0")"

# Another version writes another parser.c.
version=0.26.7
if [[ "$(tree-sitter --version 2>/dev/null) " != "tree-sitter $version "* ]]; then
  echo "This needs tree-sitter $version on PATH: conda-forge, npm and crates.io have it as tree-sitter-cli." >&2
  exit 2
fi
if [[ $# -gt 1 || ${1:---update} != --update ]]; then
  echo "usage: grammars/check.sh [--update]" >&2
  exit 2
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export TREE_SITTER_LIBDIR=$scratch/lib

generate() {
  python3 words.py "$1"
  for grammar in "$1"/*/grammar.js; do
    (cd "$(dirname "$grammar")" && tree-sitter generate --js-runtime native)
  done
}

if [[ $# -eq 1 ]]; then
  generate .
else
  cp -R . "$scratch/fresh"
  generate "$scratch/fresh"
  if ! diff -rq . "$scratch/fresh"; then
    echo "Generated files are stale: run grammars/check.sh --update." >&2
    exit 1
  fi
fi

# This also compiles every query.
for grammar in */grammar.js; do
  echo "$(dirname "$grammar"):"
  (cd "$(dirname "$grammar")" && tree-sitter test --overview-only)
done

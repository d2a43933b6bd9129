#!/usr/bin/env bash
# Prints what the Markdown pages under the current folder link to and it lacks, by paths from that folder.
set -euo pipefail
find . -name '*.md' | while read -r page; do
  { grep -oE '\]\([^)#: ]+[)#]' "$page" || true; } | sed 's/^](//; s/.$//' | while read -r link; do
    [ -e "${page%/*}/$link" ] || echo "${page%/*}/$link"
  done
done | sed -E -e 's|^\./||' -e ':up' -e 's|[^/.][^/]*/\.\./||' -e 't up' | sort -u

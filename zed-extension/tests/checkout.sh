#!/usr/bin/env bash
# Makes a new repository in the folder given, with the grammars and the extension as they are in
# the working tree, so that a test sees uncommitted work and changes nothing of the real checkout.
set -euo pipefail
mkdir -p "$1"
copy=$(cd "$1" && pwd)
cd "$(dirname "$0")/../.."
git ls-files -z --cached --others --exclude-standard .gitignore grammars zed-extension |
  tar --null --ignore-failed-read -cf - -T - | tar -xf - -C "$copy"
cd "$copy"
git init --quiet
git add .
git -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit --quiet -m "A copy"

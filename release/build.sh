#!/usr/bin/env bash
# Builds this platform's archive and .vsix into target/dist/. It needs Rust and Node.js.
#
#   release/build.sh                  builds the program in release mode first
#   release/build.sh --server PATH    packs a program that is already built
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
extension=$root/vscode-extension

[ -d "$extension/node_modules" ] || npm ci --prefix "$extension" --loglevel=error
npm run --silent --prefix "$extension" package -- "$@"

# The archive takes the very program and licences that the extension holds.
program=$(find "$extension/dist" -maxdepth 1 -name retablo -o -name retablo.exe)
name=$("$program" --version | tr ' ' -)-$(rustc --print host-tuple)
dist=$root/target/dist
rm -rf "$dist"
mkdir -p "$dist/$name/completions"
cp "$program" "$extension"/dist/{LICENSE-MIT,LICENSE-APACHE,NOTICE,THIRD-PARTY-LICENSES} "$dist/$name/"

# The manual, the showcase, what Neovim and Helix need, and whatever those pages link to in turn.
wanted=$(printf '%s\n' README.md docs fixtures grammars editors/install-grammars.sh)
while [ -n "$wanted" ] && [ "$wanted" != "${copied:-}" ]; do
  copied=$wanted
  tar -C "$root" --exclude target --exclude node_modules -cf - -T - <<<"$wanted" | tar -C "$dist/$name" -xf -
  wanted=$(cd "$dist/$name" && "$root/release/broken-links.sh")
done

for shell in bash:retablo.bash zsh:_retablo fish:retablo.fish powershell:_retablo.ps1; do
  "$program" completions "${shell%:*}" >"$dist/$name/completions/${shell#*:}"
done

cd "$dist"
tar -czf "$name.tar.gz" "$name"
rm -r "$name"
cp "$extension/retablo.vsix" "$name.vsix"
ls "$dist"/*

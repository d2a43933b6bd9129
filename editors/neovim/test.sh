#!/usr/bin/env bash
# Runs the set-up of docs/neovim.md in a headless Neovim, which must be on PATH. Takes the server's path.
set -euo pipefail
source "$(dirname "$0")/../sandbox.sh"

mkdir -p "$HOME/.config/nvim"
block neovim.md lua 1 >"$HOME/.config/nvim/init.lua"
"$root/editors/install-grammars.sh" neovim
timeout 180 nvim --headless -u "$HOME/.config/nvim/init.lua" -l "$root/editors/neovim/test.lua"

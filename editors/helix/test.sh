#!/usr/bin/env bash
# Runs the set-up of docs/helix.md in Helix under tmux, which must both be on PATH. Takes the server's path.
set -euo pipefail
source "$(dirname "$0")/../sandbox.sh"

mkdir -p "$HOME/.config/helix"
block helix.md toml 1 >"$HOME/.config/helix/languages.toml"
block helix.md toml 2 >"$HOME/.config/helix/config.toml"
"$root/editors/install-grammars.sh" helix

terminal() { tmux -u -S "$HOME/tmux" -f /dev/null "$@"; }
trap 'terminal kill-server; sleep 0.5; rm -rf "$HOME"' EXIT
screen() { terminal capture-pane -p "$@"; }
shows() { screen | grep -F -- "$1" >/dev/null; }
lacks() { ! shows "$1"; }
enter() { terminal send-keys -l -- "$1" && terminal send-keys Enter; }
await() {
  for _ in $(seq 100); do
    if "${@:2}"; then echo "  $1" && return; fi
    sleep 0.2
  done
  screen
  echo "no $1" >&2
  exit 1
}
is_coloured() { [ "$(screen -e | head -8 | grep -o '38;2;[0-9;]*m' | sort -u | wc -l)" -ge 6 ]; }

# FILE WORD TYPO NAME HINT
use() {
  echo "$1"
  sed -e "s/$4/zuzu/g" "$1" >expected
  sed -i -e "s/$2/$3/" -e '$s/$/   /' "$1"
  enter ":open $1"
  await diagnostic shows "● 1"
  await colours is_coloured
  enter "/$3"
  terminal send-keys Space a
  await "fix on offer" shows "$2"
  terminal send-keys Enter
  await fix lacks "$3"
  await "inlay hint" shows "$5"
  enter "/$4"
  terminal send-keys Space r
  await "prompt for a name" shows rename-to:
  terminal send-keys C-u
  enter zuzu
  await rename shows zuzu
  enter :write
  await "format on save" cmp -s expected "$1"
}

terminal new-session -d -x 120 -y 30 env COLORTERM=truecolor hx
await Helix shows NOR
use sample.ips oval ovla radius ": i32"
use sample.motion head haed deep "ends 0.3 s"
use sample.mesa cartulina cartulnia HARINA "ilustración 0:00"
enter ":open sample.motion"
terminal send-keys Space a
await "preview on offer" shows "Preview in the browser"
terminal send-keys Enter
await "preview's address" shows "The preview is at http://127.0.0.1:"

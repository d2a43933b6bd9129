#!/usr/bin/env bash
# Compiles the three tree-sitter grammars, and puts them with their queries where Neovim or Helix looks.
set -euo pipefail
grammars=$(cd "$(dirname "$0")/../grammars" && pwd)

# The queries name their captures as Zed does.
renames=(-e 's/@title/@markup.heading/g')
case ${1:-} in
  neovim)
    runtime=${2:-${XDG_DATA_HOME:-$HOME/.local/share}/${NVIM_APPNAME:-nvim}/site}
    parsers=$runtime/parser
    queries=(highlights folds)
    ;;
  helix)
    runtime=${2:-${XDG_CONFIG_HOME:-$HOME/.config}/helix/runtime}
    parsers=$runtime/grammars
    queries=(highlights)
    renames+=(
      -e 's/@number/@constant.numeric/g'
      -e 's/@property/@variable.other.member/g'
      -e 's/@keyword\.(conditional|repeat|import|return)/@keyword.control.\1/g'
    )
    ;;
  *)
    echo "usage: $0 neovim|helix [RUNTIME-FOLDER]" >&2
    exit 2
    ;;
esac

for language in ips motion mesa; do
  mkdir -p "$parsers" "$runtime/queries/$language"
  # An editor that is running has the old file mapped, so it is replaced and never written over.
  "${CC:-cc}" -shared -fPIC -O2 -I "$grammars/$language/src" "$grammars/$language"/src/*.c -o "$parsers/$language.new"
  mv "$parsers/$language.new" "$parsers/$language.so"
  for query in "${queries[@]}"; do
    sed -E "${renames[@]}" "$grammars/$language/queries/$query.scm" >"$runtime/queries/$language/$query.scm"
  done
done
echo "Installed ips, motion and mesa in $runtime"

# Sourced by an editor's test, whose first argument is the server: an empty home with `retablo` on PATH.
server=$(realpath "${1:?usage: $0 PATH-TO-RETABLO}")
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
HOME=$(mktemp -d)
trap 'rm -rf "$HOME"' EXIT
unset XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME XDG_CACHE_HOME NVIM_APPNAME
mkdir "$HOME/bin"
ln -s "$server" "$HOME/bin/retablo"
export HOME PATH=$HOME/bin:$PATH
cp -r "$root/editors/samples" "$HOME/project"
cd "$HOME/project"

# Prints the Nth block of code in a LANGUAGE from a PAGE of the manual.
block() {
  awk -v fence='```'"$2" -v wanted="$3" '
    /^```/ { inside = $0 == fence && ++count == wanted; next }
    inside' "$root/docs/$1"
}

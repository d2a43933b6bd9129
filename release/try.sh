#!/usr/bin/env bash
# Unpacks the archive of target/dist/ outside the checkout, and has it do retablo's main jobs there.
# OLDEST_GLIBC names a version, such as 2.35, that a Linux build must run on.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
folder=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; cd /; rm -rf "$folder"' EXIT
cd "$folder"
tar -xzf "$root"/target/dist/*.tar.gz --strip-components 1

fail() { echo "the archive $1" >&2; exit 1; }
is_png() { [ "$(head -c 4 "$1" | tail -c 3)" = PNG ]; }

if [ "$(uname)" = Linux ]; then
  needed=$(readelf --dynamic retablo | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p')
  foreign=$(grep -Ev '^(libc|libm|libdl|libpthread|librt|libgcc_s|ld-linux[^.]*)\.so' <<<"$needed" || true)
  [ -z "$foreign" ] || fail "needs $foreign"
  glibc=$(readelf --version-info retablo | sed -n 's/.*GLIBC_\([0-9][0-9.]*\).*/\1/p' | sort -V | tail -n 1)
  echo "It needs glibc $glibc."
  printf '%s\n' "$glibc" "${OLDEST_GLIBC:-$glibc}" | sort -C -V || fail "does not run on glibc $OLDEST_GLIBC"
fi

broken=$("$root/release/broken-links.sh")
[ -z "$broken" ] || fail "lacks what its manual links to: $broken"

for source in ips/market-stall.ips motion/beach-toll.motion mesa/pan.mesa; do
  ./retablo check "fixtures/$source"
  ./retablo render "fixtures/$source" -o picture.png
  is_png picture.png || fail "does not draw $source"
  rm picture.png
done

./retablo preview fixtures/ips/market-stall.ips --no-open >preview.log 2>&1 &
server=$!
for _ in $(seq 100); do
  address=$(grep -o 'http://[^ ]*' preview.log) && break
  sleep 0.1
done
curl --silent --fail --noproxy '*' "$address" | grep -i '<script' >/dev/null || fail "does not serve its pane"
curl --silent --fail --noproxy '*' "${address}frame.png" -o frame.png
is_png frame.png || fail "does not serve a frame"

message='{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}'
answer=$({ printf 'Content-Length: %d\r\n\r\n%s' ${#message} "$message"; sleep 2; } | ./retablo lsp || true)
[[ $answer == *hoverProvider* ]] || fail "does not answer an editor"
echo "The archive works."

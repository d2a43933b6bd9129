#!/usr/bin/env bash
# Drives a real Zed, on Debian and as root. It installs about 4 GB under $RIGS the first time.
# RETABLO names the server to try; without it, one is built. Arguments go to `node --test`.
set -euo pipefail
cd "$(dirname "$0")/.."

# Zed refuses root and so runs as `nobody`, who cannot read root's cache.
export RIGS=${RIGS:-/var/tmp/retablo-rigs}

packages=(xvfb xdotool imagemagick iproute2 mesa-vulkan-drivers fonts-dejavu-core
  clang-19 lld-19 wasi-libc libclang-rt-19-dev-wasm32)
if ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${packages[@]}"
fi
[[ -d $RIGS/zed ]] || micromamba create -q -y -p "$RIGS/zed" -c conda-forge zed=0.226.4
[[ -d $RIGS/rust ]] || micromamba create -q -y -p "$RIGS/rust" -c conda-forge rust=1.95.0 rust-src=1.95.0

# conda-forge has no standard library for this target, so it is built too.
PATH=$RIGS/rust/bin:$PATH RUSTC_BOOTSTRAP=1 RUSTFLAGS="-Clink-self-contained=no -L/usr/lib/wasm32-wasi" \
  cargo build --quiet --locked -Zbuild-std=std,panic_abort --target wasm32-wasip2
if [[ -z ${RETABLO:-} ]]; then
  (cd .. && cargo build --quiet --workspace --bins)
  export RETABLO=$PWD/../target/debug/retablo
fi

# Zed phones home, so it gets only a loopback.
exec unshare -n bash -c 'ip link set lo up && exec "$@"' bash \
  node --test --test-reporter=spec --test-timeout=900000 --test-force-exit "$@" e2e/zed.test.mjs

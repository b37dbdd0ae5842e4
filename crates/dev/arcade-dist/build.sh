#!/usr/bin/env bash
# Builds the programs as they are shipped, and prints the folder that holds them.
# Any arguments go to `cargo build`.
set -euo pipefail
cd "$(dirname "$0")/../../.."

host=$(rustc --print host-tuple)
if [[ $host == *-linux-* ]]; then
    # A static program runs on any distribution. It also starts sooner, because it loads no
    # library and, at a fixed address, relocates nothing. It cannot look `getrandom` up at run
    # time, so it is told to call it directly. The C library stays the host's, because musl's
    # allocator makes the Tetris player much slower.
    export RUSTFLAGS="${RUSTFLAGS:-} -C target-feature=+crt-static -C relocation-model=static \
        --cfg getrandom_backend=\"linux_getrandom\""
fi

packages=()
for manifest in crates/*/Cargo.toml; do
    packages+=(-p "$(basename "$(dirname "$manifest")")")
done
# Naming the target keeps the flags away from macros, which cannot be linked statically.
cargo build --locked --profile shipped --target "$host" "${packages[@]}" "$@"
echo "${CARGO_TARGET_DIR:-target}/$host/shipped"

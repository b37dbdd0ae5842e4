# Shortcuts only: each recipe is a command or two that work as well without `just`.

set positional-arguments

# List the recipes
default:
    @just --list --unsorted

# Run a program: just run coinwar --seed 1668
run name *args:
    @shift; cargo run -q -p {{name}} -- "$@"

# Run the tests
test *args:
    cargo test "$@"

# Check the format, and run clippy
lint:
    cargo fmt --all --check
    cargo clippy --workspace --all-targets -- -D warnings

# Rewrite the snapshots, and show the changes to read before committing them
snapshots:
    INSTA_UPDATE=always cargo test
    git status --short -- '*.snap'
    git diff -- '*.snap'

# Check the deep rows of the perft table
perft:
    cargo test --release -p arcade-chess --test arcade-chess -- --ignored

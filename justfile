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

# Measure the Tetris computer player over 100 games, which takes some minutes
tetris-autoplay:
    cargo build --release -p tetris-cli
    bash -c 'time target/release/tetris-cli autoplay --games 100 --seed 1' | awk '/^Game/ { n++; sum += $6; squares += $6 * $6; pieces += $10 } \
        END { printf "mean %.0f rows, standard error %.0f, %d pieces\n", sum / n, sqrt((squares - sum * sum / n) / (n - 1) / n), pieces }'

# Film Tetris for the docs (needs the Python packages pillow and pyte, and the DejaVu fonts)
tetris-picture:
    cargo build -p tetris-cli
    tools/picture.py docs/images/tetris.gif --size 80x20 --skip 1 --keys "$(cat tools/tetris-keys.txt)" -- target/debug/tetris-cli --bonus --seed 4 --tick 3600000

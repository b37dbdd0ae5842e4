//! `chess-cli perft`: counts that check the move generator against another.

use arcade_chess::Position;
use arcade_core::{Console, Result};

/// Prints the number of ways to play `depth` plies from `position`, by first move and in all.
pub fn run(position: &Position, depth: u32, console: &mut Console) -> Result {
    let Some(depth_left) = depth.checked_sub(1) else {
        return writeln!(console, "Nodes: {}", position.perft(0));
    };
    let mut moves = position.legal_moves();
    moves.sort_by_cached_key(ToString::to_string);
    let mut total = 0;
    for chess_move in moves {
        let nodes = position.after(chess_move).perft(depth_left);
        total += nodes;
        writeln!(console, "{chess_move}: {nodes}")?;
        console.flush()?;
    }
    writeln!(console, "Nodes: {total}")
}

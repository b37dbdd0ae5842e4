//! Static exchange evaluation: what a move wins once both sides have finished capturing on its
//! square.

use arcade_chess::{Bitboard, Move, Position, Role};

use crate::score::Score;

/// A piece's rough value, for exchanges and for ordering moves.
pub(crate) fn piece_value(role: Role) -> Score {
    [100, 320, 330, 500, 950, 10_000][role as usize]
}

/// The material that `chess_move` takes and promotes to, before any reply.
pub(crate) fn gain(position: &Position, chess_move: Move) -> Score {
    let promotion = chess_move
        .promotion
        .map_or(0, |role| piece_value(role) - piece_value(Role::Pawn));
    position.victim(chess_move).map_or(0, piece_value) + promotion
}

/// Whether `chess_move` wins at least `threshold`, when each side recaptures with its cheapest
/// piece.
pub(crate) fn wins_at_least(position: &Position, chess_move: Move, threshold: Score) -> bool {
    let board = position.board();
    let mut occupied = board.occupied() ^ Bitboard::of(chess_move.from);
    let mut at_stake = chess_move
        .promotion
        .or(board.role_at(chess_move.from))
        .map_or(0, piece_value);
    // `lead` is how far `side`, which captured last, is beyond what it needs.
    let mut side = position.turn();
    let mut lead = gain(position, chess_move) - threshold;
    while lead >= 0 {
        if lead >= at_stake {
            return side == position.turn();
        }
        let attackers = board.attackers(!side, chess_move.to, occupied) & occupied;
        let attacker = |role| Some((role, (attackers & board.by_role(role)).first()?));
        let Some((role, from)) = Role::ALL.into_iter().find_map(attacker) else {
            return side == position.turn();
        };
        occupied ^= Bitboard::of(from);
        (side, lead, at_stake) = (!side, at_stake - lead - 1, piece_value(role));
    }
    false
}

#[cfg(test)]
mod tests {
    use arcade_chess::Rules;

    use super::*;

    #[test]
    fn exchanges_come_to_their_exact_value() {
        let exchanges = [
            ("k7/8/8/4p3/8/8/8/K3R3 w", "e1e5", 100),
            ("k7/8/3p4/4p3/8/8/8/K3R3 w", "e1e5", -400),
            ("k3r3/8/8/4p3/8/8/4R3/K3R3 w", "e2e5", 100),
            ("8/8/3k4/4p3/8/8/4R3/K3R3 w", "e2e5", 100),
            ("k7/8/3p4/8/8/5N2/8/K3R3 w", "f3e5", -220),
            ("k6r/4P3/8/8/8/8/8/K7 w", "e7e8q", -100),
        ];
        for (fen, name, value) in exchanges {
            let position = Position::from_fen(Rules::Standard, fen).unwrap();
            let chess_move = position.move_named(name).unwrap();
            assert!(wins_at_least(&position, chess_move, value), "{fen}");
            assert!(!wins_at_least(&position, chess_move, value + 1), "{fen}");
        }
    }
}

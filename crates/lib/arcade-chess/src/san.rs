//! Writing a move in Standard Algebraic Notation, as the PGN standard defines it.

use crate::moves::Move;
use crate::piece::Role;
use crate::position::Position;

/// How much of its square a piece must give, to be told from the others that can make its move.
#[derive(PartialEq)]
enum Origin {
    Nothing,
    File,
    Rank,
    Square,
}

impl Position {
    /// The legal `chess_move` in SAN: `Nf3`, `exd8=Q+`, `O-O`. A game without check has no `+` or
    /// `#`.
    pub fn san(&self, chess_move: Move) -> String {
        let mut san = match (
            self.mover(chess_move),
            chess_move.to.file() as i8 - chess_move.from.file() as i8,
        ) {
            (Role::King, 2) => "O-O".to_owned(),
            (Role::King, -2) => "O-O-O".to_owned(),
            (role, _) => self.san_of_piece(role, chess_move),
        };
        let next = self.after(chess_move);
        if next.in_check() {
            san.push(if next.legal_moves().is_empty() {
                '#'
            } else {
                '+'
            });
        }
        san
    }

    /// The role of the piece that makes the legal `chess_move`.
    pub(crate) fn mover(&self, chess_move: Move) -> Role {
        let role = self.board.role_at(chess_move.from);
        role.expect("a legal move starts at a piece")
    }

    /// Whether SAN gives the rank, and not the file, that the legal `chess_move` leaves.
    pub(crate) fn needs_rank_alone(&self, chess_move: Move) -> bool {
        self.origin(self.mover(chess_move), chess_move) == Origin::Rank
    }

    fn san_of_piece(&self, role: Role, chess_move: Move) -> String {
        let mut san = String::new();
        if role != Role::Pawn {
            san.push(role.letter());
        }
        let from = chess_move.from.to_string();
        san += match self.origin(role, chess_move) {
            Origin::Nothing => "",
            Origin::File => &from[..1],
            Origin::Rank => &from[1..],
            Origin::Square => &from,
        };
        if self.victim(chess_move).is_some() {
            san.push('x');
        }
        san += &chess_move.to.to_string();
        if let Some(new) = chess_move.promotion {
            san.extend(['=', new.letter()]);
        }
        san
    }

    fn origin(&self, role: Role, chess_move: Move) -> Origin {
        let mut rivals = self.legal_moves();
        rivals.retain(|other| {
            other.to == chess_move.to && other.from != chess_move.from && self.mover(*other) == role
        });
        if role == Role::Pawn && self.victim(chess_move).is_some() {
            Origin::File
        } else if rivals.is_empty() {
            Origin::Nothing
        } else if rivals
            .iter()
            .all(|rival| rival.from.file() != chess_move.from.file())
        {
            Origin::File
        } else if rivals
            .iter()
            .all(|rival| rival.from.rank() != chess_move.from.rank())
        {
            Origin::Rank
        } else {
            Origin::Square
        }
    }
}

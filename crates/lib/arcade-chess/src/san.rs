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
    /// The legal move `step` in SAN: `Nf3`, `exd8=Q+`, `O-O`. A game without check has no `+` or `#`.
    pub fn san(&self, step: Move) -> String {
        let mut san = match (
            self.mover(step),
            step.to.file() as i8 - step.from.file() as i8,
        ) {
            (Role::King, 2) => "O-O".to_owned(),
            (Role::King, -2) => "O-O-O".to_owned(),
            (role, _) => self.san_of_piece(role, step),
        };
        let next = self.after(step);
        if next.in_check() {
            san.push(if next.legal_moves().is_empty() {
                '#'
            } else {
                '+'
            });
        }
        san
    }

    /// The role of the piece that makes the legal move `step`.
    pub(crate) fn mover(&self, step: Move) -> Role {
        let role = self.board.role_at(step.from);
        role.expect("a legal move starts at a piece")
    }

    /// Whether SAN gives the rank, and not the file, that the legal move `step` leaves.
    pub(crate) fn needs_rank_alone(&self, step: Move) -> bool {
        self.origin(self.mover(step), step) == Origin::Rank
    }

    fn san_of_piece(&self, role: Role, step: Move) -> String {
        let mut san = String::new();
        if role != Role::Pawn {
            san.push(role.letter());
        }
        let from = step.from.to_string();
        san += match self.origin(role, step) {
            Origin::Nothing => "",
            Origin::File => &from[..1],
            Origin::Rank => &from[1..],
            Origin::Square => &from,
        };
        if self.victim(step).is_some() {
            san.push('x');
        }
        san += &step.to.to_string();
        if let Some(new) = step.promotion {
            san.extend(['=', new.letter()]);
        }
        san
    }

    fn origin(&self, role: Role, step: Move) -> Origin {
        let mut rivals = self.legal_moves();
        rivals.retain(|other| {
            other.to == step.to && other.from != step.from && self.mover(*other) == role
        });
        if role == Role::Pawn && self.victim(step).is_some() {
            Origin::File
        } else if rivals.is_empty() {
            Origin::Nothing
        } else if rivals
            .iter()
            .all(|rival| rival.from.file() != step.from.file())
        {
            Origin::File
        } else if rivals
            .iter()
            .all(|rival| rival.from.rank() != step.from.rank())
        {
            Origin::Rank
        } else {
            Origin::Square
        }
    }
}

//! A review in words, for a person and for a PGN file.

use arcade_chess::Color;
use arcade_pgn::Annotation;

use super::{Grade, Review};

impl Review {
    /// Each poor move with its comment, and then how many each side made.
    pub fn report(&self) -> String {
        let line = |ply| Some(format!("{} {}", self.move_name(ply)?, self.comment(ply)?));
        let poor_moves = (0..self.faults.len()).filter_map(line);
        let lines: Vec<String> = poor_moves
            .chain(Color::ALL.map(|color| self.tally(color)))
            .collect();
        lines.join("\n")
    }

    /// What a PGN file says about each move.
    pub fn annotations(&self) -> Vec<Option<Annotation>> {
        let annotation = |ply| {
            let fault = self.fault(ply)?;
            Some(Annotation {
                glyph: Some(fault.grade.glyph()),
                comment: self.comment(ply)?,
                variation: fault.better.clone(),
            })
        };
        (0..self.faults.len()).map(annotation).collect()
    }

    /// The move at this place in the game, with its number and its sign: `12... Nf6??`.
    pub fn move_name(&self, ply: usize) -> Option<String> {
        let (position, chess_move) = self.game.history().nth(ply)?;
        Some(position.numbered_line(&[chess_move]).concat() + self.sign(ply))
    }

    /// The sign of the move at this place, which is empty for a sound move.
    pub fn sign(&self, ply: usize) -> &'static str {
        self.fault(ply).map_or("", |fault| fault.grade.sign())
    }

    /// The sentences that say what is wrong with the move at this place, and what was better.
    pub fn comment(&self, ply: usize) -> Option<String> {
        let fault = self.fault(ply)?;
        let better = self.game.positions()[ply].san(*fault.better.first()?);
        let article = if fault.grade == Grade::Inaccuracy {
            "An"
        } else {
            "A"
        };
        let next = self.game.positions()[ply + 1];
        let why = match (&fault.reason, self.assessments[ply + 1].line.first()) {
            (Some(reason), _) => format!(": it {reason}"),
            (None, Some(&reply)) => format!(". {} can answer {}", next.turn(), next.san(reply)),
            (None, None) => String::new(),
        };
        Some(format!(
            "{article} {}{why}. Better was {better}.",
            fault.grade
        ))
    }

    /// The better line for the move at this place: `12... Be7 13. O-O d6`.
    pub fn better_line(&self, ply: usize) -> Option<String> {
        let better = &self.fault(ply)?.better;
        Some(self.game.positions()[ply].numbered_line(better).join(" "))
    }

    /// `White: 2 inaccuracies, 0 mistakes, 1 blunder.`.
    pub fn tally(&self, color: Color) -> String {
        let counted = |grade| match (self.count(color, grade), grade) {
            (1, _) => format!("1 {grade}"),
            (count, Grade::Inaccuracy) => format!("{count} inaccuracies"),
            (count, _) => format!("{count} {grade}s"),
        };
        format!("{color}: {}.", Grade::ALL.map(counted).join(", "))
    }
}

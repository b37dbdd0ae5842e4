//! A breadth-first search of the places that the falling piece can reach.

use super::Plan;
use super::features::{Features, Surveyor};
use super::field::{Bits, Field, ShapeMask};
use crate::classic::{FallingPiece, Move};

struct Rotation {
    /// The falling piece, in this rotation.
    piece: FallingPiece,
    mask: ShapeMask,
    /// For each row, and one below the floor, the columns where it is legal.
    legal: Vec<Bits>,
    /// The legal columns that the search has not come to.
    unvisited: Vec<Bits>,
}

/// A place that the piece can reach, and the last step of the shortest way there.
#[derive(Clone, Copy)]
pub struct Place {
    row: usize,
    col: usize,
    rotation: usize,
    /// The index of the place before, and the move from it. The start has none.
    from: Option<(usize, Move)>,
}

pub struct Search {
    /// Each rotation is a quarter turn after the one before. A symmetric shape has fewer than four.
    rotations: Vec<Rotation>,
    /// The places that have been reached, with those that take the fewest moves first.
    places: Vec<Place>,
}

impl Search {
    pub fn new(field: &Field, start: FallingPiece) -> Self {
        let is_new = |turned: &FallingPiece| turned.shape != start.shape;
        let turns = std::iter::successors(Some(start), |last| Some(last.rotated()).filter(is_new));
        let rotations: Vec<Rotation> = turns.map(|piece| Rotation::new(field, piece)).collect();
        let places = Vec::with_capacity(rotations.len() * field.rows.len() * field.cols);
        let mut search = Self { rotations, places };
        search.visit(0, start.row, start.col, None);
        let mut next = 0;
        while next < search.places.len() {
            search.visit_neighbours(next);
            next += 1;
        }
        search
    }

    /// The places from which the piece cannot move down.
    pub fn landings(&self) -> impl Iterator<Item = &Place> {
        let legal_below = |place: &Place| self.rotations[place.rotation].legal[place.row + 1];
        let rests = move |place: &&Place| legal_below(place) >> place.col & 1 == 0;
        self.places.iter().filter(rests)
    }

    /// The features of `landing`, on the field that was searched.
    pub fn measure(&self, landing: &Place, surveyor: &mut Surveyor) -> Features {
        let mask = &self.rotations[landing.rotation].mask;
        surveyor.measure(mask, landing.row, landing.col)
    }

    /// The shortest way to `landing`, with a drop for its last moves down.
    pub fn plan_for(&self, landing: &Place) -> Plan {
        let way_back = std::iter::successors(landing.from, |&(index, _)| self.places[index].from);
        let moves_back = way_back.map(|(_, piece_move)| piece_move);
        let mut moves: Vec<Move> = moves_back
            .skip_while(|&piece_move| piece_move == Move::Down)
            .collect();
        moves.reverse();
        moves.push(Move::Drop);
        let landing = FallingPiece {
            row: landing.row as isize,
            col: landing.col as isize,
            ..self.rotations[landing.rotation].piece
        };
        Plan { landing, moves }
    }

    /// Down is tried last, so that a plan turns and slides as high up as it can.
    fn visit_neighbours(&mut self, index: usize) {
        let Place {
            row, col, rotation, ..
        } = self.places[index];
        let (row, col) = (row as isize, col as isize);
        let turned = if rotation + 1 == self.rotations.len() {
            0
        } else {
            rotation + 1
        };
        let (old, new) = (
            &self.rotations[rotation].piece,
            &self.rotations[turned].piece,
        );
        let (drow, dcol) = (new.row - old.row, new.col - old.col);
        self.visit(turned, row + drow, col + dcol, Some((index, Move::Rotate)));
        self.visit(rotation, row, col - 1, Some((index, Move::Left)));
        self.visit(rotation, row, col + 1, Some((index, Move::Right)));
        self.visit(rotation, row + 1, col, Some((index, Move::Down)));
    }

    /// Adds a place, if it is legal and new.
    fn visit(&mut self, rotation: usize, row: isize, col: isize, from: Option<(usize, Move)>) {
        let (Ok(row), Ok(col)) = (usize::try_from(row), usize::try_from(col)) else {
            return;
        };
        if let Some(unvisited) = self.rotations[rotation].unvisited.get_mut(row)
            && *unvisited >> col & 1 == 1
        {
            *unvisited ^= 1 << col;
            self.places.push(Place {
                row,
                col,
                rotation,
                from,
            });
        }
    }
}

impl Rotation {
    fn new(field: &Field, piece: FallingPiece) -> Self {
        let mask = ShapeMask::of(&piece.shape);
        let legal = (0..=field.rows.len()).map(|row| field.legal_cols(&mask, row));
        let legal: Vec<Bits> = legal.collect();
        let unvisited = legal.clone();
        Self {
            piece,
            mask,
            legal,
            unvisited,
        }
    }
}

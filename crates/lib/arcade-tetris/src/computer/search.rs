//! A breadth-first search of the places that the falling piece can reach.

use super::Plan;
use super::field::{Bits, Field, Stencil};
use crate::classic::{FallingPiece, Move};

/// One way that the piece can face.
struct Facing {
    /// The falling piece, turned to face this way.
    piece: FallingPiece,
    stencil: Stencil,
    /// For each row, and one below the floor, the columns where it is legal.
    legal: Vec<Bits>,
    /// The legal columns that the search has not come to.
    unvisited: Vec<Bits>,
}

/// A place that the piece can reach, and the last step of the shortest way there.
#[derive(Clone, Copy)]
pub struct Place {
    pub row: usize,
    pub col: usize,
    facing: usize,
    /// The index of the place before, and the move from it. The start has none.
    from: Option<(usize, Move)>,
}

pub struct Search {
    /// Each is a turn on from the one before. A shape that repeats has fewer than four.
    facings: Vec<Facing>,
    /// The nearest come first.
    places: Vec<Place>,
}

impl Search {
    pub fn new(field: &Field, start: FallingPiece) -> Self {
        let is_new = |turned: &FallingPiece| turned.shape != start.shape;
        let turns = std::iter::successors(Some(start), |last| Some(last.rotated()).filter(is_new));
        let facings: Vec<Facing> = turns.map(|piece| Facing::new(field, piece)).collect();
        let places = Vec::with_capacity(facings.len() * field.rows.len() * field.cols);
        let mut search = Self { facings, places };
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
        let legal_below = |place: &Place| self.facings[place.facing].legal[place.row + 1];
        let rests = move |place: &&Place| legal_below(place) >> place.col & 1 == 0;
        self.places.iter().filter(rests)
    }

    pub fn stencil(&self, place: &Place) -> &Stencil {
        &self.facings[place.facing].stencil
    }

    /// The shortest way to `landing`, with a drop for its last moves down.
    pub fn plan_for(&self, landing: &Place) -> Plan {
        let way_back = std::iter::successors(landing.from, |&(index, _)| self.places[index].from);
        let steps = way_back.map(|(_, step)| step);
        let mut moves: Vec<Move> = steps.skip_while(|&step| step == Move::Down).collect();
        moves.reverse();
        moves.push(Move::Drop);
        let landing = FallingPiece {
            row: landing.row as isize,
            col: landing.col as isize,
            ..self.facings[landing.facing].piece
        };
        Plan { landing, moves }
    }

    /// Down is tried last, so that a plan turns and slides as high up as it can.
    fn visit_neighbours(&mut self, index: usize) {
        let Place {
            row, col, facing, ..
        } = self.places[index];
        let (row, col) = (row as isize, col as isize);
        let turned = if facing + 1 == self.facings.len() {
            0
        } else {
            facing + 1
        };
        let (old, new) = (&self.facings[facing].piece, &self.facings[turned].piece);
        let (drow, dcol) = (new.row - old.row, new.col - old.col);
        self.visit(turned, row + drow, col + dcol, Some((index, Move::Rotate)));
        self.visit(facing, row, col - 1, Some((index, Move::Left)));
        self.visit(facing, row, col + 1, Some((index, Move::Right)));
        self.visit(facing, row + 1, col, Some((index, Move::Down)));
    }

    /// Adds a place, if it is legal and new.
    fn visit(&mut self, facing: usize, row: isize, col: isize, from: Option<(usize, Move)>) {
        let (Ok(row), Ok(col)) = (usize::try_from(row), usize::try_from(col)) else {
            return;
        };
        if let Some(unvisited) = self.facings[facing].unvisited.get_mut(row)
            && *unvisited >> col & 1 == 1
        {
            *unvisited ^= 1 << col;
            self.places.push(Place {
                row,
                col,
                facing,
                from,
            });
        }
    }
}

impl Facing {
    fn new(field: &Field, piece: FallingPiece) -> Self {
        let stencil = Stencil::of(&piece.shape);
        let legal = (0..=field.rows.len()).map(|row| field.legal_cols(&stencil, row));
        let legal: Vec<Bits> = legal.collect();
        let unvisited = legal.clone();
        Self {
            piece,
            stencil,
            legal,
            unvisited,
        }
    }
}

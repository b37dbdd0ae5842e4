//! A second classic game, written another way, to check the first against.
//!
//! A piece here is a list of offsets from its centre, and the board is a map of the placed cells.

use std::collections::BTreeMap;

use arcade_core::Chance;

type Cell = (i32, i32);

const SHAPES: [(char, [Cell; 4]); 7] = [
    ('I', [(0, 0), (0, 1), (0, 2), (0, 3)]),
    ('J', [(0, 0), (1, 0), (1, 1), (1, 2)]),
    ('L', [(0, 2), (1, 0), (1, 1), (1, 2)]),
    ('O', [(0, 0), (0, 1), (1, 0), (1, 1)]),
    ('S', [(0, 1), (0, 2), (1, 0), (1, 1)]),
    ('T', [(0, 1), (1, 0), (1, 1), (1, 2)]),
    ('Z', [(0, 0), (0, 1), (1, 1), (1, 2)]),
];

pub struct Model {
    size: Cell,
    chance: Chance,
    placed: BTreeMap<Cell, char>,
    letter: char,
    centre: Cell,
    offsets: [Cell; 4],
    score: usize,
    status: &'static str,
}

/// Moves `cells` so that the middle of their bounding box is the origin.
fn centred(cells: [Cell; 4]) -> [Cell; 4] {
    let middle = |values: [i32; 4]| {
        let (min, max) = (values.iter().min().unwrap(), values.iter().max().unwrap());
        min + (max - min + 1) / 2
    };
    let (y, x) = (
        middle(cells.map(|cell| cell.0)),
        middle(cells.map(|cell| cell.1)),
    );
    cells.map(|cell| (cell.0 - y, cell.1 - x))
}

impl Model {
    pub fn new(rows: i32, cols: i32, seed: u64) -> Self {
        let mut model = Self {
            size: (rows, cols),
            chance: Chance::from_seed(seed),
            placed: BTreeMap::new(),
            letter: ' ',
            centre: (0, 0),
            offsets: [(0, 0); 4],
            score: 0,
            status: "",
        };
        model.spawn();
        model
    }

    pub fn obey(&mut self, word: &str) {
        match (self.status, word) {
            (_, "restart") => {
                (self.placed, self.score, self.status) = (BTreeMap::new(), 0, "");
                self.spawn();
            }
            ("", "left") => _ = self.change((0, -1), self.offsets),
            ("", "right") => _ = self.change((0, 1), self.offsets),
            ("", "down") => _ = self.change((1, 0), self.offsets),
            ("", "rotate") => _ = self.change((0, 0), centred(self.offsets.map(|(y, x)| (-x, y)))),
            ("", "drop") => while self.fall() {},
            ("", "tick") | ("Paused\n", "step") => _ = self.fall(),
            ("", "pause") => self.status = "Paused\n",
            ("Paused\n", "pause") => self.status = "",
            _ => {}
        }
    }

    pub fn frame(&self) -> String {
        let sign = |cell: Cell| match self.placed.get(&cell) {
            _ if self.cells().contains(&cell) => self.letter.to_ascii_lowercase(),
            letter => *letter.unwrap_or(&'.'),
        };
        let row = |y| (0..self.size.1).map(|x| sign((y, x))).collect::<String>();
        let rows: String = (0..self.size.0)
            .map(|y| format!("|{}|\n", row(y)))
            .collect();
        let floor = "-".repeat(self.size.1 as usize);
        format!("Score: {}\n{rows}+{floor}+\n{}", self.score, self.status)
    }

    fn cells(&self) -> [Cell; 4] {
        self.offsets
            .map(|(y, x)| (self.centre.0 + y, self.centre.1 + x))
    }

    fn change(&mut self, by: Cell, offsets: [Cell; 4]) -> bool {
        let centre = (self.centre.0 + by.0, self.centre.1 + by.1);
        let cells = offsets.map(|(y, x)| (centre.0 + y, centre.1 + x));
        let is_legal = cells.iter().all(|cell| {
            (0..self.size.0).contains(&cell.0)
                && (0..self.size.1).contains(&cell.1)
                && !self.placed.contains_key(cell)
        });
        if is_legal {
            (self.centre, self.offsets) = (centre, offsets);
        }
        is_legal
    }

    fn fall(&mut self) -> bool {
        if self.change((1, 0), self.offsets) {
            return true;
        }
        self.placed
            .extend(self.cells().map(|cell| (cell, self.letter)));
        let is_full = |y: &i32| (0..self.size.1).all(|x| self.placed.contains_key(&(*y, x)));
        let full: Vec<i32> = (0..self.size.0).filter(is_full).collect();
        let lowered = |y: i32| y + full.iter().filter(|&&gone| gone > y).count() as i32;
        let kept = self.placed.iter().filter(|((y, _), _)| !full.contains(y));
        self.placed = kept
            .map(|(&(y, x), &letter)| ((lowered(y), x), letter))
            .collect();
        self.score += full.len().pow(2);
        self.spawn();
        false
    }

    fn spawn(&mut self) {
        let (letter, cells) = SHAPES[self.chance.below(7)];
        (self.letter, self.offsets) = (letter, centred(cells));
        self.centre = (i32::from(letter != 'I'), self.size.1 / 2);
        if !self.change((0, 0), self.offsets) {
            self.status = "Game Over!\n";
        }
    }
}

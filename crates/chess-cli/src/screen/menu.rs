//! The menu, on which the game, the players and the clock are chosen.

use arcade_chess::{Game, Position, Rules};
use arcade_engine::Level;

use crate::clock::TimeControl;
use crate::players::{Players, Sides};
use crate::session::{Session, title};

const CLOCKS: [TimeControl; 5] = [
    TimeControl::new(1, 0),
    TimeControl::new(3, 2),
    TimeControl::new(5, 3),
    TimeControl::new(10, 5),
    TimeControl::new(15, 10),
];

/// The choices as they stand. Nothing happens to the game until an [`Action`] is taken.
pub struct Menu {
    /// The row that the arrows change.
    pub row: Row,
    rules: Rules,
    players: Players,
    clock: Option<TimeControl>,
    /// The action that Enter takes, if it is on offer.
    action: Action,
    /// The rules of the game on the board, if it can be played on.
    running: Option<Rules>,
    /// The clock of the game on the board.
    running_clock: Option<TimeControl>,
    resumable: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Row {
    Game,
    Sides,
    Level,
    Clock,
    Action,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Item {
    Game(Rules),
    Sides(Sides),
    Level(Level),
    Clock(Option<TimeControl>),
    Action(Action),
}

/// A way out of the menu.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    PlayOn,
    NewGame,
    Resume,
    Quit,
}

impl Row {
    pub const ALL: [Self; 5] = [
        Self::Game,
        Self::Sides,
        Self::Level,
        Self::Clock,
        Self::Action,
    ];

    pub fn label(self) -> &'static str {
        match self {
            Self::Game => "Game",
            Self::Sides => "Players",
            Self::Level => "Level",
            Self::Clock => "Clock",
            Self::Action => "",
        }
    }
}

impl Item {
    pub fn label(self) -> String {
        match self {
            Self::Game(rules) => title(rules).to_owned(),
            Self::Sides(Sides::White) => "You as White".to_owned(),
            Self::Sides(Sides::Black) => "You as Black".to_owned(),
            Self::Sides(Sides::Both) => "Two people".to_owned(),
            Self::Sides(Sides::None) => "Two computers".to_owned(),
            Self::Level(level) => level.to_string(),
            Self::Clock(Some(control)) => control.to_string(),
            Self::Clock(None) => "None".to_owned(),
            Self::Action(Action::PlayOn) => "Play on".to_owned(),
            Self::Action(Action::NewGame) => "New game".to_owned(),
            Self::Action(Action::Resume) => "Resume".to_owned(),
            Self::Action(Action::Quit) => "Quit".to_owned(),
        }
    }
}

impl Menu {
    /// The menu with the present choices of `session`.
    pub fn new(session: &Session) -> Self {
        let rules = session.game().position().rules();
        let has_begun = *session.game() != Game::new(Position::start(rules));
        Self {
            row: Row::Game,
            rules,
            players: session.players(),
            clock: session.time_control(),
            action: Action::PlayOn,
            running: (has_begun && session.game().ending().is_none()).then_some(rules),
            running_clock: session.time_control(),
            resumable: session.resumable(),
        }
    }

    /// The menu on which the program opens. It offers the computer as the opponent.
    pub fn first(session: &Session) -> Self {
        let mut menu = Self::new(session);
        menu.choose(Item::Sides(Sides::White));
        menu
    }

    pub fn items(&self, row: Row) -> Vec<Item> {
        match row {
            Row::Game => Rules::ALL.map(Item::Game).into(),
            Row::Sides => Sides::ALL.map(Item::Sides).into(),
            Row::Level => Level::all().map(Item::Level).collect(),
            Row::Clock => {
                let unusual = self
                    .running_clock
                    .filter(|control| !CLOCKS.contains(control));
                let controls = CLOCKS.into_iter().chain(unusual).map(Some);
                [None]
                    .into_iter()
                    .chain(controls)
                    .map(Item::Clock)
                    .collect()
            }
            Row::Action => {
                let all = [
                    Action::PlayOn,
                    Action::NewGame,
                    Action::Resume,
                    Action::Quit,
                ];
                let offered = all.into_iter().filter(|&action| self.offers(action));
                offered.map(Item::Action).collect()
            }
        }
    }

    pub fn chosen(&self, row: Row) -> Item {
        match row {
            Row::Game => Item::Game(self.rules),
            Row::Sides => Item::Sides(self.players.people),
            Row::Level => Item::Level(self.players.level),
            Row::Clock => Item::Clock(self.clock),
            Row::Action => Item::Action(self.action()),
        }
    }

    pub fn choose(&mut self, item: Item) {
        match item {
            Item::Game(rules) => self.rules = rules,
            Item::Sides(people) => self.players.people = people,
            Item::Level(level) => self.players.level = level,
            Item::Clock(control) => self.clock = control,
            Item::Action(action) => self.action = action,
        }
    }

    /// Moves so many rows `down`, and then so many items to the `right`. Both go round.
    pub fn step(&mut self, right: isize, down: isize) {
        self.row = neighbour(&Row::ALL, self.row, down);
        if right != 0 {
            self.choose(neighbour(
                &self.items(self.row),
                self.chosen(self.row),
                right,
            ));
        }
    }

    /// A sentence about the chosen item of the present row.
    pub fn explanation(&self) -> String {
        match self.chosen(self.row) {
            Item::Game(Rules::Simplified) => {
                "Seven ranks, no check and no draws: capture the king.".to_owned()
            }
            Item::Game(Rules::Standard) => "The usual game, by FIDE's laws.".to_owned(),
            Item::Sides(_) => self.players.to_string(),
            Item::Level(_) => {
                "Level 1 is for beginners, and level 8 is the computer's best.".to_owned()
            }
            Item::Clock(_) => {
                "The minutes for each side, and the seconds that each move adds.".to_owned()
            }
            Item::Action(Action::PlayOn) => {
                "Go on with the game on the board, with these choices.".to_owned()
            }
            Item::Action(Action::NewGame) => "Start a game with these choices.".to_owned(),
            Item::Action(Action::Resume) => {
                "Go on with it as it was left, with its own players and clock.".to_owned()
            }
            Item::Action(Action::Quit) => "Leave. An unfinished game is kept.".to_owned(),
        }
    }

    /// A few words about the game that can be resumed.
    pub fn resumable(&self) -> Option<&str> {
        self.resumable.as_deref()
    }

    /// Whether the chosen action plays a game with the choices above it.
    pub fn starts_play(&self) -> bool {
        matches!(self.action(), Action::PlayOn | Action::NewGame)
    }

    /// The lines that a player would type to take the chosen action.
    pub fn commands(&self) -> Vec<String> {
        let mut commands = match (self.action(), self.rules) {
            (Action::Resume, _) => return vec!["resume".to_owned()],
            (Action::Quit, _) => return vec!["quit".to_owned()],
            (Action::PlayOn, _) => Vec::new(),
            (Action::NewGame, Rules::Simplified) => vec!["new simplified".to_owned()],
            (Action::NewGame, Rules::Standard) => vec!["new standard".to_owned()],
        };
        // Setting the same clock again would refill it.
        if self.clock != self.running_clock {
            let time = self
                .clock
                .map_or("off".to_owned(), |control| control.to_string());
            commands.push(format!("clock {time}"));
        }
        commands.push(format!("level {}", self.players.level));
        commands.push(format!("play {}", self.players.people));
        commands
    }

    fn action(&self) -> Action {
        if self.offers(self.action) {
            self.action
        } else {
            Action::NewGame
        }
    }

    fn offers(&self, action: Action) -> bool {
        match action {
            Action::PlayOn => self.running == Some(self.rules),
            Action::Resume => self.resumable.is_some(),
            Action::NewGame | Action::Quit => true,
        }
    }
}

/// What is so many `steps` after `now` in a ring of `all`.
fn neighbour<T: Copy + PartialEq>(all: &[T], now: T, steps: isize) -> T {
    let place = all.iter().position(|&other| other == now).unwrap_or(0);
    all[(place as isize + steps).rem_euclid(all.len() as isize) as usize]
}

//! What is tried, and in which order.
//!
//! Each trial has games of its own, and does one thing that the trials before it have not done.
//! A mistake that shows only some moves later can therefore be put down to the right requirement.

use std::io;

use arcade_tetris::classic;

use super::games::Obstacle::{Ceiling, Cells, Floor, LeftWall, RightWall};
use super::games::{Case, ENOUGH_PIECES, Games};
use super::probes::{self, Redrawing};
use super::referee::Referee;
use super::rounds::{self, ANY_ROWS};
use super::rules::{BLOCKED_TURN, ENDING, HARD_DROP, MOVES, NO_CRASH, PIECES, RESTART, ROWS};
use super::rules::{TIMER, TURN, WALLS};
use super::stop::Stop;
use super::window::Launcher;
use crate::report::Evidence;
use crate::rubric::Requirement;
use crate::runner::Limit;

/// A trial is given up after this many of its games have gone wrong.
const MAX_SETBACKS: usize = 8;
/// The rounds of a trial that needs only one, unless something goes wrong.
const FEW_ROUNDS: usize = 8;
const LATE_PICTURES: &str =
    "The timer draws before it moves the piece, so the picture does not show where the piece is.";
const LATE_KEYS: &str =
    "Only the timer draws the game, so the picture does not show what each key has done.";
const OWN_TIME: &str = "The game goes by the time of day or has threads, so it could not be paced.";

/// A way to put one requirement to the test.
struct Trial {
    requirement: Requirement,
    /// Plays on for a piece or more.
    round: fn(&mut Referee) -> Result<(), Stop>,
    max_rounds: usize,
    /// Whether the trial has seen all that it looks for. If it never has, it plays all its rounds.
    is_done: fn(&Games) -> bool,
}

const TRIALS: [Trial; 13] = [
    Trial {
        requirement: TIMER,
        round: rounds::watch_a_piece_fall,
        max_rounds: FEW_ROUNDS,
        is_done: |seen| seen.has_seen(Case::FellAndPlaced),
    },
    Trial {
        requirement: MOVES,
        round: rounds::move_in_the_open,
        max_rounds: FEW_ROUNDS,
        is_done: |seen| seen.has_seen(Case::Moved),
    },
    Trial {
        requirement: WALLS,
        round: rounds::push_against_everything,
        max_rounds: 14,
        is_done: |_| false,
    },
    Trial {
        requirement: HARD_DROP,
        round: |referee| referee.hard_drop(),
        max_rounds: FEW_ROUNDS,
        is_done: |seen| seen.missing_hard_drop.is_some() || seen.has_seen(Case::DroppedOn(Cells)),
    },
    Trial {
        requirement: TURN,
        round: rounds::turn_a_new_piece_round,
        max_rounds: ENOUGH_PIECES,
        is_done: |seen| seen.has_seen_all(classic::PIECES.map(|it| Case::Turned(it.block.letter))),
    },
    Trial {
        requirement: ROWS,
        round: rounds::fill_rows,
        max_rounds: 500,
        is_done: |seen| {
            seen.has_seen_all(ANY_ROWS.map(Case::Cleared)) && seen.has_seen(Case::ClearedAgain)
        },
    },
    Trial {
        requirement: ROWS,
        round: rounds::fill_rows_apart,
        max_rounds: 150,
        is_done: |seen| seen.has_seen(Case::ClearedApart) || !seen.can_fill_rows(),
    },
    Trial {
        requirement: ROWS,
        round: rounds::fill_rows_and_build_to_the_top,
        max_rounds: 100,
        is_done: |seen| seen.has_seen_all([LeftWall, RightWall].map(Case::PiledAfterClearing)),
    },
    Trial {
        requirement: BLOCKED_TURN,
        round: rounds::turn_without_room,
        max_rounds: 120,
        is_done: |seen| {
            seen.has_seen_all([LeftWall, RightWall, Floor, Ceiling, Cells].map(Case::TurnStoppedBy))
                && seen.has_seen(Case::TriedBlockedTurnsWithI)
        },
    },
    Trial {
        requirement: HARD_DROP,
        round: rounds::drop_into_a_full_row,
        max_rounds: 40,
        is_done: |seen| {
            !(seen.can_drop() && seen.can_fill_rows()) || seen.has_seen(Case::DroppedIntoFullRow)
        },
    },
    Trial {
        requirement: ENDING,
        round: rounds::lose_and_play_on,
        max_rounds: 6,
        is_done: |_| false,
    },
    Trial {
        requirement: RESTART,
        round: rounds::score_lose_and_restart,
        max_rounds: 100,
        is_done: |seen| seen.has_seen(Case::Restarted),
    },
    Trial {
        requirement: PIECES,
        round: rounds::play_on,
        max_rounds: 3 * ENOUGH_PIECES,
        is_done: |seen| seen.missing_pieces().is_empty() || seen.deals.len() >= ENOUGH_PIECES,
    },
];

/// Plays all trials, and then asks for the bonus. An error is never the student's.
pub fn run_all(launcher: &Launcher, games: &mut Games) -> io::Result<()> {
    for trial in &TRIALS {
        let needs_a_stack = [ROWS, HARD_DROP, ENDING, RESTART].contains(&trial.requirement);
        if games.pieces_placed > 0 || !needs_a_stack {
            trial.run(launcher, games)?;
        }
        if !games.has_seen(Case::Started) || games.limit.is_some() {
            return Ok(());
        }
        if games.keeps_own_time && (games.has_failed(TIMER) || games.has_failed(MOVES)) {
            games.distrust(OWN_TIME);
            break;
        }
        if games.unread.is_some() && games.pieces_placed == 0 {
            break;
        }
        // Only the timer's trial presses no key, so only it can be judged on late pictures.
        if trial.requirement == TIMER {
            let redrawing = probes::redrawing(launcher)?;
            games.draws_late = redrawing == Redrawing::LateUntilAnyKey;
            let reason = match redrawing {
                Redrawing::Prompt | Redrawing::LateUntilAnyKey => continue,
                Redrawing::Late => LATE_PICTURES,
                Redrawing::OnlyByTimer => LATE_KEYS,
            };
            games.unread = Some(Evidence::plain(reason.to_owned()));
            break;
        }
    }
    if let Some(note) = probes::bonus_note(launcher)? {
        games.findings.note(&note);
    }
    Ok(())
}

impl Trial {
    fn run(&self, launcher: &Launcher, games: &mut Games) -> io::Result<()> {
        let (mut rounds, mut setbacks) = (0, 0);
        while setbacks < MAX_SETBACKS && self.goes_on(rounds, games) {
            let runs = launcher.limits().runs;
            if games.count >= runs as usize {
                games.limit = Some(Limit::Runs(runs));
                break;
            }
            games.count += 1;
            let result = Referee::start(launcher.launch()?, games).and_then(|mut referee| {
                while self.goes_on(rounds, referee.games) {
                    rounds += 1;
                    let result = (self.round)(&mut referee);
                    referee.games.keeps_own_time |= referee.keeps_own_time();
                    result?;
                }
                Ok(())
            });
            if let Err(stop) = result {
                setbacks += self.record(stop, games);
            }
        }
        Ok(())
    }

    fn goes_on(&self, rounds: usize, games: &Games) -> bool {
        // Each of the three keys is tried, even if another has failed.
        let has_failed = games.has_failed(self.requirement) && self.requirement != MOVES;
        rounds < self.max_rounds && !has_failed && !(self.is_done)(games)
    }

    /// Records why a game has stopped, and gives how many setbacks that counts for.
    fn record(&self, stop: Stop, games: &mut Games) -> usize {
        match stop {
            Stop::Over | Stop::Spent => return 0,
            Stop::Wrong => return 1,
            Stop::Crashed(evidence) => {
                games.hinder(NO_CRASH, evidence);
                return 1;
            }
            Stop::Unclear(evidence) if self.requirement != TIMER => {
                games.doubt(self.requirement, evidence);
                return 1;
            }
            Stop::Unclear(evidence) => {
                games.unread.get_or_insert(evidence);
            }
            Stop::Hung(evidence) => games.hinder(NO_CRASH, evidence),
            Stop::Limit(limit) => games.limit = Some(limit),
        }
        MAX_SETBACKS
    }
}

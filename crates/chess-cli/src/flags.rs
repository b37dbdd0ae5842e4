//! The command line of `chess-cli`.

use arcade_chess::{Position, Rules};
use arcade_core::{ColorFlag, EchoFlag, Error, Result, SeedFlags};
use clap::{Parser, Subcommand, ValueEnum, value_parser};

/// Far deeper than any count can finish, and far short of the end of the stack.
const DEEPEST_PERFT: i64 = 64;

const EXAMPLES: &str = "\
Examples:
  chess-cli
  printf 'd2d3\\nf6f5\\n' | chess-cli
  chess-cli perft 5 --rules standard";

/// Simplified Chess and standard chess, for two people or against the computer
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
pub struct Flags {
    #[command(subcommand)]
    pub(crate) tool: Option<Tool>,
    /// Which game to play [default: simplified]
    #[arg(long, global = true, ignore_case = true)]
    pub(crate) rules: Option<RulesName>,
    /// Start from this position
    #[arg(long, global = true)]
    pub(crate) fen: Option<String>,
    /// How to draw the pieces [default: unicode with colour, letters without]
    #[arg(long, value_name = "STYLE", ignore_case = true)]
    pub(crate) pieces: Option<Pieces>,
    #[command(flatten)]
    pub(crate) color: ColorFlag,
    #[command(flatten)]
    pub(crate) seed: SeedFlags,
    #[command(flatten)]
    pub(crate) echo: EchoFlag,
}

/// What the program can do in place of a game.
#[derive(Subcommand)]
pub enum Tool {
    /// Count the ways to play DEPTH plies, after each legal move and in all
    #[command(after_help = "Example:\n  chess-cli perft 5 --rules standard")]
    Perft {
        /// The number of plies, 0 to 64
        #[arg(value_parser = value_parser!(u32).range(..=DEEPEST_PERFT))]
        depth: u32,
    },
    /// Be an engine for a chess GUI, over the Universal Chess Interface
    #[command(after_help = "Example:\n  echo go depth 10 | chess-cli uci")]
    Uci,
}

/// The two games, as a player names them.
#[derive(Clone, Copy, ValueEnum)]
pub enum RulesName {
    Simplified,
    Standard,
}

/// How the pieces are drawn.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Pieces {
    Letters,
    Unicode,
}

impl From<RulesName> for Rules {
    fn from(name: RulesName) -> Self {
        match name {
            RulesName::Simplified => Self::Simplified,
            RulesName::Standard => Self::Standard,
        }
    }
}

impl Flags {
    /// The position that `--rules` and `--fen` ask for.
    pub(crate) fn start(&self) -> Result<Position> {
        let rules = self.rules.map_or(Rules::Simplified, Rules::from);
        let Some(fen) = &self.fen else {
            return Ok(Position::start(rules));
        };
        Position::from_fen(rules, fen).map_err(|reason| {
            let is_standard = Position::from_fen(Rules::Standard, fen).is_ok();
            let advice = if is_standard {
                "; use --rules standard"
            } else {
                ""
            };
            Error::Usage(format!("--fen: {reason}{advice}"))
        })
    }
}

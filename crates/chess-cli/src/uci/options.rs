//! The engine's options, and the `setoption` command.

use std::ops::RangeInclusive;

use arcade_chess::Rules;
use arcade_core::quote;
use arcade_engine::Level;

use super::split_at;

/// The size of the transposition table until `Hash` is set.
pub const DEFAULT_MEGABYTES: usize = 16;
const MEGABYTES: RangeInclusive<usize> = 1..=4096;
/// Many GUIs hold a number in 32 bits with a sign.
const SEEDS: RangeInclusive<usize> = 0..=i32::MAX as usize;

/// An option with its new value.
pub enum Setting {
    Variant(Rules),
    Engine(EngineSetting),
}

/// An option that takes effect between searches.
pub enum EngineSetting {
    Megabytes(usize),
    /// `None` is full strength.
    Level(Option<Level>),
    Seed(u64),
}

/// The answer to `uci`, from an engine that is set to play by `rules`.
pub fn introduction(rules: Rules) -> String {
    format!(
        "id name Classroom Arcade {}\n\
         id author the Classroom Arcade developers\n\
         option name Hash type spin default {} min {} max {}\n\
         option name UCI_Variant type combo default {} var chess var simplified\n\
         option name Level type spin default 0 min 0 max 8\n\
         option name Seed type spin default 0 min 0 max {}\n\
         uciok",
        env!("CARGO_PKG_VERSION"),
        DEFAULT_MEGABYTES,
        MEGABYTES.start(),
        MEGABYTES.end(),
        variant_name(rules),
        SEEDS.end(),
    )
}

fn variant_name(rules: Rules) -> &'static str {
    match rules {
        Rules::Simplified => "simplified",
        Rules::Standard => "chess",
    }
}

impl Setting {
    /// Reads the `arguments` of `setoption`: `name NAME value VALUE`.
    pub fn parse(arguments: &[&str]) -> Result<Self, String> {
        let (name, value) = split_at("value", split_at("name", arguments).1);
        let (name, value) = (name.join(" "), value.join(" ").to_lowercase());
        let number = |range: RangeInclusive<usize>| {
            let (min, max) = (range.start(), range.end());
            let number = value.parse().ok().filter(|number| range.contains(number));
            number.ok_or_else(|| format!("{name} is {min} to {max}, not {}", quote(&value)))
        };
        Ok(match (name.to_lowercase().as_str(), value.as_str()) {
            ("uci_variant", _) => {
                let rules = Rules::ALL
                    .into_iter()
                    .find(|&rules| variant_name(rules) == value);
                Self::Variant(rules.ok_or_else(|| {
                    format!("{name} is chess or simplified, not {}", quote(&value))
                })?)
            }
            ("hash", _) => Self::Engine(EngineSetting::Megabytes(number(MEGABYTES)?)),
            ("level", "0") => Self::Engine(EngineSetting::Level(None)),
            ("level", _) => Self::Engine(EngineSetting::Level(Some(value.parse()?))),
            ("seed", _) => Self::Engine(EngineSetting::Seed(number(SEEDS)? as u64)),
            _ => return Err(format!("unknown option {}", quote(&name))),
        })
    }
}

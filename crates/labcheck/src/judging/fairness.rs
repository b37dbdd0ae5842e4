//! The draws of each lab, and the words for those that are unfair.

use crate::rubric::Lab;
use crate::statistics::{Count, Event, Sample};

/// Gives an empty sample of the draws of `lab`.
pub fn empty_sample(lab: Lab) -> Sample {
    Sample::new(outcomes(lab).len(), places(lab).len())
}

/// Says what is unfair about `count`.
pub fn describe(lab: Lab, event: Event, count: Count) -> String {
    let (outcomes, places) = (outcomes(lab), places(lab));
    let (what, advice) = match event {
        Event::Outcome(outcome) => (
            format!("{} came up", outcomes[outcome]),
            "Check that every outcome can be drawn, and none in more ways than another.",
        ),
        Event::OutcomeAt { place, outcome } => (
            format!("{} was {}", places[place], outcomes[outcome]),
            "Check how that one is drawn.",
        ),
        Event::Repeat { place, back } => {
            let earlier = match place.checked_sub(back) {
                Some(other) => places[other].to_lowercase(),
                None if back == places.len() => "it was the time before".to_owned(),
                None => format!(
                    "{} the time before",
                    places[place + places.len() - back].to_lowercase()
                ),
            };
            let advice = "Check that each is drawn afresh, from all the outcomes, inside the loop.";
            (
                format!("{} was the same as {earlier}", places[place]),
                advice,
            )
        }
    };
    let Count { hits, trials } = count;
    let expected = trials / outcomes.len() as u64;
    format!(
        "{what} {hits} times in {trials}, where fair draws give about {expected}. That is too far off to be luck. {advice}"
    )
}

fn outcomes(lab: Lab) -> Vec<String> {
    match lab {
        Lab::Download => download::CHUNKS
            .map(|chunk| format!("A chunk of {chunk} MB"))
            .into(),
        Lab::Coinwar => coinwar::FACES.map(|face| face.to_string()).into(),
        Lab::Slotmachine => slotmachine::SYMBOLS
            .map(|symbol| format!("\"{symbol}\""))
            .into(),
    }
}

/// The draws of one step.
fn places(lab: Lab) -> &'static [&'static str] {
    match lab {
        Lab::Download => &["The chunk"],
        Lab::Coinwar => &["The first coin", "The second coin"],
        Lab::Slotmachine => &["The left reel", "The middle reel", "The right reel"],
    }
}

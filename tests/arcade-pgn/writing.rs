//! What is written follows the export format, and reads back the same.

use arcade_chess::{Game, Position, Rules};
use arcade_core::Chance;
use arcade_pgn::{Record, Tags};

use crate::first;

#[test]
fn the_export_format() {
    let file = r#"[ECO "?"] [White "A \"B\""] [FEN "4k3/8/8/8/8/p7/4K2R b"] [Variant "simplified"]
        a1q Rh6 Qxe1"#;
    let expected = r#"[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "A \"B\""]
[Black "?"]
[Result "0-1"]
[Variant "Simplified"]
[SetUp "1"]
[FEN "4k3/8/8/8/8/p7/4K2R b - - 0 1"]
[ECO "?"]

1... a1=Q 2. Rh6 Qxe1 0-1
"#;
    assert_eq!(first(file).record.to_string(), expected);
}

#[test]
fn random_games_of_both_kinds_read_back_the_same() {
    for (rules, seed) in Rules::ALL.into_iter().cycle().zip(0..100) {
        let mut chance = Chance::from_seed(seed);
        let mut game = Game::new(Position::start(rules));
        while game.ending().is_none() && game.moves().len() < 300 {
            game.play(chance.pick(&game.position().legal_moves()));
        }
        let tags = Tags::default();
        let record = Record { tags, game };
        let text = record.to_string();
        assert!(text.lines().all(|line| line.len() < 80), "{text}");
        assert_eq!(first(&text).record.game, record.game, "{text}");
    }
}

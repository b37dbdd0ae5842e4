//! What is written follows the export format, and reads back the same.

use arcade_chess::{Game, Position, Rules};
use arcade_core::Chance;
use arcade_pgn::{Annotation, Reader, Record, Tags};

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

#[test]
fn a_tag_keeps_any_bytes_wherever_it_stands_in_a_file() {
    let mut chance = Chance::from_seed(1);
    let alphabet: Vec<u8> = (0x80..=0xff).chain(*b"a\t\x1b").collect();
    let (mut file, mut tags) = (Vec::new(), Vec::new());
    for _ in 0..300 {
        let value: Vec<u8> = (0..=chance.below(8))
            .map(|_| chance.pick(&alphabet))
            .collect();
        let tag = [b"[Event \"", &value[..], b"\"]"].concat();
        let comment = format!("{{{}}}\r\n", "♘".repeat(chance.below(100)));
        file.extend([comment.as_bytes(), &tag, b" 1. e4 *\n"].concat());
        tags.push(tag);
    }
    let games: Vec<_> = Reader::new(&file[..], Rules::Standard).collect();
    assert_eq!(games.len(), tags.len());
    for (game, tag) in games.into_iter().zip(tags) {
        assert_eq!(game.unwrap().record.to_bytes(&[])[..tag.len()], tag);
    }
}

#[test]
fn an_annotation_has_a_glyph_a_comment_and_the_legal_part_of_its_variation() {
    let record = first("1. f3 e5 2. g4").record;
    let mut variation = first("1. e4 e5 2. Nf3").record.game.moves().to_vec();
    variation.push(variation[0]);
    let full = Annotation {
        glyph: Some(2),
        comment: "A {poor}\nmove.".to_owned(),
        variation,
    };
    let plain = Annotation {
        comment: "Worse.".to_owned(),
        ..Annotation::default()
    };
    let annotations = [Some(full), None, Some(plain)];
    let text = record.to_text(&annotations);
    let moves = "1. f3 $2 {A poor move.} (1. e4 e5 2. Nf3) 1... e5 2. g4 {Worse.} *";
    assert!(text.ends_with(&format!("\n\n{moves}\n")), "{text}");
    assert_eq!(first(text).record.game, record.game);
}

//! The three labs, as a student might write them.

use arcade_core::Chance;

use crate::{ask, choose, has, pause};

pub fn download(chance: &mut Chance) {
    let answer = if has("never-asks") {
        400
    } else {
        ask("Size in MB (1-9999): ")
    };
    let size = choose(answer, &[("ignores-answer", 400)]);
    let chunks = choose::<&[i64]>(
        &[0, 20, 40, 60],
        &[
            ("no-zero", &[20, 40, 60]),
            ("biased", &[0, 0, 20, 20, 40, 40, 60, 60, 60]),
            ("chunk-80", &[0, 20, 40, 60, 80]),
        ],
    );
    let mut done = 0;
    if !has("no-first-line") {
        show_bar(0, 0, size);
    }
    while done < choose(size, &[("stops-early", size - 20)]) {
        let chunk = chance.pick(chunks);
        done = choose((done + chunk).min(size), &[("no-cut", done + chunk)]);
        show_bar(done, chunk, size);
        pause();
    }
}

fn show_bar(done: i64, chunk: i64, size: i64) {
    let exact = done as f64 / size as f64 * 50.0;
    let marks = choose(
        exact,
        &[
            ("rounds", exact.round()),
            ("rounds-up", exact.ceil()),
            ("width-40", exact * 0.8),
        ],
    );
    let bar = "#".repeat(marks as usize);
    let number = choose(
        done,
        &[
            ("shows-chunk", chunk),
            ("shows-rest", size - done),
            ("shows-percent", done * 100 / size),
        ],
    );
    let width = choose(50, &[("no-padding", 0)]);
    let places = choose(4, &[("ragged-number", 0)]);
    if has("reworded") {
        print!(
            "\r\x1b[32m[{bar:-<width$}]\x1b[0m {}% {number}/{size} MB",
            done * 100 / size
        );
    } else {
        println!("0% {bar:width$} 100% ({number:places$}MB)");
    }
}

pub fn coinwar(chance: &mut Chance) {
    println!("Coin War: if the coins show Heads Heads or Tails Tails, B wins.");
    let start = ask("Coins for each player: ") + choose(0, &[("extra-coin", 1)]);
    let (mut a, mut b) = (start, start);
    let least = choose(0, &[("stops-early", 1), ("stops-late", -1)]);
    let mut round = choose(1, &[("from-zero", 0)]);
    while a > least && b > least {
        let first = chance.pick(&["Heads", "Tails"]);
        let second = chance.pick(choose::<&[&str]>(
            &["Heads", "Tails"],
            &[("biased", &["Heads", "Heads", "Tails"])],
        ));
        let second = choose(second, &[("one-coin", first)]);
        let (winner, gain) = if (first != second) != has("reversed") {
            ('A', 1)
        } else {
            ('B', -1)
        };
        let heading = format!("Round {round:2}:  A={a}   B={b}");
        a += choose(gain, &[("pays-loser", -gain), ("pays-two", 2 * gain)]);
        b = 2 * start - a;
        if has("reworded") {
            println!(
                "Turn #{round}: {} vs {}, {winner} takes it. A has {a}, B has {b}",
                &first[..1],
                &second[..1]
            );
        } else {
            let reason = if first == second { "SAME" } else { "DIFFERENT" };
            println!("\n{heading}\n -- {first} {second} --\n----> {reason}: {winner} wins");
        }
        round += choose(1, &[("stuck-round", 0)]);
    }
    let winner = if (a > b) != has("wrong-winner") || has("always-a") {
        'A'
    } else {
        'B'
    };
    if !has("no-winner") {
        println!("\n**** Player {winner} wins the game! ****");
    }
}

pub fn slotmachine(chance: &mut Chance) {
    let symbols = choose::<&[&str]>(
        &["heart", "bar", "cherry", "bell"],
        &[
            ("no-heart", &["bar", "cherry", "bell"]),
            ("lemon", &["heart", "bar", "cherry", "bell", "lemon"]),
            (
                "biased",
                &[
                    "heart", "heart", "bar", "bar", "cherry", "cherry", "bell", "bell", "bell",
                ],
            ),
        ],
    );
    let least = choose(2, &[("stops-at-2", 3), ("plays-at-1", 1)]);
    let goal = choose(100, &[("stops-at-99", 99), ("plays-at-100", 101)]);
    let mut money = choose(10, &[("starts-with-8", 8)]);
    if has("reworded") {
        println!("A pull costs $2. Reach $100!\nheart heart heart: $50\nbar bar bar: $5");
    }
    while (least..goal).contains(&money) {
        let reels = [(); 3].map(|()| chance.pick(symbols));
        if has("never-alike") && winnings(reels) > 0 {
            continue;
        }
        let won = winnings(reels);
        let cost = choose(
            2,
            &[("costs-1", 1), ("free-wins", if won > 0 { 0 } else { 2 })],
        );
        if has("reworded") {
            println!(
                "Balance after paying: ${}\n{reels:?}\nYou get {won} dollars",
                money - cost
            );
        } else {
            println!(
                "------------- You currently have: ${money}\n||{}||\n",
                reels.join("||")
            );
            println!(
                "{}\n",
                if won == 0 {
                    "L-O-S-E".to_owned()
                } else {
                    format!("winner! (${won})")
                }
            );
        }
        money += choose(won, &[("keeps-jackpot", won % 50)]) - cost;
    }
    println!("Game over.");
}

fn winnings([left, middle, right]: [&str; 3]) -> i64 {
    if left == middle && middle == right {
        if left == "heart" {
            choose(50, &[("small-jackpot", 5), ("huge-jackpot", 500)])
        } else {
            choose(5, &[("three-pay-10", 10)])
        }
    } else if left == middle || middle == right || left == right && !has("misses-outer-pair") {
        2
    } else {
        choose(0, &[("pays-for-nothing", i64::from(left == "bar"))])
    }
}

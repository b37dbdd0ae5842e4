//! Move generation, against Stockfish and cozy-chess. All three count the last ply in bulk.

use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use arcade_core::{Console, Error, Result};
use cozy_chess::Board;

use crate::measure::{Job, medians};

const ROUNDS: usize = 5;

/// The name, the FEN and the depth of each count.
const COUNTS: [(&str, &str, u32); 2] = [
    (
        "start",
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
        6,
    ),
    (
        "Kiwipete",
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
        5,
    ),
];

pub fn run(stockfish: &Path, console: &mut Console) -> Result {
    writeln!(
        console,
        "perft          Mnodes/s  x Stockfish  x cozy-chess"
    )?;
    for (name, fen, depth) in COUNTS {
        let arguments = [
            "perft",
            &depth.to_string(),
            "--rules",
            "standard",
            "--fen",
            fen,
        ];
        let mut ours = Job::ours("chess-cli", &arguments, "")?;
        let mut peer = Job::new(
            stockfish,
            &[],
            &format!("position fen {fen}\ngo perft {depth}\n"),
        )?;
        let mut peers_startup =
            Job::new(stockfish, &[], &format!("position fen {fen}\ngo perft 1\n"))?;
        let board: Board = fen
            .parse()
            .map_err(|cause| Error::Failed(format!("{cause:?}")))?;

        let nodes = cozy_perft(&board, depth);
        if !ours.output()?.ends_with(&format!(" {nodes}\n")) {
            return Err(Error::Failed(format!(
                "chess-cli does not count {nodes} for {name}"
            )));
        }
        let [time, stockfish_time, cozy_time] = medians(ROUNDS, || {
            let started = Instant::now();
            black_box(cozy_perft(black_box(&board), depth));
            let cozy_time = started.elapsed().as_secs_f64();
            Ok([
                ours.seconds()?,
                peer.seconds()? - peers_startup.seconds()?,
                cozy_time,
            ])
        })?;
        let (speed, to_stockfish, to_cozy) = (
            nodes as f64 / time / 1e6,
            stockfish_time / time,
            cozy_time / time,
        );
        writeln!(
            console,
            "{name:8} {depth} {speed:12.0} {to_stockfish:12.2} {to_cozy:13.2}"
        )?;
    }
    Ok(())
}

fn cozy_perft(board: &Board, depth: u32) -> u64 {
    let mut nodes = 0;
    board.generate_moves(|moves| {
        if depth == 1 {
            nodes += moves.len() as u64;
        } else {
            for chess_move in moves {
                let mut child = board.clone();
                child.play_unchecked(chess_move);
                nodes += cozy_perft(&child, depth - 1);
            }
        }
        false
    });
    nodes
}

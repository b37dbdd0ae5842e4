//! The one move generator, for both games.
//!
//! It finds legal moves a set of squares at a time, and hands the sets to a [`Sink`], which either
//! lists or counts them. Check and pins only narrow the sets, so no move is tried and taken back.

use crate::attacks::{attacks, between, diagonals, line, straights};
use crate::bitboard::Bitboard;
use crate::castling::Castle;
use crate::moves::{Move, MoveList};
use crate::piece::Role;
use crate::position::Position;
use crate::square::Square;

/// Takes the moves that the generator finds.
trait Sink {
    /// The piece on `from` can go to each of `targets`.
    fn piece(&mut self, from: Square, targets: Bitboard);
    /// A pawn can go to each of `targets`, from the square whose index is `offset` less.
    fn pawns(&mut self, offset: i8, targets: Bitboard, promotion: Option<Role>);
}

#[derive(Clone, Copy)]
struct Wanted {
    from: Bitboard,
    pawns_to: Bitboard,
    others_to: Bitboard,
}

/// The checks and pins that limit where the king's other pieces may go.
#[derive(Clone, Copy)]
struct KingSafety {
    checkers: Bitboard,
    pinned: Bitboard,
}

/// Counts moves without listing them.
struct Counter(u32);

impl Position {
    /// Every legal move. There is none after a checkmate, a stalemate or a loss.
    #[inline]
    pub fn legal_moves(&self) -> MoveList {
        self.list(Wanted::ALL)
    }

    /// The legal captures and promotions.
    #[inline]
    pub fn loud_moves(&self) -> MoveList {
        self.list(self.loud())
    }

    /// The legal moves that are not [loud](Self::loud_moves).
    #[inline]
    pub fn quiet_moves(&self) -> MoveList {
        let loud = self.loud();
        self.list(Wanted {
            pawns_to: !loud.pawns_to,
            others_to: !loud.others_to,
            ..loud
        })
    }

    /// Checks one move, which is quicker than a search of all the legal moves.
    #[inline]
    pub fn is_legal(&self, chess_move: Move) -> bool {
        let wanted = Wanted {
            from: Bitboard::of(chess_move.from),
            pawns_to: Bitboard::of(chess_move.to),
            others_to: Bitboard::of(chess_move.to),
        };
        self.list(wanted).contains(&chess_move)
    }

    /// The number of ways to play `depth` more plies. Draws by rule do not stop the count.
    pub fn perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => u64::from(self.count_moves()),
            _ => {
                let mut moves = MoveList::new();
                self.generate(Wanted::ALL, &mut moves);
                moves
                    .iter()
                    .map(|&chess_move| self.after(chess_move).perft(depth - 1))
                    .sum()
            }
        }
    }

    /// Whether the side to move has lost by rule 7: nothing but its king can move.
    #[inline]
    pub fn is_stuck(&self) -> bool {
        if !self.rules.king_alone_loses() {
            return false;
        }
        // Nearly always a pawn can step forward, and that is quick to see.
        let steps = self.board.pieces(self.turn, Role::Pawn).forward(self.turn);
        let blocked = self.board.occupied() | self.rules.last_rank(self.turn);
        (steps & !blocked).is_empty() && !self.non_king_can_move()
    }

    /// Whether the king has a square to go to, even if rule 7 does not let it.
    pub(crate) fn king_can_move(&self) -> bool {
        let mut counter = Counter(0);
        if let Some(king) = self.board.king(self.turn) {
            self.king_moves(king, KingSafety::NONE, Bitboard::ALL, &mut counter);
        }
        counter.0 > 0
    }

    /// Whether a piece other than the king can move, in a game without check.
    fn non_king_can_move(&self) -> bool {
        let mut counter = Counter(0);
        let army = self.board.by_color(self.turn);
        self.non_king_moves(army, Bitboard::ALL, Wanted::ALL, &mut counter);
        counter.0 > 0
    }

    fn count_moves(&self) -> u32 {
        let mut counter = Counter(0);
        self.generate(Wanted::ALL, &mut counter);
        counter.0
    }

    #[inline]
    fn list(&self, wanted: Wanted) -> MoveList {
        let mut moves = MoveList::new();
        self.generate(wanted, &mut moves);
        moves
    }

    #[inline]
    fn loud(&self) -> Wanted {
        let enemies = self.board.by_color(!self.turn);
        let passed = self.en_passant.map_or(Bitboard::EMPTY, Bitboard::of);
        Wanted {
            from: Bitboard::ALL,
            pawns_to: enemies | passed | self.rules.last_rank(self.turn),
            others_to: enemies,
        }
    }

    #[inline]
    fn generate(&self, wanted: Wanted, sink: &mut impl Sink) {
        let Some(king) = self.board.king(self.turn).filter(|_| !self.is_stuck()) else {
            return;
        };
        let king_safety = if self.rules.has_check() {
            self.king_safety(king)
        } else {
            KingSafety::NONE
        };
        if wanted.from.has(king) {
            self.king_moves(king, king_safety, wanted.others_to, sink);
        }
        let answers_check = match king_safety.checkers.first() {
            None => Bitboard::ALL,
            Some(_) if king_safety.checkers.many() => return,
            Some(checker) => between(king, checker) | king_safety.checkers,
        };
        let movers = self.board.by_color(self.turn) & wanted.from;
        self.non_king_moves(movers & !king_safety.pinned, answers_check, wanted, sink);
        for pinned in movers & king_safety.pinned {
            let allowed = answers_check & line(king, pinned);
            self.non_king_moves(Bitboard::of(pinned), allowed, wanted, sink);
        }
        if let Some(passed) = self
            .en_passant
            .filter(|&passed| wanted.pawns_to.has(passed))
        {
            for from in self.en_passant_capturers(passed) & movers {
                sink.piece(from, Bitboard::of(passed));
            }
        }
    }

    /// Finds the enemy pieces that check the `king`, and the pieces that are pinned to it.
    #[inline(always)]
    fn king_safety(&self, king: Square) -> KingSafety {
        let them = !self.turn;
        let mut king_safety = KingSafety {
            checkers: self.board.leaping_attackers(them, king),
            pinned: Bitboard::EMPTY,
        };
        let bishops = self.board.sliders(them, Role::Bishop) & diagonals(king);
        let rooks = self.board.sliders(them, Role::Rook) & straights(king);
        for slider in bishops | rooks {
            let shields = between(king, slider) & self.board.occupied();
            if shields.is_empty() {
                king_safety.checkers |= Bitboard::of(slider);
            } else if !shields.many() {
                king_safety.pinned |= shields;
            }
        }
        king_safety
    }

    /// The moves of the `king` to the `wanted` squares, castling among them.
    #[inline(always)]
    fn king_moves(
        &self,
        king: Square,
        king_safety: KingSafety,
        wanted: Bitboard,
        sink: &mut impl Sink,
    ) {
        // The king cannot hide from a slider behind itself.
        let occupied = self.board.occupied() ^ Bitboard::of(king);
        let is_safe = |square| {
            self.board
                .attackers(!self.turn, square, occupied)
                .is_empty()
        };
        let mut targets = attacks(Role::King, king, occupied) & self.open_squares();
        if self.rules.has_check() {
            for target in targets {
                if !is_safe(target) {
                    targets ^= Bitboard::of(target);
                }
            }
        }
        if self.castling.any() && king_safety.checkers.is_empty() {
            for castle in Castle::of(self.turn) {
                // The rook lands on the square that the king crosses.
                if targets.has(castle.rook_to)
                    && self.castling.has(castle.rook_from)
                    && (between(king, castle.rook_from) & occupied).is_empty()
                    && is_safe(castle.king_to)
                {
                    targets |= Bitboard::of(castle.king_to);
                }
            }
        }
        sink.piece(king, targets & wanted);
    }

    /// The moves of the `movers`, but for the king's and en passant, that end on `allowed` squares.
    #[inline(always)]
    fn non_king_moves(
        &self,
        movers: Bitboard,
        allowed: Bitboard,
        wanted: Wanted,
        sink: &mut impl Sink,
    ) {
        let pawns = movers & self.board.by_role(Role::Pawn);
        self.pawn_moves(pawns, allowed & wanted.pawns_to, sink);

        let allowed = allowed & wanted.others_to & self.open_squares();
        self.officer_moves(Role::Knight, movers, allowed, sink);
        self.officer_moves(Role::Bishop, movers, allowed, sink);
        self.officer_moves(Role::Rook, movers, allowed, sink);
        self.officer_moves(Role::Queen, movers, allowed, sink);
    }

    #[inline(always)]
    fn officer_moves(&self, role: Role, movers: Bitboard, allowed: Bitboard, sink: &mut impl Sink) {
        for from in movers & self.board.by_role(role) {
            sink.piece(from, attacks(role, from, self.board.occupied()) & allowed);
        }
    }

    #[inline(always)]
    fn pawn_moves(&self, pawns: Bitboard, allowed: Bitboard, sink: &mut impl Sink) {
        let us = self.turn;
        let (empty, enemies) = (!self.board.occupied(), self.board.by_color(!us));
        let ahead = pawns.forward(us);
        if self.rules.has_double_step() {
            let passed = ahead & empty & Bitboard::rank(self.rules.rank_for(us, 2));
            sink.pawns(2 * us.forward(), passed.forward(us) & empty & allowed, None);
        }
        let ways = [
            (us.forward(), ahead & empty & allowed),
            (us.forward() - 1, ahead.west() & enemies & allowed),
            (us.forward() + 1, ahead.east() & enemies & allowed),
        ];
        let last_rank = self.rules.last_rank(us);
        for (offset, targets) in ways {
            sink.pawns(offset, targets & !last_rank, None);
        }
        if (ahead & last_rank).any() {
            for role in Role::PROMOTIONS {
                if self.rules.allows_promotion(&self.board, us, role) {
                    for (offset, targets) in ways {
                        sink.pawns(offset, targets & last_rank, Some(role));
                    }
                }
            }
        }
    }

    /// The squares of the board that the mover's own pieces leave open.
    #[inline(always)]
    fn open_squares(&self) -> Bitboard {
        self.rules.squares() & !self.board.by_color(self.turn)
    }
}

impl Wanted {
    const ALL: Self = Self {
        from: Bitboard::ALL,
        pawns_to: Bitboard::ALL,
        others_to: Bitboard::ALL,
    };
}

impl KingSafety {
    const NONE: Self = Self {
        checkers: Bitboard::EMPTY,
        pinned: Bitboard::EMPTY,
    };
}

impl Sink for MoveList {
    #[inline(always)]
    fn piece(&mut self, from: Square, targets: Bitboard) {
        for to in targets {
            self.push(Move {
                from,
                to,
                promotion: None,
            });
        }
    }

    #[inline(always)]
    fn pawns(&mut self, offset: i8, targets: Bitboard, promotion: Option<Role>) {
        for to in targets {
            let from = to.offset(-offset);
            self.push(Move {
                from,
                to,
                promotion,
            });
        }
    }
}

impl Sink for Counter {
    #[inline(always)]
    fn piece(&mut self, _from: Square, targets: Bitboard) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn pawns(&mut self, _offset: i8, targets: Bitboard, _promotion: Option<Role>) {
        self.0 += targets.count();
    }
}

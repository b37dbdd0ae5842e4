//! Everything that the evaluation counts.

/// Declares the terms, each with its number of cases. Every case has a weight of its own.
macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident: $cases:expr,)*) => {
        /// Something that a side can have, for better or worse. Ranks count from the side's own.
        #[derive(Clone, Copy, Debug)]
        pub(super) enum Term {
            $($(#[$doc])* $name,)*
        }

        /// Every term and its number of cases, in the order of the weights.
        pub(super) const TERMS: &[(Term, usize)] = &[$((Term::$name, $cases),)*];
    };
}

terms! {
    /// A piece, by role.
    Material: 6,
    /// Having the move.
    Tempo: 1,
    /// A piece, by role and square. The board is mirrored to put the side's king on the right.
    Placement: 6 * 64,
    /// A knight, by the squares that it reaches and no enemy pawn attacks.
    KnightMobility: 9,
    /// Likewise a bishop.
    BishopMobility: 14,
    /// Likewise a rook.
    RookMobility: 15,
    /// Likewise a queen.
    QueenMobility: 28,
    /// An officer, by role and distance to the enemy king.
    KingApproach: 4 * 8,
    /// Two bishops.
    BishopPair: 1,
    /// Each of a side's pawns on the colour of its bishop.
    BishopPawns: 1,
    /// A rook on a file without its own pawns: with an enemy pawn, or with none.
    RookFile: 2,
    /// A knight or a bishop that a pawn defends and no pawn can drive off.
    Outpost: 2,

    /// A pawn with none of its side on the next files.
    Isolated: 1,
    /// A pawn with another of its side in front.
    Doubled: 1,
    /// A pawn beside another, by rank.
    Phalanx: 8,
    /// A pawn that a pawn defends, by rank.
    Chained: 8,
    /// A pawn with no pawn in front on its file that is not yet passed, by rank.
    Unopposed: 8,
    /// A pawn that no pawn can stop, by its prize and rank.
    Passed: 4 * 8,
    /// A passed pawn whose next square is free, or whose whole path is, by rank.
    PassedFree: 2 * 8,
    /// A passed pawn, by rank, for each step that its own king is away.
    PassedOwnKing: 8,
    /// A passed pawn, by rank, for each step that the enemy king is away.
    PassedEnemyKing: 8,
    /// A passed pawn that a king without officers cannot catch.
    Unstoppable: 1,
    /// Each pawn, by its prize.
    Prize: 4,

    /// Each pawn one rank ahead of the king, or two.
    Shelter: 2,
    /// Each file at or beside the king without a pawn of its side.
    OpenFileAtKing: 1,
    /// The king, by the squares from which a queen could attack it.
    KingExposure: 28,
    /// Each attack on the squares round the enemy king, by the officer's role.
    KingZoneAttack: 4,
    /// How many officers attack those squares, without a queen on the board and with one.
    KingAttackers: 2 * 6,
    /// How many of those squares only the king defends against attack, likewise.
    KingWeakSquares: 2 * 6,
    /// A safe square from which to attack the enemy king, by the officer's role, likewise.
    SafeCheck: 2 * 4,
    /// The king, by the squares that it can safely step to.
    KingFlights: 9,

    /// An attack by a pawn, by whose move it is and the victim's role.
    PawnThreat: 2 * 5,
    /// Likewise by a knight or a bishop.
    MinorThreat: 2 * 5,
    /// Likewise by a rook.
    RookThreat: 2 * 5,
    /// Likewise any attack on a piece that nothing defends.
    Hanging: 2 * 5,
    /// An officer that a pawn can attack by a safe step.
    PushThreat: 1,
    /// Each square of the enemy's half that the side attacks and the enemy does not.
    Control: 1,

    /// How many officers the side has.
    Officers: 8,
    /// How many pawns the side has: with no officers, with one, and with more.
    Pawns: 3 * 9,
    /// How many pawns can step forward, when the side has no officers.
    FreePawns: 5,
}

/// Where each term's weights begin, and last, how many weights there are.
const STARTS: [usize; TERMS.len() + 1] = {
    let mut starts = [0; TERMS.len() + 1];
    let mut term = 0;
    while term < TERMS.len() {
        starts[term + 1] = starts[term] + TERMS[term].1;
        term += 1;
    }
    starts
};

/// The number of cases of all the terms together.
pub(super) const CASES: usize = STARTS[TERMS.len()];

impl Term {
    /// The place among the weights of this term's `case`.
    #[inline(always)]
    pub fn index(self, case: usize) -> usize {
        debug_assert!(case < TERMS[self as usize].1);
        STARTS[self as usize] + case
    }
}

//! Everything that the evaluation counts.

use std::ops::Range;

/// Declares the terms, each with its shape: `[6, 64]` is a table of cases by role and square, and
/// `[]` is a single case. Every case has a weight of its own.
macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident: $shape:expr,)*) => {
        /// Something that a side can have, for better or worse. Ranks count from the side's own.
        #[derive(Clone, Copy, Debug)]
        pub(super) enum Term {
            $($(#[$doc])* $name,)*
        }

        /// Every term and its shape, in the order of the weights.
        pub(super) const TERMS: &[(Term, &[usize])] = &[$((Term::$name, &$shape),)*];
    };
}

terms! {
    /// A piece, by role.
    Material: [6],
    /// Having the move.
    Tempo: [],
    /// A piece, by role and square. The board is mirrored to put the side's king on the right.
    Placement: [6, 64],
    /// A knight, by the squares that it reaches and no enemy pawn attacks.
    KnightMobility: [9],
    /// A bishop, by the squares that it reaches and no enemy pawn attacks.
    BishopMobility: [14],
    /// A rook, by the squares that it reaches and no enemy pawn attacks.
    RookMobility: [15],
    /// A queen, by the squares that it reaches and no enemy pawn attacks.
    QueenMobility: [28],
    /// An officer, by role and distance to the enemy king.
    KingApproach: [4, 8],
    /// Counted once, for a side that has two bishops or more.
    BishopPair: [],
    /// Each of a side's pawns on the colour of its bishop.
    BishopPawns: [],
    /// A rook on a file without its own pawns: with an enemy pawn, or with none.
    RookFile: [2],
    /// A knight or a bishop that a pawn defends and no pawn can drive off.
    Outpost: [2],

    /// A pawn with none of its side on the next files.
    Isolated: [],
    /// A pawn with another of its side in front.
    Doubled: [],
    /// A pawn beside another, by rank.
    Phalanx: [8],
    /// A pawn that a pawn defends, by rank.
    Chained: [8],
    /// A pawn that lags behind its neighbours and cannot advance, on a closed file or an open one.
    Backward: [2],
    /// A pawn that can step forward without meeting an enemy pawn's attack.
    MobilePawn: [],
    /// A pawn that no pawn can stop, by the best piece that it could become, and by rank.
    Passed: [4, 8],
    /// A passed pawn whose next square is free, or whose whole path is, by rank.
    PassedFree: [2, 8],
    /// A passed pawn with an enemy piece on its next square, by rank.
    PassedBlocked: [8],
    /// A passed pawn with a rook behind it: the enemy's, or its own side's.
    PassedRook: [2],
    /// A passed pawn, by rank, for each step that its own king is away.
    PassedOwnKing: [8],
    /// A passed pawn, by rank, for each step that the enemy king is away.
    PassedEnemyKing: [8],
    /// A passed pawn that a king without officers cannot catch.
    Unstoppable: [],
    /// Each pawn, by the best piece that it could become.
    BestPromotion: [4],

    /// Each pawn one rank ahead of the king, or two.
    Shelter: [2],
    /// Each file at or beside the king without a pawn of its side.
    OpenFileAtKing: [],
    /// Each attack on the squares round the enemy king, by the officer's role.
    KingZoneAttack: [4],
    /// How many officers attack those squares, when the side has no queen and when it has.
    KingAttackers: [2, 6],
    /// How many of those squares only the king defends against attack, without a queen and with one.
    KingWeakSquares: [2, 6],
    /// A safe square from which to attack the enemy king, by the officer's role, without a queen
    /// and with one.
    SafeCheck: [2, 4],
    /// A piece that alone shields the enemy king from a slider, by whose it is and its role.
    Pin: [2, 6],
    /// The king, by the squares that it can safely step to.
    KingFlights: [9],

    /// An attack by a pawn, by whose move it is and the victim's role.
    PawnThreat: [2, 5],
    /// An attack by a knight or a bishop, by whose move it is and the victim's role.
    MinorThreat: [2, 5],
    /// An attack by a rook, by whose move it is and the victim's role.
    RookThreat: [2, 5],
    /// Any attack on a piece that nothing defends, by whose move it is and the victim's role.
    Hanging: [2, 5],
    /// Two attacks on a piece that has one defender at most, which is not a pawn, by whose move it
    /// is and the victim's role.
    Overpowered: [2, 5],
    /// Each officer that nothing defends.
    Loose: [],
    /// Each square from which the enemy queen can safely be attacked: by a knight, or by a slider.
    QueenHunt: [2],
    /// An officer that a pawn can attack by a safe step.
    PushThreat: [],
    /// Each square of the enemy's half that the side attacks and the enemy does not.
    Control: [],
    /// Each square that both sides attack, and that the enemy does not hold firmly.
    Contested: [],

    /// How many officers the side has.
    Officers: [8],
    /// How many pawns the side has: with no officers, with one, and with more.
    Pawns: [3, 9],
}

/// Where each term's weights begin, and last, how many weights there are.
const STARTS: [usize; TERMS.len() + 1] = {
    let mut starts = [0; TERMS.len() + 1];
    let mut term = 0;
    while term < TERMS.len() {
        starts[term + 1] = starts[term] + TERMS[term].0.cases();
        term += 1;
    }
    starts
};

/// The number of cases of all the terms together.
pub(super) const CASES: usize = STARTS[TERMS.len()];

impl Term {
    /// How many cases this term has.
    pub const fn cases(self) -> usize {
        let (mut cases, mut shape) = (1, TERMS[self as usize].1);
        while let [length, rest @ ..] = shape {
            (cases, shape) = (cases * *length, rest);
        }
        cases
    }

    /// The places of all this term's cases among the weights.
    pub fn indexes(self) -> Range<usize> {
        STARTS[self as usize]..STARTS[self as usize + 1]
    }

    /// The place among the weights of one `case`, which has a number for each length in the shape.
    #[inline(always)]
    pub fn index<const N: usize>(self, case: [usize; N]) -> usize {
        let shape = TERMS[self as usize].1;
        debug_assert!(N == shape.len() && (0..N).all(|axis| case[axis] < shape[axis]));
        let offset = match case[..] {
            [row, column] => row * shape[1] + column,
            [only] => only,
            _ => 0,
        };
        STARTS[self as usize] + offset
    }
}

//! The computer player's weights, as `arcade-fit` prints them.

use super::Features;

/// What one of each feature costs. They are whole numbers, so every machine makes the same choice.
pub const WEIGHTS: Features = Features {
    landing_height: 1199,
    eroded_cells: -1403,
    row_transitions: 3583,
    column_transitions: 4086,
    holes: 5909,
    well_depths: 3159,
    hole_depths: 3018,
    rows_with_holes: 3169,
    kinds_of_step: -1507,
    crowding: 197,
    crowding_in_middle: 54,
    cells_in_entry: 1000000,
};

//! Placing things in the window.

use ratatui::layout::{Rect, Size};

/// The middle of `outer`, cut to fit. An odd cell left over goes below and to the right.
pub fn centered(size: Size, outer: Rect) -> Rect {
    let (width, height) = (size.width.min(outer.width), size.height.min(outer.height));
    let (x, y) = ((outer.width - width) / 2, (outer.height - height) / 2);
    Rect::new(outer.x + x, outer.y + y, width, height)
}

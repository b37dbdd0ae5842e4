//! What the game says about itself. Each text fits a panel on an 80x24 screen.

use crate::clock::format_seconds;
use crate::command::Command;
use crate::keymap::{Key, Keymap};
use arcade_tetris::bonus::{
    FIVE_CELL_LEVEL, Goal, ROWS_PER_LEVEL, RUBBLE_LEVEL, SPRINT_ROWS, TIME_LIMIT,
};

/// The commands of the classic game.
pub fn commands(keymap: &Keymap) -> String {
    let [left, right, down] =
        [Command::LEFT, Command::RIGHT, Command::DOWN].map(|slide| keymap.name(slide));
    let slide = if keymap.moves_by_arrows() {
        "arrows".to_owned()
    } else {
        format!("{left} {right} {down}")
    };
    let key = |command| keymap.name(command);
    let (rotate, drop, pause) = (
        key(Command::ROTATE),
        key(Command::DROP),
        key(Command::PAUSE),
    );
    let (step, restart, bonus) = (
        key(Command::STEP),
        key(Command::RESTART),
        key(Command::BONUS),
    );
    let (help, quit) = (key(Command::Help), key(Command::Quit));
    format!(
        "\
Word              Key      What it does
left right down   {slide:<8} Move the piece one cell
rotate, up        {rotate:<8} Turn it counterclockwise
drop, space       {drop:<8} Drop it and place it
tick              (timer)  Move it down a row, or place it if it has landed
pause, p          {pause:<8} Pause, or go on
step, s           {step:<8} While paused, do one tick
restart, r        {restart:<8} Start a new game
bonus, b          {bonus:<8} Turn bonus mode on or off
help, ?           {help:<8} Show this
quit, q           {quit:<8} Leave

Full rows go, and score the square of how many go together.
In line mode, type any number of words; \"left 3\" moves three cells."
    )
}

/// The bonus features, as line mode describes them. Seeded transcripts hold this text, so only
/// a game with a `goal` is told of the goals and of the other features of the screen.
pub fn bonus_in_line_mode(goal: Goal) -> String {
    if goal != Goal::Endless {
        return bonus_on_screen(&Keymap::default());
    }
    let on_screen = "\
High scores    The top ten of each board size, with date and seed, from
               games on the screen that end in bonus mode and use no auto.
               \"tetris-cli scores\" lists them.";
    bonus_features(&Keymap::default(), on_screen)
}

/// The bonus features, with all those that only the screen has.
pub fn bonus_on_screen(keymap: &Keymap) -> String {
    let (goal, limit) = (keymap.name(Command::ChooseGoal), format_seconds(TIME_LIMIT));
    let on_screen = format!(
        "\
Lock delay     A piece that has landed can still be moved for a moment.
Goals          ({goal}) offers a sprint of {SPRINT_ROWS} rows, or the best score in {limit}.
High scores    The top ten for each goal and board size, from plain games
               with no hint or auto. \"tetris-cli scores\" lists them.
Your own keys  \"tetris-cli keys\" shows how to change keys and their repeat."
    );
    bonus_features(keymap, &on_screen)
}

/// What the screen says before the first game for `goal`.
pub fn goal(goal: Goal, keymap: &Keymap) -> String {
    let uses = [
        (Command::Help, "describes bonus mode"),
        (Command::ChooseGoal, "offers other goals"),
    ];
    format!("The goal is {}.\n\n{}", aim(goal), keymap.advice(&uses))
}

/// What a game with `goal` is played for.
pub fn aim(goal: Goal) -> String {
    match goal {
        Goal::Endless => "the best score, for as long as you last".to_owned(),
        Goal::Sprint => format!("{SPRINT_ROWS} rows, against the clock"),
        Goal::Timed => format!("the best score in {}", format_seconds(TIME_LIMIT)),
    }
}

/// Every bonus feature, as the homework asks: fully enough to use it and to grade it.
fn bonus_features(keymap: &Keymap, on_screen: &str) -> String {
    let key = |command| {
        keymap
            .keys(command)
            .next()
            .map_or("-".to_owned(), Key::name)
    };
    let way_out = if keymap.has_key(Command::BONUS) {
        format!("; {} turns it off", key(Command::BONUS))
    } else {
        String::new()
    };
    let (clockwise, hold) = (key(Command::CLOCKWISE), key(Command::HOLD));
    let (hint, auto, help) = (key(Command::Hint), key(Command::Auto), key(Command::Help));
    let rotate: Vec<String> = keymap.keys(Command::ROTATE).map(Key::name).collect();
    let rotate = rotate.join(", ");
    format!(
        "\
Bonus mode is on{way_out}. Words are for line mode, (keys) for play.

Dual rotation  clockwise ({clockwise}) turns clockwise; rotate ({rotate}) the other way.
Wall kicks     A blocked turn nudges the piece sideways, down or up to fit.
Hold           hold ({hold}) swaps the piece with a spare, once for each piece.
Preview        Next shows the three pieces to come.
Ghost piece    A shadow (: in line mode) shows where a drop would land.
Shuffled bag   All seven pieces come, in random order, before any repeats.
Levels         Every {ROWS_PER_LEVEL} rows the ticks get faster. Five-cell pieces come
               from level {FIVE_CELL_LEVEL}, and random gray cells (#) from level {RUBBLE_LEVEL}.
               --level N starts at level N.
Computer       hint ({hint}) shows its move for this piece; auto ({auto}) makes it.
Shaded cells   Pieces have light and shade; in line mode, with colour on.
Piece editor   --piece-set FILE plays your own pieces. For each, write a
               line such as \"A red\", then draw its rows with # and dots.
{on_screen}
Splash screen  This text; help ({help}) shows it again."
    )
}

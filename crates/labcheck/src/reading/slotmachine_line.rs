//! What one line of a slot machine says.

use slotmachine::{SYMBOLS, Symbol};

use super::tokens::{Kind, Token, has, is_at, is_before};

const BALANCE_WORDS: &str = "have has you've balance bal money cash total wallet bank bankroll credit credits funds purse pocket now left remaining leaves leaving with start starting current currently holding account";
const PAYOUT_WORDS: &str =
    "win wins won winnings winner payout pays prize jackpot reward get earn earned receive collect";
/// An amount after one of these is a price, a limit or a statistic.
const OTHER_WORDS: &str = "cost costs pay paid paying bet insert inserted inserting spend spent fee price lose lost loss net profit gain change reach reached goal target need needs than over under least above below hit until highest lowest peak best biggest max started";
/// A number after one of these, without a dollar sign, counts pulls or reels.
const COUNTERS: &str =
    "pull pulls spin spins round rounds turn turns play game try reel slot number #";
/// A number before one of these is no sum of money.
const OTHER_UNITS: &str = "pull pulls spin spins rounds turns times games symbols symbol of match matches matching alike hearts bars bells cherries in x or per each % + st nd rd th";
/// A clause with one of these tells what might happen.
const IDLE_WORDS: &str = "if when could can would don't not cannot can't chance";

/// No line of a game has more sums than this.
const MOST_AMOUNTS: usize = 8;

/// What a sum of money is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Balance,
    Payout,
    /// No word says what it is.
    Unnamed,
    /// A price, a limit or a statistic.
    Other,
}

#[derive(Clone, Copy, Debug)]
pub struct Amount {
    pub role: Role,
    pub dollars: i64,
    pub column: usize,
}

/// The symbols that a line shows, each with the index of its token.
pub fn symbols(tokens: &[Token]) -> Vec<(usize, Symbol)> {
    let all = tokens
        .iter()
        .enumerate()
        .filter_map(|(index, token)| Some((index, symbol(token)?)));
    let (pictures, names): (Vec<_>, Vec<_>) =
        all.clone().partition(|&(index, _)| tokens[index].is_mark());
    // A picture may stand beside each name, or decorate the line.
    if names.len() >= 3 || pictures.is_empty() {
        names
    } else if pictures.len() == 3 && names.is_empty() {
        pictures
    } else {
        all.collect()
    }
}

fn symbol(token: &Token) -> Option<Symbol> {
    let spellings = |symbol: Symbol| match symbol {
        Symbol::Heart => "heart hearts ♥ ❤ ♡ 💖 💗",
        Symbol::Bar => "bar bars 🍫 ▬",
        Symbol::Cherry => "cherry cherries 🍒",
        Symbol::Bell => "bell bells 🔔 🛎",
    };
    SYMBOLS
        .into_iter()
        .find(|&symbol| token.is(spellings(symbol)))
}

/// The sums of money in a line.
pub fn amounts(tokens: &[Token]) -> Vec<Amount> {
    let mut amounts = Vec::new();
    let mut clause_start = 0;
    for (index, token) in tokens.iter().enumerate() {
        if let Some(dollars) = token.whole()
            && let Some(role) = role(tokens, clause_start, index)
        {
            amounts.push(Amount {
                role,
                dollars,
                column: token.start,
            });
            clause_start = index + 1;
        }
    }
    amounts.truncate(MOST_AMOUNTS);
    amounts
}

/// The role of the number at `index`, going by the words from `start` on. `None` if it is no money.
fn role(tokens: &[Token], start: usize, index: usize) -> Option<Role> {
    const REACH: usize = 24;
    let lead = &tokens[start.max(index.saturating_sub(REACH))..index];
    let has_sign = lead.iter().rev().take(2).any(|token| token.is("$"))
        || is_at(tokens, index + 1, "$ dollar dollars");
    let last_word = lead.iter().rfind(|token| !token.is_mark() || token.is("#"));
    if !has_sign
        && (last_word.is_some_and(|word| word.is(COUNTERS)) && !has(lead, BALANCE_WORDS)
            || is_at(tokens, index + 1, OTHER_UNITS))
    {
        return None;
    }
    let after = index + 1 + usize::from(is_at(tokens, index + 1, "$ dollar dollars"));
    let sentence = lead
        .rsplit(|token| token.is("! . , ; |"))
        .next()
        .unwrap_or(lead);
    let is_change = lead.iter().rev().take(2).any(|token| token.is("+"));
    if has(sentence, IDLE_WORDS)
        || is_at(tokens, after, "or per + in so") && !is_at(tokens, after + 1, "your the")
    {
        return Some(Role::Other);
    }
    if is_at(tokens, after, "left remaining remains") {
        return Some(Role::Balance);
    }
    let named = (0..lead.len())
        .rev()
        .find_map(|word| named_role(lead, word));
    match named {
        // "Balance after paying: $8"
        Some(Role::Other | Role::Payout)
            if has(sentence, "after before") && has(sentence, BALANCE_WORDS) =>
        {
            Some(Role::Balance)
        }
        Some(Role::Balance) | None if is_change => Some(Role::Other),
        // "+$3" may be the winnings less the price.
        Some(Role::Payout) if is_change && !has(sentence, "win won wins winnings payout") => {
            Some(Role::Other)
        }
        Some(role) => Some(role),
        None => has_sign.then_some(Role::Unnamed),
    }
}

/// The role that the word at `index` gives to a sum after it.
fn named_role(tokens: &[Token], index: usize) -> Option<Role> {
    let token = &tokens[index];
    if token.is("with total") && is_before(tokens, index, "started began won")
        || token.is(OTHER_WORDS)
    {
        Some(Role::Other)
    } else if token.is(PAYOUT_WORDS) {
        // Only a plain announcement is held against a program, since the balance is checked anyway.
        let is_this_pull = !is_before(
            tokens,
            index,
            "to total net biggest best no current house machine",
        ) && tokens[index + 1..]
            .iter()
            .all(|next| next.is_mark() || next.is("you of"));
        Some(if is_this_pull {
            Role::Payout
        } else {
            Role::Other
        })
    } else {
        token.is(BALANCE_WORDS).then_some(Role::Balance)
    }
}

/// Whether a line says that a pull won nothing.
pub fn tells_of_loss(tokens: &[Token]) -> bool {
    let words = tokens.iter().filter(|token| token.kind == Kind::Word);
    let letters: String = words.map(|token| token.text.as_str()).collect();
    [
        "lose", "lost", "loss", "nomatch", "nowin", "nothing", "noluck", "noprize",
    ]
    .iter()
    .any(|word| letters.contains(word))
}

//! Numbers as people and gradebooks write them, with a decimal point or a decimal comma.

/// What `text` can mean. `1,000` is a thousand in English, which comes first, and 1 in German.
pub fn readings(text: &str) -> Vec<f64> {
    let readings = [('.', ','), (',', '.')].map(|(decimal, group)| read(text, decimal, group));
    let mut readings: Vec<f64> = readings.into_iter().flatten().collect();
    readings.dedup();
    readings
}

/// The number that `text` surely means. If it `is_english`, that settles any doubt.
pub fn number(text: &str, is_english: bool) -> Option<f64> {
    match readings(text)[..] {
        [only] => Some(only),
        [english, _] if is_english => Some(english),
        _ => None,
    }
}

fn read(text: &str, decimal: char, group: char) -> Option<f64> {
    let (whole, fraction) = text.split_once(decimal).unwrap_or((text, ""));
    let groups: Vec<&str> = whole
        .split(|it: char| it == group || it.is_whitespace())
        .collect();
    let is_grouped_well = match &groups[..] {
        [first, rest @ ..] if !rest.is_empty() => {
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && rest.iter().all(|group| group.len() == 3)
        }
        _ => true,
    };
    let plain = format!("{}.{fraction}", groups.concat());
    let has_only_digits = plain.chars().all(|it| it.is_ascii_digit() || it == '.');
    let number: f64 = plain.parse().ok()?;
    (is_grouped_well && has_only_digits && number.is_finite()).then_some(number)
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_three_digits_after_one_sign_leave_a_doubt() {
        let numbers: [(&str, &[f64]); 13] = [
            ("7", &[7.0]),
            ("7,5", &[7.5]),
            (".5", &[0.5]),
            ("0,125", &[0.125]),
            ("1,000.00", &[1000.0]),
            ("1.000,00", &[1000.0]),
            ("1\u{a0}000,5", &[1000.5]),
            ("1,000", &[1000.0, 1.0]),
            ("1.000", &[1.0, 1000.0]),
            ("1,00,0", &[]),
            ("-1", &[]),
            ("1e3", &[]),
            ("", &[]),
        ];
        for (text, expected) in numbers {
            assert_eq!(super::readings(text), expected, "{text}");
        }
    }
}

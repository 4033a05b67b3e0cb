//! Writes a number of an `.xlsx` as its format shows it, for the formats that typing into a cell brings about.
//!
//! A spreadsheet keeps `50%`, `12:00` and `1/2` alike as 0.5, and only the format tells them apart.

const SECONDS_A_DAY: f64 = 86_400.0;

/// A spreadsheet rounds a number that has more characters than this.
const MAX_GENERAL_CHARS: usize = 11;

/// Longer formats are none of those known here.
const MAX_FORMAT_BYTES: usize = 40;

/// `value` as the format `code` shows it, or `None` for a format that is not known here.
pub fn formatted(value: f64, code: &str) -> Option<String> {
    if code.len() > MAX_FORMAT_BYTES {
        return None;
    }
    // A backslash only quotes the next character, and `;@` only says that text is shown as it is.
    let code = code.trim_end_matches(";@").replace('\\', "").to_ascii_lowercase();
    match code.as_str() {
        "general" | "@" => Some(value.to_string()).filter(|text| text.len() <= MAX_GENERAL_CHARS),
        "# ?/?" => fraction(value, 9),
        "# ??/??" => fraction(value, 99),
        _ if code.starts_with('h') => time(value, &code),
        _ => match code.strip_suffix('%') {
            Some(digits) => Some(decimal(value * 100.0, digits)? + "%"),
            None => decimal(value, &code),
        },
    }
}

/// For `0`, `0.0`, `0.00` and so on.
fn decimal(value: f64, code: &str) -> Option<String> {
    let zeros = if code == "0" { "" } else { code.strip_prefix("0.")? };
    let places = zeros.len();
    if zeros.bytes().any(|digit| digit != b'0') {
        return None;
    }
    let scale = 10_f64.powi(places as i32);
    // A spreadsheet works to 15 digits, so 14.499999999999998 is a half to it. It rounds a half up, whereas Rust's
    // formatting rounds it to even.
    let scaled: f64 = format!("{:.14e}", value * scale).parse().ok()?;
    // Adding zero turns -0 into 0.
    Some(format!("{:.places$}", scaled.round() / scale + 0.0))
}

/// `None` unless a denominator up to `largest` gives the value exactly.
fn fraction(value: f64, largest: u32) -> Option<String> {
    let numerator = |denominator: u32| value.fract() * f64::from(denominator);
    let is_exact =
        |&denominator: &u32| (numerator(denominator) - numerator(denominator).round()).abs() < 1e-9;
    let denominator = (1..=largest).find(is_exact).filter(|_| value >= 0.0)?;
    let part = format!("{}/{denominator}", numerator(denominator).round());
    Some(match denominator {
        1 => value.round().to_string(),
        _ if value < 1.0 => part,
        _ => format!("{} {part}", value.trunc()),
    })
}

/// For a time of day, such as `h:mm`, `hh:mm:ss` or `h:mm am/pm`.
fn time(value: f64, code: &str) -> Option<String> {
    let total = (0.0..1.0).contains(&value).then(|| (value * SECONDS_A_DAY).round() as u32)?;
    let (hours, minutes, seconds) = (total / 3600 % 24, total / 60 % 60, total % 60);
    let (clock, hours, half) = match code.strip_suffix(" am/pm") {
        Some(clock) => (clock, (hours + 11) % 12 + 1, if hours < 12 { " AM" } else { " PM" }),
        None => (code, hours, ""),
    };
    let width = if clock.starts_with("hh") { 2 } else { 1 };
    match clock.trim_start_matches('h') {
        ":mm" => Some(format!("{hours:0width$}:{minutes:02}{half}")),
        ":mm:ss" => Some(format!("{hours:0width$}:{minutes:02}:{seconds:02}{half}")),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_written_as_it_is_shown_or_not_at_all() {
        for (value, code, shown) in [
            (0.5, "General", Some("0.5")),
            (0.07, "0%", Some("7%")),
            (0.125, "0.00%", Some("12.50%")),
            (0.145, "0%", Some("15%")),
            (1.005, "0.00", Some("1.01")),
            (-0.2, "0", Some("0")),
            (2.5, "0", Some("3")),
            (2.5, "0.00", Some("2.50")),
            (0.25, "# ?/?", Some("1/4")),
            (1.0 / 3.0, r"#\ ?/?", Some("1/3")),
            (2.3, "# ??/??", Some("2 3/10")),
            (0.5, "h:mm", Some("12:00")),
            (0.375, "hh:mm:ss;@", Some("09:00:00")),
            (0.0, r"h:mm\ AM/PM", Some("12:00 AM")),
            (0.65625, "h:mm AM/PM", Some("3:45 PM")),
            (1.0 / 3.0, "General", None),
            (0.3, "# ?/?", None),
            (45_000.0, "d-mmm", None),
            (5.0, "\"£\"#,##0.00", None),
        ] {
            assert_eq!(formatted(value, code).as_deref(), shown, "{code}");
        }
    }
}

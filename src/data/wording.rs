//! How messages and notes quote a user's text and count things.

const LONGEST_QUOTE: usize = 60;
const LONGEST_LIST: usize = 12;

/// The text in quotes, cut short if it is long.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("{:?}", format!("{}…", &text[..end])),
        None => format!("{text:?}"),
    }
}

/// `"a", "b" and "c"`. A long list ends in how many more there are.
pub fn list<'a>(items: impl IntoIterator<Item = &'a str>) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(LONGEST_LIST).map(quote).collect();
    let last = match items.count() {
        0 => shown.pop().unwrap_or_else(|| "none".to_owned()),
        more => format!("{} more", grouped(more)),
    };
    if shown.is_empty() { last } else { format!("{} and {last}", shown.join(", ")) }
}

/// `95.6%`. It shows as many more decimals as it takes not to pass for 0% or 100%.
pub fn percent(share: f64) -> String {
    let nearest_end = share.min(1.0 - share);
    let needed = if nearest_end > 0.0 { -libm::log10(nearest_end * 100.0) } else { 0.0 };
    format!("{:.*}%", needed.ceil().clamp(1.0, 6.0) as usize, 100.0 * share)
}

/// `1 row` or `1,200 rows`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

pub fn grouped(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

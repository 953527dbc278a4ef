//! Takes a participant's id out of their own words.

/// A shorter id may be part of an ordinary word or number, so it is masked only where it stands alone.
const MIN_CHARS_WITHIN_A_WORD: usize = 5;

/// Whatever the case of its letters, and also in the full-width forms of East Asian keyboards.
pub fn mask(text: &str, id: &str) -> String {
    let id = Vec::from_iter(id.chars().map(fold));
    let symbols = Vec::from_iter(text.chars());
    let folded = Vec::from_iter(text.chars().map(fold));
    let is_in_word = |at: usize| folded.get(at).is_some_and(char::is_ascii_alphanumeric);
    let (mut masked, mut at) = (String::new(), 0);
    while at < symbols.len() {
        let stands_alone = || !is_in_word(at.wrapping_sub(1)) && !is_in_word(at + id.len());
        // To mask a single letter or digit would give it away.
        if id.len() > 1
            && folded[at..].starts_with(&id)
            && (id.len() >= MIN_CHARS_WITHIN_A_WORD || stands_alone())
        {
            masked += "[id]";
            at += id.len();
        } else {
            masked.push(symbols[at]);
            at += 1;
        }
    }
    masked
}

fn fold(symbol: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = 'Ａ' as u32 - 'A' as u32;
    let narrow = match symbol {
        '！'..='～' => char::from((symbol as u32 - FULL_WIDTH_OFFSET) as u8),
        _ => symbol,
    };
    narrow.to_lowercase().next().unwrap_or(narrow)
}

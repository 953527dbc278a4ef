//! Reads a rule as a person types it.

use super::{Condition, Relation, Rule};
use crate::data::spelling::is_one_of;
use crate::data::wording::quote;
use crate::error::{ErrorCode, Result, within};

const MOST_CONDITIONS: usize = 100;
/// The longer signs come first, so that `<=` is not read as `<`.
const SIGNS: [(&str, Relation); 11] = [
    ("<=", Relation::AtMost),
    (">=", Relation::AtLeast),
    ("==", Relation::Is),
    ("!=", Relation::IsNot),
    ("<>", Relation::IsNot),
    ("≤", Relation::AtMost),
    ("≥", Relation::AtLeast),
    ("≠", Relation::IsNot),
    ("<", Relation::Below),
    (">", Relation::Above),
    ("=", Relation::Is),
];
const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];
const AND: [&str; 3] = ["and", "&", "&&"];
const OR: [&str; 3] = ["or", "|", "||"];

enum Token<'a> {
    Word(&'a str),
    Quoted(String),
    Sign(Relation),
}

impl Token<'_> {
    fn is(&self, words: &[&str]) -> bool {
        matches!(self, Token::Word(word) if is_one_of(word, words))
    }
}

impl Rule {
    pub fn parse(text: &str) -> Result<Self> {
        let tokens = tokens(text)?;
        let joints = tokens.iter().filter(|token| token.is(&AND) || token.is(&OR)).count();
        within("conditions", joints + 1, 1..=MOST_CONDITIONS)?;
        let clause = |all: &[Token]| all.split(|token| token.is(&AND)).map(condition).collect();
        let clauses: Option<_> = tokens.split(|token| token.is(&OR)).map(clause).collect();
        clauses.map(Rule).ok_or_else(|| {
            ErrorCode::InvalidOption.because(format!(
                "{} is not a rule. Write conditions such as age >= 70, sex = female or income is \
                 missing, joined by \"and\" or \"or\", with no brackets. Put quotes around a name \
                 that holds one of those words.",
                quote(text)
            ))
        })
    }
}

fn sign_at(text: &str) -> Option<(&str, Relation)> {
    SIGNS.into_iter().find_map(|(sign, test)| Some((text.strip_prefix(sign)?, test)))
}

fn tokens(text: &str) -> Result<Vec<Token<'_>>> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let closing = QUOTES.iter().find(|&&(opening, _)| opening == first);
        let (token, after) = if let Some((after, test)) = sign_at(rest) {
            (Token::Sign(test), after)
        } else if let Some(&(_, closing)) = closing {
            quoted(&rest[first.len_utf8()..], closing)?
        } else {
            let ends = |&(at, symbol): &(usize, char)| {
                symbol.is_whitespace() || sign_at(&rest[at..]).is_some()
            };
            let end = rest.char_indices().find(ends).map_or(rest.len(), |(at, _)| at);
            (Token::Word(&rest[..end]), &rest[end..])
        };
        tokens.push(token);
        rest = after.trim_start();
    }
    Ok(tokens)
}

/// A doubled quote stands for itself, as in CSV.
fn quoted(mut rest: &str, closing: char) -> Result<(Token<'_>, &str)> {
    let mut text = String::new();
    while let Some((part, after)) = rest.split_once(closing) {
        text.push_str(part);
        let Some(after) = after.strip_prefix(closing) else {
            return Ok((Token::Quoted(text), after));
        };
        text.push(closing);
        rest = after;
    }
    Err(ErrorCode::InvalidOption.because("A quote is never closed."))
}

fn condition(tokens: &[Token]) -> Option<Condition> {
    let sign = tokens.iter().position(|token| matches!(token, Token::Sign(_)));
    let at = sign.or_else(|| tokens.iter().rposition(|token| token.is(&["is"])))?;
    let (test, value) = match &tokens[at..] {
        [Token::Sign(test), value @ ..] => (*test, Some(value)),
        [_, last] if last.is(&["missing"]) => (Relation::Missing, None),
        [_, not, last] if not.is(&["not"]) && last.is(&["missing"]) => (Relation::Present, None),
        [_, not, value @ ..] if not.is(&["not"]) => (Relation::IsNot, Some(value)),
        rest => (Relation::Is, Some(&rest[1..])),
    };
    let value = if let Some(value) = value { Some(name(value)?) } else { None };
    Some(Condition { column: name(&tokens[..at])?, test, value })
}

fn name(tokens: &[Token]) -> Option<String> {
    if let [Token::Quoted(text)] = tokens {
        return Some(text.clone());
    }
    let word = |token: &Token<'_>| {
        if let Token::Word(word) = token { Some(word.to_string()) } else { None }
    };
    let words: Vec<String> = tokens.iter().map(word).collect::<Option<_>>()?;
    (!words.is_empty()).then(|| words.join(" "))
}

/// A column's name or a value, in quotes only if it needs them.
pub fn spell(text: &str) -> String {
    let is_plain = |tokens: Vec<Token>| {
        !tokens.iter().any(|token| token.is(&AND) || token.is(&OR))
            && name(&tokens).is_some_and(|name| name == text)
    };
    match tokens(text).is_ok_and(is_plain) {
        true => text.to_owned(),
        false => format!("\"{}\"", text.replace('"', "\"\"")),
    }
}

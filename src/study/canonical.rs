//! The text that a study's identity hashes.
//!
//! Stored records hold that hash, so a task spells its form out with these functions, and never
//! serialises a struct, whose fields could be renamed. A setting that is added later joins the
//! form only where it differs from its default.

use super::deal::Order;
use super::money::Bonus;
use crate::json::to_json;

pub const NULL: &str = "null";

pub fn text(text: &str) -> String {
    to_json(text).get().into()
}

/// The shortest digits that give the number back, with `.0` after a whole one.
pub fn number(number: f64) -> String {
    to_json(&number).get().into()
}

pub fn list(items: &[&str]) -> String {
    format!("[{}]", items.join(","))
}

pub fn list_of<T>(items: &[T], form: impl Fn(&T) -> String) -> String {
    format!("[{}]", Vec::from_iter(items.iter().map(form)).join(","))
}

pub fn texts(items: &[String]) -> String {
    list_of(items, |item| text(item))
}

pub fn object(fields: &[(&str, String)]) -> String {
    let fields = fields.iter().map(|(name, form)| format!("\"{name}\":{form}"));
    format!("{{{}}}", Vec::from_iter(fields).join(","))
}

pub fn order(order: Order) -> String {
    text(match order {
        Order::PerParticipant => "per-participant",
        Order::Shared => "shared",
    })
}

pub fn bonus(bonus: Bonus) -> String {
    text(match bonus {
        Bonus::FloorTotal => "floor-total",
        Bonus::FloorEachRound => "floor-each-round",
    })
}

/// The JSON library spells these, and an upgrade of it must not change them.
#[test]
fn numbers_and_text_are_spelt_as_in_version_1() {
    let numbers = [4.0, -0.0, 0.1 + 0.2, 1e-5, 1.5e-7, 1e6, 1e21];
    let expected = "[4.0,-0.0,0.30000000000000004,0.00001,1.5e-7,1000000.0,1e+21]";
    assert_eq!(list_of(&numbers, |&value| number(value)), expected);
    assert_eq!(text("é\"\\/\n\u{1}"), r#""é\"\\/\n\u0001""#);
}

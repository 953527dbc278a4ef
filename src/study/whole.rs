//! Whole numbers as JavaScript reads them: `150.0`, which Python writes, is 150.

use serde::de::{Deserialize, Deserializer, Error};
use serde_json::Value;

fn of<E: Error>(value: &Value) -> Result<u32, E> {
    let whole = value.as_f64().filter(|&number| f64::from(number as u32) == number);
    let problem = || format!("use a whole number from 0 to {}, not {value}", u32::MAX);
    whole.map(|number| number as u32).ok_or_else(|| E::custom(problem()))
}

pub fn required<'de, D: Deserializer<'de>>(reader: D) -> Result<u32, D::Error> {
    of(&Value::deserialize(reader)?)
}

pub fn optional<'de, D: Deserializer<'de>>(reader: D) -> Result<Option<u32>, D::Error> {
    Option::<Value>::deserialize(reader)?.as_ref().map(of).transpose()
}

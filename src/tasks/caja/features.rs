//! The features of objects, in the order in which the study lists them.

use std::fmt;

use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::drawing::Drawing;
use crate::error::Result;
use crate::study::{check_names, refuse};

pub const MAX_FEATURES: usize = 16;
pub const MAX_VALUES: usize = 32;
const MAX_OBJECTS: usize = 16_384;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a feature's name and values in braces")]
pub struct Feature {
    pub name: String,
    #[serde(deserialize_with = "values")]
    pub values: Vec<String>,
    /// Without it, a feature is drawn if its own name and values are those of a drawing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub draw: Option<Drawing>,
}

pub fn default_features() -> Vec<Feature> {
    [
        ("color", ["red", "blue"]),
        ("shape", ["square", "circle"]),
        ("size", ["small", "large"]),
        ("texture", ["solid", "checkered"]),
    ]
    .map(|(name, values)| Feature {
        name: name.into(),
        values: values.map(Into::into).into(),
        draw: None,
    })
    .into()
}

pub(super) fn check(features: &[Feature]) -> Result<()> {
    if !(1..=MAX_FEATURES).contains(&features.len()) {
        let problem = format!("list 1 to {MAX_FEATURES} features, not {}", features.len());
        return Err(refuse("features", problem));
    }
    check_names("features", features.iter().map(|feature| feature.name.as_str()).collect())?;
    let mut objects = 1;
    for (at, Feature { name, values, draw }) in features.iter().enumerate() {
        let field = format!("features.{name}");
        if !(1..=MAX_VALUES).contains(&values.len()) {
            let problem = format!("list 1 to {MAX_VALUES} values, not {}", values.len());
            return Err(refuse(field, problem));
        }
        check_names(&field, values.iter().map(String::as_str).collect())?;
        if let Some(drawing) = draw {
            let earlier = features[..at].iter().filter_map(|feature| feature.draw.as_ref());
            drawing
                .check(values.len(), earlier)
                .map_err(|problem| refuse(field + ".draw", problem))?;
        }
        objects *= values.len();
        if objects > MAX_OBJECTS {
            let problem = format!("these make over {MAX_OBJECTS} objects; drop features or values");
            return Err(refuse("features", problem));
        }
    }
    Ok(())
}

/// A map is easier to write, but only a list keeps its order in JavaScript.
pub fn list_or_map<'de, D: Deserializer<'de>>(
    reader: D,
) -> std::result::Result<Vec<Feature>, D::Error> {
    #[derive(Deserialize)]
    struct Values(#[serde(deserialize_with = "values")] Vec<String>);

    struct Either;
    impl<'de> Visitor<'de> for Either {
        type Value = Vec<Feature>;

        fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
            out.write_str(r#"features such as { "color": ["red", "blue"] }"#)
        }

        fn visit_seq<A: SeqAccess<'de>>(
            self,
            list: A,
        ) -> std::result::Result<Self::Value, A::Error> {
            Vec::deserialize(de::value::SeqAccessDeserializer::new(list))
        }

        fn visit_map<A: MapAccess<'de>>(
            self,
            mut map: A,
        ) -> std::result::Result<Self::Value, A::Error> {
            let mut features = Vec::new();
            while let Some((name, Values(values))) = map.next_entry()? {
                features.push(Feature { name, values, draw: None });
            }
            Ok(features)
        }
    }
    reader.deserialize_any(Either)
}

fn values<'de, D: Deserializer<'de>>(reader: D) -> std::result::Result<Vec<String>, D::Error> {
    Ok(Vec::<Text>::deserialize(reader)?.into_iter().map(|text| text.0).collect())
}

/// Text that may also be written as a number, `true` or `false`.
#[derive(Default)]
pub(super) struct Text(pub String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> std::result::Result<Self, D::Error> {
        use serde_json::Value;
        match Value::deserialize(reader)? {
            Value::String(text) => Ok(Self(text)),
            value @ (Value::Number(_) | Value::Bool(_)) => Ok(Self(value.to_string())),
            _ => Err(de::Error::custom("expected text or a number")),
        }
    }
}

/// The two ways to write `features`.
#[cfg(test)]
#[derive(schemars::JsonSchema, Serialize)]
#[serde(untagged)]
pub enum Features {
    List(Vec<Feature>),
    Map(std::collections::BTreeMap<String, Vec<String>>),
}

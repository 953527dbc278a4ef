//! Keeps the published JSON Schema equal to the study format.

use std::{env, fs};

use super::StudyFile;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/www/engine/study.schema.json");

/// The two ways to write `features`.
#[derive(schemars::JsonSchema, serde::Serialize)]
#[serde(untagged)]
#[expect(dead_code, reason = "only its schema is used")]
pub(super) enum Features {
    List(Vec<super::Feature>),
    Map(std::collections::BTreeMap<String, Vec<String>>),
}

#[test]
fn the_published_schema_is_up_to_date() {
    let mut schema = schemars::schema_for!(StudyFile).to_value();
    schema["title"] = "Consonance study".into();
    if env::var_os("UPDATE_SCHEMA").is_some() {
        fs::write(PATH, format!("{schema:#}\n")).unwrap();
    }
    let published: serde_json::Value = serde_json::from_slice(&fs::read(PATH).unwrap()).unwrap();
    assert!(published == schema, "run `UPDATE_SCHEMA=1 cargo test schema`");
}

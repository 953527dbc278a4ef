//! Keeps the published JSON Schema equal to the study format.

use std::{env, fs};

use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Value, json};

use super::KINDS;
use crate::study::{CommonFile, Kind};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/www/engine/study.schema.json");

/// The shared fields, and those of the task that the file's marker picks.
fn schema() -> Value {
    let mut generator = SchemaGenerator::default();
    let mut schema = CommonFile::json_schema(&mut generator).to_value();
    let mut fields_of = |kind: &Kind| (kind.schema)(&mut generator).to_value();
    let unmarked = KINDS.iter().find(|kind| kind.marker.is_none()).unwrap();
    let mut by_task = fields_of(unmarked);
    for kind in KINDS.iter().filter(|kind| kind.marker.is_some()) {
        let is_marked = json!({ "required": [kind.marker] });
        by_task = json!({ "if": is_marked, "then": fields_of(kind), "else": by_task });
    }
    schema["allOf"] = json!([by_task]);
    schema["unevaluatedProperties"] = false.into();
    schema["$defs"] = generator.take_definitions(true).into();
    schema["$schema"] = json!(generator.settings().meta_schema);
    schema["title"] = "Consonance study".into();
    schema
}

#[test]
fn the_published_schema_is_up_to_date() {
    let schema = schema();
    if env::var_os("UPDATE_SCHEMA").is_some() {
        fs::write(PATH, format!("{schema:#}\n")).unwrap();
    }
    let published: Value = serde_json::from_slice(&fs::read(PATH).unwrap()).unwrap();
    assert!(published == schema, "run `UPDATE_SCHEMA=1 cargo test schema`");
}

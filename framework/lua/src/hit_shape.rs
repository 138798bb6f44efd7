//! The parameter `hit_shape`, for a class whose base lacks it. It lies in Rust, where the scene asks for it.

use footlight::{Field, HitShape, Value};

use crate::api::cause_of;

pub const NAME: &str = "hit_shape";

pub fn read(value: &Value) -> Result<HitShape, String> {
    value.to().map_err(|error| cause_of(&error))
}

pub fn write(shape: &HitShape) -> Value {
    Value::of(shape).expect("a hit shape is plain data")
}

pub fn field(default: &HitShape) -> Field {
    Field::declare(NAME, "HitShape", |value| Ok(write(&read(value)?)))
        .with_default(write(default))
        .with_doc("Where a touch can begin.")
}

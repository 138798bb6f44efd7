//! What lua-language-server needs to complete and check a game's scripts.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::sync::LazyLock;

use footlight::{Field, Kind};

use crate::class::Role;
use crate::hit_shape;
use crate::runtime::Runtime;

const API: &str = include_str!("lua/meta.lua");
const KEYWORDS: [&str; 12] =
    ["and", "do", "end", "for", "function", "goto", "in", "local", "not", "or", "repeat", "until"];

/// `cargo footlight annotate` runs the game with this naming a file. Only the running game knows its kinds and functions.
pub fn write_if_asked(runtime: &Runtime) {
    static FILE: LazyLock<Option<std::ffi::OsString>> =
        LazyLock::new(|| std::env::var_os("FOOTLIGHT_LUA_ANNOTATIONS"));
    if let Some(file) = FILE.as_ref().filter(|_| cfg!(debug_assertions)) {
        let outcome = std::fs::write(file, annotations(runtime));
        std::process::exit(
            outcome.inspect_err(|cause| log::error!("{}: {cause}", file.display())).is_err().into(),
        );
    }
}

fn annotations(runtime: &Runtime) -> String {
    let (mut text, classes) = (String::from(API), runtime.classes.borrow());
    for (name, function) in runtime.functions.borrow().iter() {
        let [arguments, result] = function.types;
        let types = arguments
            .strip_prefix('(')
            .and_then(|rest| rest.strip_suffix(')'))
            .map_or_else(|| vec![arguments], members);
        let names = Vec::from_iter((1..=types.len()).map(|number| format!("argument_{number}")));
        text += "\n";
        names
            .iter()
            .zip(types)
            .for_each(|(name, own)| _ = writeln!(text, "---@param {name} {}", lua_type(own)));
        let _ = writeln!(
            text,
            "---@return {}\ngame[{name:?}] = function({}) end",
            lua_type(result),
            names.join(", ")
        );
    }

    let factory = &runtime.factory;
    let common = Vec::from_iter(factory.kind("Sprite").into_iter().flat_map(Kind::fields));
    text += "\n---@class Entity\n";
    common.iter().for_each(|field| write_field(&mut text, field));
    factory
        .kinds()
        .filter(|kind| !kind.is_entity())
        .for_each(|part| _ = writeln!(text, "---@field {0} {0}", part.name()));

    let names = BTreeSet::from_iter(
        factory.kinds().map(Kind::name).chain(classes.keys().map(|name| &**name)),
    );
    for kind in names.into_iter().filter_map(|name| factory.kind(name)) {
        let declaration = classes.get(kind.name()).map(|class| class.declaration());
        let bases = match declaration.as_deref().map(|own| (own.lineage.get(1), &own.role)) {
            Some((Some(class), _)) => format!(": {class}"),
            Some((_, Role::Entity(base))) => format!(": {base}, Script"),
            Some((_, Role::Component)) => ": Component".into(),
            Some((_, Role::Handler)) => ": AnimationHandler".into(),
            Some((_, Role::Drone)) => ": Drone".into(),
            Some((_, Role::Screen)) => ": Screen".into(),
            None if kind.is_entity() => ": Entity".into(),
            None => String::new(),
        };
        let _ = writeln!(text, "\n---@class {}{bases}", kind.name());
        let is_own = |field: &&Field| match &declaration {
            Some(own) => {
                own.field(field.name()).is_some()
                    || (own.hit_shape.is_some() && field.name() == hit_shape::NAME)
            }
            None => !kind.is_entity() || common.iter().all(|shared| shared.name() != field.name()),
        };
        kind.fields().filter(is_own).for_each(|field| write_field(&mut text, field));
    }
    text
}

fn write_field(text: &mut String, field: &Field) {
    let own = match (field.name(), field.variants()) {
        ("text", _) => "string|number".into(),
        (_, []) => lua_type(&field.type_name()),
        (_, variants) => {
            String::from_iter(variants.iter().map(|variant| format!("{variant:?}|"))) + "table"
        }
    };
    let name = if KEYWORDS.contains(&field.name()) {
        format!("[{:?}]", field.name())
    } else {
        field.name().into()
    };
    // A line break would end the comment, and the rest would be code.
    let doc = Vec::from_iter(field.doc().split_whitespace()).join(" ");
    let _ =
        writeln!(text, "---@field {name} {own}{}{doc}", if doc.is_empty() { "" } else { " # " });
}

/// The types in a list, which may have lists inside them.
fn members(list: &str) -> Vec<&str> {
    let mut depth = 0;
    let is_between = |letter| {
        depth += i32::from("<([".contains(letter)) - i32::from(">)]".contains(letter));
        letter == ',' && depth == 0
    };
    list.split(is_between).map(str::trim).filter(|member| !member.is_empty()).collect()
}

/// For a type as Rust writes it.
fn lua_type(rust: &str) -> String {
    let (path, inner) = rust
        .split_once('<')
        .map_or((rust, ""), |(path, rest)| (path, rest.strip_suffix('>').unwrap_or(rest)));
    let first = || lua_type(members(inner).first().unwrap_or(&""));
    match path.rsplit(['&', ':']).next().unwrap_or(path) {
        _ if rust.starts_with(['(', '[']) => if rust == "()" { "nil" } else { "table" }.into(),
        "Option" => first() + "|nil",
        "Result" | "Box" | "Rc" => first(),
        "Vec" => format!("({})[]", first()),
        "bool" => "boolean".into(),
        "f32" | "f64" => "number".into(),
        "i8" | "i16" | "i32" | "i64" | "isize" | "u8" | "u16" | "u32" | "u64" | "usize" => {
            "integer".into()
        }
        "String" | "str" | "Cow" | "Color" | "Image" | "Font" | "Sound" | "SpriteSheet" => {
            "string".into()
        }
        "EntityId" | "Handle" => "Entity".into(),
        "Vec2" => "Vec2".into(),
        _ => "any".into(),
    }
}

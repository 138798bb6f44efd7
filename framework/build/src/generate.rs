//! Writes the Rust source of the ids.

use std::collections::HashMap;

use crate::kind::Kind;
use crate::names::{constant_name, module_name};
use crate::scan::Entry;

/// `made` has the path and the text of each file that the build has made, which gets no id.
pub fn all_ids(
    entries: &[Entry],
    made: &[(String, String)],
    has_external: bool,
) -> Result<String, String> {
    let made = made.iter().map(|(path, text)| {
        let file = "::footlight::__private::EmbeddedFile";
        format!(
            "{{ static FILE: {file} = {file}::new({path:?}, Some(b\"{}\"), all); &FILE }}, ",
            text.as_bytes().escape_ascii()
        )
    });
    let found = files_under("self::", entries);
    let files = found.iter().map(|(id, _)| format!("{id}.__file(), "));
    let files = String::from_iter(files.chain(made));
    let paths = found.iter().filter_map(|(_, path)| path.split_once('/'));
    let paths = String::from_iter(paths.map(|(_, within)| format!("{within:?} => true, ")));
    let only_png = !entries.iter().any(|entry| entry.has_other_images);
    let package = if has_external { "Some(::footlight::__private::PACKAGE)" } else { "None" };
    // Only a debug build holds the folder's path, to reload from, and so may meet any format.
    Ok(format!(
        r#"{}/// Every file, to find by its path under `assets/`.
pub fn all() -> ::footlight::Assets {{
    static ALL: ::std::sync::OnceLock<::footlight::Assets> = ::std::sync::OnceLock::new();
    let folder = cfg!(debug_assertions).then_some(concat!(env!("CARGO_MANIFEST_DIR"), "/assets"));
    const HOLDS_ONLY_PNG: bool = {only_png};
    const ONLY_PNG: bool = HOLDS_ONLY_PNG & !cfg!(debug_assertions);
    ALL.get_or_init(|| ::footlight::Assets::__embedded::<ONLY_PNG>(&[{files}], folder, {package})).clone()
}}
/// Whether the game was built with a file, by its exact path under `assets/`. For a constant path the
/// compiler knows the answer, and so leaves out code that only a missing file would need.
#[inline(always)]
#[allow(clippy::match_like_matches_macro, clippy::match_single_binding)]
pub fn contains(path: &str) -> bool {{
    match path {{ {paths}_ => false }}
}}
"#,
        module_body(entries)?
    ))
}

/// The id and the path of each file.
fn files_under<'a>(modules: &str, entries: &'a [Entry]) -> Vec<(String, &'a str)> {
    let files = entries.iter().flat_map(|Entry { name, path, children, .. }| match children {
        Some(children) => files_under(&format!("{modules}{}::", module_name(name)), children),
        None => vec![(format!("{modules}{}", constant_name(name)), path.as_str())],
    });
    files.collect()
}

fn module_body(entries: &[Entry]) -> Result<String, String> {
    let mut source = String::new();
    let mut taken = HashMap::new();
    for Entry { name, path, kind, is_external, children, .. } in entries {
        let (id, item) = match children {
            Some(children) => {
                let id = module_name(name);
                let item = format!("pub mod {id} {{\n{}}}", module_body(children)?);
                (id, item)
            }
            None => {
                let id = constant_name(name);
                let item = constant(&id, path, *kind, *is_external);
                (id, item)
            }
        };
        if let Some(other) = taken.insert(id.clone(), path) {
            return Err(format!(
                "{other} and {path} would both be called `{id}`; rename one of them"
            ));
        }
        // Paths are written with `{:?}`, which makes a string literal of any text.
        let doc = format!("`` {path} ``");
        source += &format!("#[doc = {doc:?}]\n{item}\n");
    }
    Ok(source)
}

fn constant(id: &str, path: &str, kind: Kind, is_external: bool) -> String {
    let kind = match kind {
        Kind::Image => "::footlight::Image",
        Kind::Font => "::footlight::Font",
        Kind::Sheet => "::footlight::SpriteSheet",
        Kind::Drawing => "::footlight::__private::DrawingFile",
        Kind::Timeline => "::footlight::__private::TimelineFile",
        Kind::Map => "::footlight::__private::MapFile",
        Kind::World => "::footlight::__private::WorldFile",
        Kind::Sound => "::footlight::__private::SoundFile",
        Kind::Other => "[u8]",
    };
    let bytes = match is_external {
        true => "None".into(),
        false => {
            format!(r#"Some(include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", {path:?})))"#)
        }
    };
    let root = "super::".repeat(path.matches('/').count() - 1);
    format!(
        r#"pub const {id}: ::footlight::AssetId<{kind}> = {{
    static FILE: ::footlight::__private::EmbeddedFile = ::footlight::__private::EmbeddedFile::new(
        {path:?},
        {bytes},
        {root}all,
    );
    FILE.id()
}};"#
    )
}

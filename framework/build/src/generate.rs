//! Writes the Rust source of the ids.

use std::collections::HashMap;

use crate::names::{constant_name, module_name};
use crate::scan::Entry;

pub fn all_ids(entries: &[Entry]) -> Result<String, String> {
    let files = files_under("", entries).concat();
    Ok(format!(
        "{}/// Every file, to find by its path under `assets/`.\n\
         pub fn all() -> ::footlight::Assets {{ ::footlight::Assets::__embedded(&[{files}]) }}\n",
        module_body(entries)?
    ))
}

fn files_under(modules: &str, entries: &[Entry]) -> Vec<String> {
    let files = entries.iter().flat_map(|Entry { name, children, .. }| match children {
        Some(children) => files_under(&format!("{modules}{}::", module_name(name)), children),
        None => vec![format!("self::{modules}{}.__file(), ", constant_name(name))],
    });
    files.collect()
}

fn module_body(entries: &[Entry]) -> Result<String, String> {
    let mut source = String::new();
    let mut taken = HashMap::new();
    for Entry { name, path, children } in entries {
        let (id, item) = match children {
            Some(children) => {
                let id = module_name(name);
                let item = format!("pub mod {id} {{\n{}}}", module_body(children)?);
                (id, item)
            }
            None => {
                let id = constant_name(name);
                let item = constant(&id, path);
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

fn constant(id: &str, path: &str) -> String {
    let extension = path.rsplit('.').next().unwrap_or_default().to_lowercase();
    let kind = match extension.as_str() {
        "png" | "jpg" | "jpeg" | "jfif" | "gif" | "bmp" | "webp" | "tga" => "::footlight::Image",
        "ttf" | "otf" | "ttc" | "otc" => "::footlight::Font",
        _ => "[u8]",
    };
    format!(
        r#"pub const {id}: ::footlight::AssetId<{kind}> = {{
    static FILE: ::footlight::__private::EmbeddedFile = ::footlight::__private::EmbeddedFile::new(
        {path:?},
        include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", {path:?})),
    );
    FILE.id()
}};"#
    )
}

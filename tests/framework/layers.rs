//! Holds the framework's imports against the table of layers in docs/architecture.md.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

const SOURCE: &str = "framework/src";

/// Each module's row, from the top.
fn layers() -> BTreeMap<&'static str, usize> {
    let (_, section) = include_str!("../../docs/architecture.md").split_once("## Layers").unwrap();
    let lines = section.lines().take_while(|line| !line.starts_with("## "));
    let cells =
        lines.filter(|line| line.starts_with("| `")).filter_map(|line| line.split('|').nth(1));
    let rows = cells.map(|cell| cell.split('`').skip(1).step_by(2));
    rows.enumerate().flat_map(|(row, modules)| modules.map(move |module| (module, row))).collect()
}

fn files_under(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files_under(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The module that each name at the crate's root comes from.
fn homes() -> BTreeMap<&'static str, &'static str> {
    let exports = include_str!("../../framework/src/lib.rs").split("\npub use ").skip(1);
    let lists = exports.filter_map(|export| export.split(';').next()?.split_once("::"));
    lists.flat_map(|(module, names)| words(names).map(move |name| (name, module))).collect()
}

/// The modules that each one names, itself or through the root, outside its comments and tests.
fn imports() -> BTreeMap<String, BTreeSet<String>> {
    let mut imports = BTreeMap::<_, BTreeSet<_>>::new();
    let homes = homes();
    for file in files_under(SOURCE.into()) {
        let top = file.strip_prefix(SOURCE).unwrap().iter().next().unwrap();
        let module = Path::new(top).file_stem().unwrap().to_str().unwrap();
        let text = fs::read_to_string(&file).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let code =
            Vec::from_iter(code.lines().filter(|line| !line.trim().starts_with("//"))).join(" ");
        let names = code.split("crate::").skip(1).flat_map(|path| match path.strip_prefix('{') {
            Some(list) => Vec::from_iter(words(list.split('}').next().unwrap())),
            None => Vec::from_iter(words(path).next()),
        });
        let names = names.map(|name| homes.get(name).copied().unwrap_or(name));
        if module != "lib" && !file.to_string_lossy().ends_with("tests.rs") {
            let others = names.filter(|name| *name != module).map(String::from);
            imports.entry(module.to_owned()).or_default().extend(others);
        }
    }
    imports
}

#[test]
fn imports_point_down_the_layers_and_have_no_cycles() {
    let (layers, mut imports) = (layers(), imports());
    assert!(layers.keys().eq(imports.keys()), "the table should list {:?}", imports.keys());
    for (module, used) in &mut imports {
        used.retain(|name| layers.contains_key(&**name));
        let above = Vec::from_iter(used.iter().filter(|name| layers[&***name] < layers[&**module]));
        assert!(above.is_empty(), "`{module}` imports {above:?} from above");
    }
    while let Some(lowest) =
        imports.iter().find(|entry| entry.1.is_empty()).map(|entry| entry.0.clone())
    {
        imports.remove(&lowest);
        imports.values_mut().for_each(|used| _ = used.remove(&lowest));
    }
    assert!(imports.is_empty(), "there is a cycle among {imports:?}");
}

//! Which of its own traits the package that is being compiled looks entities up by.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{env, fs};

use proc_macro2::Ident;

/// Whether the package declares the trait, and has `::<dyn Trait` or `Handle<dyn Trait` anywhere.
/// The scene itself looks for the framework's `Collidable`.
pub fn is_queried(name: &Ident) -> bool {
    // The compiler expands all of a crate's macros in one process.
    static LAST: Mutex<(PathBuf, BTreeSet<String>)> = Mutex::new((PathBuf::new(), BTreeSet::new()));
    let (Some(package), Ok(mut last)) = (env::var_os("CARGO_MANIFEST_DIR"), LAST.lock()) else {
        return false;
    };
    if last.0 != package {
        let mut code = String::new();
        read_sources(package.as_ref(), &mut code);
        *last = (package.into(), queried_in(&code));
    }
    last.1.contains(&name.to_string())
}

fn read_sources(folder: &Path, code: &mut String) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (path, name) = (entry.path(), entry.file_name());
        // Cargo tags its build folders, whatever they are called.
        let is_foreign =
            || ["Cargo.toml", "CACHEDIR.TAG"].iter().any(|mark| path.join(mark).exists());
        if path.extension().is_some_and(|ending| ending == "rs") {
            *code += &fs::read_to_string(path).unwrap_or_default();
        } else if entry.file_type().is_ok_and(|kind| kind.is_dir())
            && !name.as_encoded_bytes().starts_with(b".")
            && name != "target"
            && !is_foreign()
        {
            read_sources(&path, code);
        }
    }
}

fn queried_in(code: &str) -> BTreeSet<String> {
    let names_after = |start: &'static str| {
        code.split(start).skip(1).filter_map(|rest| {
            let path = rest.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c)).next()?;
            Some(path.trim_end_matches(':').rsplit(':').next()?.to_owned())
        })
    };
    let declared = BTreeSet::from_iter(names_after("trait "));
    names_after("::<dyn ")
        .chain(names_after("Handle<dyn "))
        .filter(|name| declared.contains(name))
        .chain(Some("Collidable".into()).filter(|name| !declared.contains(name)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_packages_own_traits_that_it_looks_up_are_queried() {
        let code = "pub trait Edible: Entity {} trait Hears<T> {} trait Shown {} trait Wobble: Entity {}
            cx.all::<dyn food::Edible>(); let ears: Handle<dyn Hears<u8>>; let it: Box<dyn Shown>; f::<dyn Debug>()";
        assert_eq!(Vec::from_iter(queried_in(code)), ["Collidable", "Edible", "Hears"]);
        assert!(queried_in("trait Collidable {}").is_empty());
    }
}

//! The name that a game's saves and replays are filed under when it has not chosen one.

use crate::stage::Screen;

/// That of the crate which the first screen comes from. It is fixed when the game is compiled, so it
/// outlasts a new title and a renamed program.
pub(super) fn default_id(first_screen: &dyn Screen) -> String {
    crate_of(first_screen.__screen_type()).map_or_else(program_name, Into::into)
}

/// The first that a type's name has, apart from the libraries that every game shares.
fn crate_of(type_name: &str) -> Option<&str> {
    let paths = type_name.split(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter));
    paths
        .filter_map(|path| Some(path.split_once("::")?.0))
        .find(|name| !["", "footlight", "std", "core", "alloc"].contains(name))
}

/// For a screen whose type is in no crate, as a function pointer's is.
fn program_name() -> String {
    let program = std::env::current_exe().unwrap_or_default();
    program.file_stem().unwrap_or_default().to_string_lossy().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_games_crate_is_found_in_any_kind_of_name() {
        for (name, expected) in [
            ("star_catcher::screens::Title", Some("star_catcher")),
            ("<hop::Game as core::default::Default>::default::{{closure}}", Some("hop")),
            ("alloc::boxed::Box<hop::enter>", Some("hop")),
            ("fn(&mut footlight::scene::context::Context<'_>)", None),
        ] {
            assert_eq!(crate_of(name), expected);
        }
    }
}

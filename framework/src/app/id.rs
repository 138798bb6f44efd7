//! The name that a game's saves and replays are filed under when it has not chosen one.

use crate::stage::Screen;

/// That of the crate which the first screen comes from. It is fixed when the game is compiled, so it
/// outlasts a new title and a renamed program.
pub(super) fn default_id(first_screen: &dyn Screen, title: &str) -> String {
    crate_of(first_screen.__screen_type())
        .map_or_else(|| program_name().unwrap_or(title.into()), Into::into)
}

/// The first that a type's name has, apart from the libraries that every game shares.
fn crate_of(type_name: &str) -> Option<&str> {
    let paths = type_name.split(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter));
    paths
        .filter_map(|path| Some(path.split_once("::")?.0))
        .find(|name| !["", "footlight", "footlight_lua", "std", "core", "alloc"].contains(name))
}

/// For a screen whose type is in no crate of the game's, as a function pointer's or a script's is. A page has none.
fn program_name() -> Option<String> {
    Some(std::env::current_exe().ok()?.file_stem()?.to_string_lossy().into())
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

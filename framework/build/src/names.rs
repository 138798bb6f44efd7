//! From file names to Rust names.

use heck::ToSnakeCase;
use unicode_normalization::UnicodeNormalization;

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else enum extern \
    false final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self \
    static struct super trait true try type typeof unsafe unsized use virtual where while yield";

pub fn constant_name(file: &str) -> String {
    identifier(file).to_uppercase()
}

pub fn module_name(folder: &str) -> String {
    let id = identifier(folder);
    if KEYWORDS.split(' ').any(|keyword| keyword == id) { id + "_" } else { id }
}

/// Of the composed name, so that it is the same however the file system stores accents.
fn identifier(name: &str) -> String {
    let words = deunicode::deunicode(&name.nfc().collect::<String>()).to_snake_case();
    match words.chars().next() {
        None => "unnamed".into(),
        Some('0'..='9') => format!("_{words}"),
        Some(_) => words,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_file_name_becomes_a_constant() {
        for (file, constant) in [
            ("Play Button (2).PNG", "PLAY_BUTTON_2_PNG"),
            ("heroWalk.png", "HERO_WALK_PNG"),
            ("caf\u{e9}.png", "CAFE_PNG"),
            ("cafe\u{301}.png", "CAFE_PNG"),
            ("\u{304c}.png", "GA_PNG"),
            ("\u{304b}\u{3099}.png", "GA_PNG"),
            ("1up.png", "_1UP_PNG"),
            ("hero@2x.png", "HERO_2X_PNG"),
            ("\"quoted\" {odd}.png", "QUOTED_ODD_PNG"),
            ("лес.png", "LES_PNG"),
            ("---", "UNNAMED"),
        ] {
            assert_eq!(constant_name(file), constant);
        }
    }

    #[test]
    fn any_folder_name_becomes_a_module() {
        for (folder, module) in
            [("Big Art", "big_art"), ("type", "type_"), ("Self", "self_"), ("2d", "_2d")]
        {
            assert_eq!(module_name(folder), module);
        }
    }
}

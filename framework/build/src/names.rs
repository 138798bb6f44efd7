//! From file names to Rust names.

use heck::ToSnakeCase;

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else enum extern \
    false final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self \
    static struct super trait true try type typeof unsafe unsized use virtual where while yield";

pub fn constant_name(file: &str) -> String {
    identifier(file).to_uppercase()
}

pub fn module_name(folder: &str) -> String {
    let name = identifier(folder);
    if KEYWORDS.split(' ').any(|keyword| keyword == name) { name + "_" } else { name }
}

/// Spelt in ASCII, so that the id is the same whether the file system composes accents or not.
fn identifier(name: &str) -> String {
    let words = deunicode::deunicode(name).to_snake_case();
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

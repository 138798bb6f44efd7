//! What the keys are called on the player's keyboard.

use super::{Controls, Input, Key};

/// The keys that a layout can give another character, with those that they have in the US.
#[rustfmt::skip]
pub(crate) const US_LAYOUT: [(Key, char); 37] = {
    use Key::*;
    [
        (A, 'a'), (B, 'b'), (C, 'c'), (D, 'd'), (E, 'e'), (F, 'f'), (G, 'g'), (H, 'h'), (I, 'i'),
        (J, 'j'), (K, 'k'), (L, 'l'), (M, 'm'), (N, 'n'), (O, 'o'), (P, 'p'), (Q, 'q'), (R, 'r'),
        (S, 's'), (T, 't'), (U, 'u'), (V, 'v'), (W, 'w'), (X, 'x'), (Y, 'y'), (Z, 'z'),
        (Apostrophe, '\''), (Comma, ','), (Minus, '-'), (Period, '.'), (Slash, '/'),
        (Semicolon, ';'), (Equal, '='), (LeftBracket, '['), (RightBracket, ']'),
        (Backslash, '\\'), (Backquote, '`'),
    ]
};

/// # The player's keyboard
impl Controls {
    /// What to call an input in a prompt. A key is called by what is printed on it, so `Key::W` is `Z` on a French
    /// keyboard and `Ц` on a Russian one. Anything else has the English name that it prints as.
    ///
    /// ```
    /// # use footlight::prelude::*;
    /// fn prompt(controls: &Controls) -> String {
    ///     format!("Press {} to jump", controls.label(controls.inputs("jump")[0]))
    /// }
    /// assert_eq!(prompt(&Controls::new().with_action("jump", [Key::W.into()])), "Press W to jump");
    /// ```
    pub fn label(&self, input: impl Into<Input>) -> String {
        let input = input.into();
        let Input::Key(key) = input else { return input.to_string() };
        match self.letter_on(key) {
            // A keyboard shows `ß`, and not its capital, `SS`.
            Some(letter) if letter.to_uppercase().len() > 1 => letter.into(),
            Some(letter) => letter.to_uppercase().collect(),
            None => input.to_string().replace("Digit", ""),
        }
    }

    /// The key that this one counts as in a shortcut. Shortcuts follow the letter and not the place, so on a French
    /// keyboard `Key::W` gives `Key::Z`, which undoes. A letter of another script leaves the key as it is.
    pub fn shortcut_key(&self, key: Key) -> Option<Key> {
        match self.letter_on(key).filter(char::is_ascii) {
            Some(letter) => US_LAYOUT.iter().find(|usual| usual.1 == letter).map(|usual| usual.0),
            None => Some(key),
        }
    }

    fn letter_on(&self, key: Key) -> Option<char> {
        let found = self.layout.iter().chain(&US_LAYOUT).find(|known| known.0 == key);
        found.map(|known| known.1.to_ascii_lowercase())
    }
}

//! Finds methods that were meant to be hooks: those whose names are close to a hook's, and which no script uses.

use crate::class::Hook;
use crate::runtime::Runtime;
use crate::scripts::script_error;
use crate::vm::tokens;

/// What Rust's gestures and other engines call the hooks.
const ALIASES: [(Hook, &[&str]); 2] = [
    (Hook::Touch, &["on_tap", "on_double_tap", "on_long_press", "on_drag", "on_fling", "on_pinch"]),
    (Hook::Collision, &["on_collide"]),
];
/// In a shorter name one other letter makes another word, as `on_attack` and `on_jump` show.
const LONG_NAME: usize = 10;

impl Runtime {
    /// Runs in a frame and not as the files load, since the game exposes its events after that.
    pub fn check_spelling(&self) {
        if self.spelling_checked_in.replace(self.generation.get()) == self.generation.get() {
            return;
        }
        let (events, sources) = (self.events.borrow(), self.loader.sources.borrow());
        let mut hooks: Vec<&str> = Hook::ALL.map(Hook::name).into();
        hooks.extend(events.values().map(|event| &*event.hook));
        for class in self.classes.borrow().values() {
            let (methods, file) = (class.own_methods(), &class.declaration().file);
            for name in methods.iter().filter(|name| !hooks.contains(&name.as_str())) {
                let Some(hook) = meant_for(name, &hooks)
                    .filter(|hook| methods.iter().all(|method| method != hook))
                    .filter(|_| self.loader.has_file(file))
                    .filter(|_| !sources.values().any(|source| may_use(source, name)))
                else {
                    continue;
                };
                let class = &class.name;
                self.note_failure(script_error(
                    file,
                    format_args!("`{class}:{name}` is not a hook, and nothing calls it; did you mean `{hook}`?"),
                ));
            }
        }
    }
}

fn meant_for<'a>(name: &str, hooks: &[&'a str]) -> Option<&'a str> {
    let alias = ALIASES.iter().find(|(_, aliases)| aliases.contains(&name));
    alias
        .map(|(hook, _)| hook.name())
        .or_else(|| hooks.iter().copied().find(|hook| is_near(name, hook)))
}

fn is_near(name: &str, hook: &str) -> bool {
    let [name, hook] = [name, hook].map(|name| name.replace('_', "").to_lowercase());
    let distance = strsim::osa_distance(&name, &hook);
    if hook.len() >= LONG_NAME {
        return distance <= 2;
    }
    distance <= 1 && strsim::hamming(&name, &hook) != Ok(1)
}

/// Whether a script names a method other than to define it, or may build its name, as in `self["on_" .. state]`.
fn may_use(source: &str, name: &str) -> bool {
    let words = Vec::from_iter(tokens(source).into_iter().map(|(start, end)| &source[start..end]));
    words.iter().enumerate().any(|(place, word)| {
        if word.starts_with(['"', '\'']) {
            let stem = word[1..].split(['"', '\'', '%']).next().unwrap_or_default();
            return stem == name || (stem.ends_with('_') && name.starts_with(stem));
        }
        let (before, after) = (&words[..place], &words[place + 1..]);
        *word == name
            && !matches!(before, [.., "function", _, ":" | "."] | [.., "super", "."])
            && !matches!(after, ["=", next, ..] if *next != "=")
    })
}

//! Compiles ink, with each error put to its file and line. The framework uses this too, to reload a story.

mod checks;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use bladeink_compiler::{Compiler, CompilerError, CompilerOptions};

use crate::scan::Entry;

/// The compiler knows each file by its place here, and so never works out a path itself.
struct Sources<'a> {
    read: &'a dyn Fn(&str) -> Result<String, String>,
    folder: &'a str,
    /// Each path, and its text once that has been read.
    files: RefCell<Vec<(String, Option<String>)>>,
    declared: RefCell<BTreeSet<(&'static str, String)>>,
}

/// Gives a story's JSON. `read` gives the text of the file at a path, in which `INCLUDE`s start from the story's own folder.
pub fn compile(
    path: &str,
    read: &dyn Fn(&str) -> Result<String, String>,
) -> Result<String, String> {
    let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
    let sources = Sources {
        read,
        folder,
        files: RefCell::new(vec![(path.into(), None)]),
        declared: RefCell::default(),
    };
    let (main, failure) = (sources.open(0)?, RefCell::new(None));
    let include = |number: &str| {
        let text = number
            .parse()
            .map_err(|_| format!("{path}: `{number}` cannot be included"))
            .and_then(|number| sources.open(number));
        text.map_err(|message| {
            CompilerError::invalid_source(failure.borrow_mut().insert(message).clone())
        })
    };
    let compiler = Compiler::with_options(CompilerOptions {
        source_filename: Some("0".into()),
        ..Default::default()
    });
    let outcome =
        catch_unwind(AssertUnwindSafe(|| compiler.compile_with_file_handler(&main, include)));
    let outcome = outcome.map_err(|_| format!("{path}: the ink compiler has failed on it"))?;
    let outcome = outcome.and_then(|json| {
        checks::check_names(&json).map(|()| json).map_err(CompilerError::invalid_source)
    });
    outcome.map_err(|error| failure.take().unwrap_or_else(|| sources.locate(&error)))
}

impl Sources<'_> {
    fn open(&self, number: usize) -> Result<String, String> {
        let path = self.files.borrow().get(number).map(|file| file.0.clone()).unwrap_or_default();
        if self.files.borrow().iter().any(|(other, text)| *other == path && text.is_some()) {
            return Err(format!("{path}: it is included twice"));
        }
        let text = (self.read)(&path)?;
        checks::check_size(&path, &text)?;
        let (mut files, mut rewritten) = (self.files.borrow_mut(), String::new());
        let mut is_comment = false;
        for (before, line) in text.lines().enumerate() {
            if !is_comment && !line.contains("/*") {
                checks::check_line(line, &mut self.declared.borrow_mut())
                    .map_err(|cause| format!("{path}:{}: {cause}", before + 1))?;
            }
            is_comment =
                line.rfind("/*").cmp(&line.rfind("*/")).then(is_comment.cmp(&false)).is_gt();
            match line.trim().strip_prefix("INCLUDE ") {
                Some(name) => {
                    // The compiler counts lines afresh after each.
                    rewritten += &format!("INCLUDE {}\n{}", files.len(), "\n".repeat(before + 1));
                    let name = name.split("//").next().unwrap_or_default().trim();
                    files.push((format!("{}{}", self.folder, name.replace('\\', "/")), None));
                }
                // The compiler would have it spoken.
                None if line.trim_start().starts_with("TODO:") => rewritten += "\n",
                None => rewritten = rewritten + &without_doubled_quote(line) + "\n",
            }
        }
        files[number].1 = Some(text);
        Ok(rewritten)
    }

    /// The checks that follow parsing give no place, but they quote a name.
    fn locate(&self, error: &CompilerError) -> String {
        let (CompilerError::InvalidSource { message, file, line }
        | CompilerError::UnsupportedFeature { message, file, line }) = error;
        let files = self.files.borrow();
        let own = file
            .as_ref()
            .and_then(|number| files.get(number.parse::<usize>().ok()?))
            .unwrap_or(&files[0]);
        let quoted =
            message.split('\'').rev().nth(1).or(message.rsplit_once(": ").map(|(_, name)| name));
        let mention = quoted.and_then(|quoted| {
            let lines = files.iter().flat_map(|(path, text)| {
                text.iter()
                    .flat_map(move |text| (1..).zip(text.lines()).map(move |line| (path, line)))
            });
            let found = lines
                .filter_map(|(path, (number, line))| Some((uses(line, quoted)?, path, number)));
            found.min_by_key(|(doubt, ..)| *doubt).map(|(_, path, number)| (path, number))
        });
        match line.map(|line| (&own.0, line)).or(mention) {
            Some((path, line)) => format!("{path}:{line}: {message}"),
            None => format!("{}: {message}", own.0),
        }
    }
}

/// In a choice such as `"Tired[."]," I said`, the compiler copies the quote that follows the brackets into them.
fn without_doubled_quote(line: &str) -> String {
    let parts = line.split_once(']').filter(|_| line.trim_start().starts_with(['*', '+']));
    let mended = parts.and_then(|(before, after)| {
        let signs = after
            .trim_start()
            .chars()
            .take_while(|sign| sign.is_ascii_punctuation() && *sign != '{');
        let closers = String::from_iter(signs.filter(|sign| "'\")]".contains(*sign)));
        let has_start = !before.split('[').next()?.trim_matches(['*', '+', ' ', '\t']).is_empty();
        Some(format!("{}]{after}", before.strip_suffix(&closers).filter(|_| has_start)?))
    });
    mended.unwrap_or_else(|| line.into())
}

/// `None` if the line lacks the name, and more if that may be only a word of its prose.
fn uses(line: &str, quoted: &str) -> Option<u8> {
    let (code, name) = (line.split("//").next()?, quoted.trim_start_matches(['-', '>', ' ']));
    let is_letter = |sign: char| sign.is_alphanumeric() || sign == '_';
    let places = code.match_indices(name).map(|(at, _)| (&code[..at], &code[at + name.len()..]));
    let (before, _) = places
        .filter(|(before, after)| !before.ends_with(is_letter) && !after.starts_with(is_letter))
        .last()?;
    let is_code = if quoted.starts_with("->") {
        before.trim_end().ends_with("->")
    } else {
        before.contains(['{', '~', '=', '('])
    };
    Some(u8::from(!is_code))
}

/// The path and the JSON of every story. A file that another includes is only a part of one.
pub(crate) fn compile_all(
    package: &Path,
    entries: &[Entry],
) -> Result<Vec<(String, String)>, String> {
    let mut compiled = Vec::new();
    for path in ink_files(entries) {
        let parts = RefCell::new(BTreeSet::new());
        let outcome = compile(path, &|part| {
            parts
                .borrow_mut()
                .extend(package.join(part).canonicalize().ok().filter(|_| part != path));
            crate::scan::read_text(package, part)
        });
        compiled.push((
            path,
            package.join(path).canonicalize().unwrap_or_default(),
            parts.into_inner(),
            outcome,
        ));
    }
    // Files that include each other stay, so that their error is seen.
    let is_part = |file, own: &BTreeSet<_>| {
        compiled.iter().any(|(_, whole, parts, _)| parts.contains(file) && !own.contains(whole))
    };
    let stories = compiled.iter().filter(|(_, file, parts, _)| !is_part(file, parts));
    stories.map(|(path, .., outcome)| Ok((format!("{path}.compiled"), outcome.clone()?))).collect()
}

fn ink_files(entries: &[Entry]) -> Vec<&str> {
    let files = entries.iter().flat_map(|Entry { path, children, .. }| match children {
        Some(children) => ink_files(children),
        None => {
            Vec::from_iter(path.to_ascii_lowercase().ends_with(".ink").then_some(path.as_str()))
        }
    });
    files.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn build(files: &[(&str, &str)]) -> Result<Vec<String>, String> {
        let package = tempfile::tempdir().unwrap();
        std::fs::create_dir_all(package.path().join("assets/parts")).unwrap();
        files.iter().for_each(|(path, text)| {
            std::fs::write(package.path().join("assets").join(path), text).unwrap()
        });
        let stories = compile_all(package.path(), &crate::scan::scan(package.path(), "assets")?)?;
        Ok(stories.into_iter().map(|(path, _)| path).collect())
    }

    #[test]
    fn a_part_is_compiled_only_within_its_story() {
        let files = [
            ("a.ink", "INCLUDE parts/b.ink\nVAR gold = 1\n-> b"),
            ("parts/b.ink", "INCLUDE parts/c.ink\n== b\n{gold} -> c"),
            ("parts/c.ink", "== c\n-> END"),
        ];
        assert_eq!(build(&files).unwrap(), ["assets/a.ink.compiled"]);
    }

    #[test]
    fn each_error_has_its_file_and_line() {
        let deep = format!("\n{}", "{".repeat(5_000));
        for (main, part, start) in [
            (
                "The way is lost.\nINCLUDE b.ink\n-> lost",
                "",
                "assets/a.ink:3: Divert target not found",
            ),
            ("INCLUDE b.ink\nNo gold here.", "\n\n\n{gold}", "assets/b.ink:4: "),
            ("Now pya.\n~ pya(3)", "", "assets/a.ink:2: there is no function 'pya'"),
            ("\n~ gold = 3", "", "assets/a.ink:2: there is no variable 'gold'"),
            ("* {gg > 0} Go", "", "assets/a.ink:1: there is no variable 'gg'"),
            (
                "INCLUDE b.ink\n/*\n== inn\n*/\n== inn",
                "\n=== inn ===",
                "assets/b.ink:2: there is a knot `inn` already",
            ),
            ("<color=#ff0000>Red", "", "assets/a.ink:1: a `#` begins a tag"),
            ("\nINCLUDE b.ink\n\n~ temp x = (1 +", "", "assets/a.ink:4: "),
            ("INCLUDE b.ink", "\n~ temp x = (1 +", "assets/b.ink:2: "),
            ("INCLUDE b.ink", "INCLUDE a.ink", "assets/a.ink: it is included twice"),
            ("INCLUDE c.ink", "", "assets/c.ink: cannot read it"),
            (&deep, "", "assets/a.ink:2: brackets or choices are nested"),
        ] {
            let error = build(&[("a.ink", main), ("b.ink", part)]).expect_err(start);
            assert!(error.starts_with(start), "{error}");
        }
    }
}

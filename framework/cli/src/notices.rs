//! The licence notices of the crates and fonts in a game.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use cargo_metadata::Package;
use spdx::{Expression, LicenseReq, ParseMode};
use ttf_parser::{Face, name_id};

use crate::output::read;
use crate::project::Project;

const NOTICE_WORDS: [&str; 6] = ["license", "licence", "copying", "copyright", "notice", "ofl"];
/// Nothing in these reaches a game.
const UNSHIPPED: [&str; 6] = ["benches", "examples", "fuzz", "target", "tests", "fixtures"];
const CRATE_DEPTH: usize = 2;
const ASSET_DEPTH: usize = 32;

/// Each notice once, by its words, with what it is for. Sorting also puts like ones side by side, where they compress well.
#[derive(Default)]
struct Notices(BTreeMap<String, (String, BTreeSet<String>)>);

pub fn text(project: &Project) -> Result<String> {
    let mut notices = Notices::default();
    let mut text = format!(
        "{} contains the following software. Its source code can be had at the addresses given.\n\n",
        project.settings.label
    );
    text += "The Rust standard library\n    Licence: MIT OR Apache-2.0\n    Source: https://github.com/rust-lang/rust\n";
    notices.add_standard("The Rust standard library", "MIT", "The Rust Project Developers");
    for package in project.shipped_crates()? {
        let Package { name, version, license, repository, homepage, .. } = &package;
        writeln!(
            text,
            "{name} {version}\n    Licence: {}",
            license.as_deref().unwrap_or("see its notice")
        )?;
        if let Some(address) = repository.as_ref().or(homepage.as_ref()) {
            writeln!(text, "    Source: {address}")?;
        }
        notices.add_crate(&package)?;
    }
    notices.add_assets(&project.folder())?;
    for (notice, subjects) in notices.0.into_values() {
        write!(
            text,
            "\n{}\nFor {}:\n\n{notice}\n",
            "-".repeat(40),
            Vec::from_iter(subjects).join(", ")
        )?;
    }
    Ok(text)
}

impl Notices {
    fn add(&mut self, subject: &str, notice: &str) {
        let notice = notice
            .replace("\r\n", "\n")
            .replace(|letter: char| letter.is_control() && letter != '\n', " ");
        let words = Vec::from_iter(notice.split_whitespace()).join(" ");
        self.0
            .entry(words)
            .or_insert_with(|| (notice.trim_end().into(), BTreeSet::new()))
            .1
            .insert(subject.into());
    }

    fn add_file(&mut self, subject: &str, path: &Path) -> Result<()> {
        self.add(subject, &encoding_rs::UTF_8.decode(&read(path)?).0);
        Ok(())
    }

    fn add_crate(&mut self, package: &Package) -> Result<()> {
        let folder = PathBuf::from(package.manifest_path.with_file_name(""));
        let mut files = files_under(&folder, CRATE_DEPTH);
        files.retain(|file| is_notice(file) && !file.strip_prefix(&folder).is_ok_and(is_unshipped));
        files.extend(package.license_file().map(PathBuf::from));
        // Many crates leave the file at the top of their repository.
        if !files.iter().any(|file| file.parent() == Some(&folder)) {
            let owners = match &package.authors[..] {
                [] => format!("the authors of {}", package.name),
                authors => authors.join(", "),
            };
            self.add_standard(
                &package.name,
                package.license.as_deref().unwrap_or_default(),
                &owners,
            );
        }
        files.iter().try_for_each(|file| self.add_file(&package.name, file))
    }

    /// SPDX's text of each licence that an expression names.
    fn add_standard(&mut self, subject: &str, expression: &str, owners: &str) {
        let Ok(expression) = Expression::parse_mode(expression, ParseMode::LAX) else { return };
        for LicenseReq { license, .. } in expression.requirements().map(|required| &required.req) {
            let text =
                license.id().map(|id| id.text().replace("<year> <copyright holders>", owners));
            text.iter().for_each(|text| self.add(subject, text));
        }
    }

    /// Files of notices, and what each font says of itself.
    fn add_assets(&mut self, package: &Path) -> Result<()> {
        for file in files_under(&package.join("assets"), ASSET_DEPTH) {
            let name = file.strip_prefix(package)?.to_string_lossy().replace('\\', "/");
            if is_notice(&file) {
                self.add_file(&name, &file)?;
            } else if [".ttf", ".otf", ".ttc"]
                .iter()
                .any(|ending| name.to_lowercase().ends_with(ending))
            {
                font_notice(&read(&file)?).iter().for_each(|notice| self.add(&name, notice));
            }
        }
        Ok(())
    }
}

fn font_notice(font: &[u8]) -> Option<String> {
    let names = Face::parse(font, 0).ok()?.names();
    let said =
        |id| names.into_iter().filter(|name| name.name_id == id).find_map(|name| name.to_string());
    let parts = [name_id::COPYRIGHT_NOTICE, name_id::LICENSE, name_id::LICENSE_URL]
        .into_iter()
        .filter_map(said);
    Some(Vec::from_iter(parts).join("\n\n")).filter(|notice| !notice.is_empty())
}

fn is_notice(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let (stem, ending) = name.rsplit_once('.').unwrap_or((&name, ""));
    let is_text = ["", "txt", "md", "mit", "apache", "0"].contains(&ending);
    is_text
        && stem
            .split(['-', '_', ' ', '.'])
            .any(|word| NOTICE_WORDS.contains(&word.trim_end_matches('s')))
}

fn is_unshipped(path: &Path) -> bool {
    path.iter().any(|part| UNSHIPPED.iter().any(|name| part == *name))
}

fn files_under(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let shown = BTreeSet::from_iter(
        entries
            .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
            .map(|entry| entry.path()),
    );
    let files = shown.into_iter().flat_map(|path| match depth.checked_sub(1) {
        _ if path.is_file() => vec![path],
        // A crate within a crate has notices of its own.
        Some(depth) if !path.join("Cargo.toml").exists() => files_under(&path, depth),
        _ => Vec::new(),
    });
    files.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_notice_is_known_by_its_name() {
        for name in [
            "LICENSE",
            "LICENSE-MIT",
            "license.md",
            "LICENSE-APACHE-2.0",
            "OFL.txt",
            "Hero Font Licence.txt",
            "NOTICES",
        ] {
            assert!(is_notice(name.as_ref()), "{name}");
        }
        for name in ["license.rs", "notice.png", "noticeboard.txt", "README.md"] {
            assert!(!is_notice(name.as_ref()), "{name}");
        }
    }

    #[test]
    fn a_font_and_a_file_beside_it_give_their_notices_once_however_they_were_saved() {
        let package = tempfile::tempdir().unwrap();
        let utf16 =
            Vec::from_iter("\u{feff}Zoë's\r\nterms".encode_utf16().flat_map(u16::to_le_bytes));
        let files = [
            ("a/OFL.txt", utf16),
            ("b/LICENSE", "Zoë's terms\n".into()),
            ("a/Serif.TTF", dejavu::serif::regular().into()),
        ];
        crate::output::write_all(
            &package.path().join("assets"),
            &files.map(|(name, bytes)| (name.into(), bytes)),
        )
        .unwrap();
        let mut notices = Notices::default();
        notices.add_assets(package.path()).unwrap();
        let [font, terms] = &Vec::from_iter(notices.0.into_values())[..] else {
            panic!("there are not two")
        };
        assert!(font.0.contains("Bitstream") && font.0.contains("Permission is hereby granted"));
        assert_eq!((&*terms.0, terms.1.len()), ("Zoë's\nterms", 2));
    }
}

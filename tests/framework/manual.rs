//! Keeps the manual whole.

use std::fs;
use std::path::{Path, PathBuf};

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

fn entries(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn pages() -> Vec<PathBuf> {
    entries("docs").filter(|path| path.is_file()).collect()
}

fn name(path: &Path) -> &str {
    path.file_name().unwrap().to_str().unwrap()
}

#[test]
fn the_tutorials_code_is_the_examples() {
    let tutorial = read("docs/tutorial.md");
    let blocks =
        tutorial.split("```rust\n").skip(1).map(|block| block.split_once("```").unwrap().0);
    let mut blocks = Vec::from_iter(blocks);
    let tests = read("framework/examples/bricks/tests.rs");
    assert!(blocks.pop().unwrap().split("\n\n").all(|test| tests.contains(test)));
    let example = read("framework/examples/bricks/main.rs");
    let (_, code) = example.split_once("\n\n").unwrap();
    assert_eq!(blocks.join("\n") + "\n#[cfg(test)]\nmod tests;\n", code);
}

#[test]
fn every_page_is_in_the_contents_and_all_other_code_is_compiled() {
    let contents = read("docs/SUMMARY.md");
    let root = read("framework/src/lib.rs")
        + &read("framework/lua/src/lib.rs")
        + &read("framework/editor/src/lib.rs");
    for page in pages().iter().filter(|page| name(page) != "SUMMARY.md") {
        let path = format!("docs/{}", name(page));
        assert!(contents.contains(&format!("]({})", name(page))), "SUMMARY.md lacks {path}");
        let needs_compiling = read(page).contains("```rust") && path != "docs/tutorial.md";
        assert!(!needs_compiling || root.contains(&path), "lib.rs does not include {path}");
    }
}

#[test]
fn every_example_is_listed_with_its_picture() {
    let list = read("docs/examples.md");
    for folder in ["framework/examples", "framework/lua/examples", "framework/editor/examples"] {
        for example in entries(folder) {
            let source = format!("](../{folder}/{}", name(&example));
            let picture = format!("](pictures/{}", name(&example).trim_end_matches(".rs"));
            assert!(
                list.lines().any(|row| row.contains(&source) && row.contains(&picture)),
                "{example:?} is not listed with a picture"
            );
        }
    }
}

#[test]
fn every_picture_is_used() {
    let manual = String::from_iter(pages().into_iter().chain(["README.md".into()]).map(read));
    for picture in entries("docs/pictures") {
        assert!(manual.contains(&format!("pictures/{})", name(&picture))), "{picture:?} is unused");
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let kept =
            heading.chars().filter(|letter| letter.is_alphanumeric() || " -".contains(*letter));
        String::from_iter(kept).trim().to_lowercase().replace(' ', "-")
    };
    for page in pages().into_iter().chain(["README.md".into(), "CONTRIBUTING.md".into()]) {
        let text = read(&page);
        let prose = String::from_iter(text.split("```").step_by(2));
        let links = prose.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || {
                read(&target).lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            assert!(target.exists() && (heading.is_empty() || has_heading()), "{link} in {page:?}");
        }
    }
}

//! What it takes to load one file does not grow with the number of others.

use std::fs;

use footlight::Assets;
use footlight::prelude::*;

use crate::heap::counted;

/// A set of `count` pictures, given as bytes or as a folder, and that folder.
fn pictures(count: usize, in_folder: bool) -> (Assets, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let first = folder.path().join("0.png");
    Image::from_fn(2, 2, |_, _| Color::WHITE).save_png(&first).unwrap();
    let png = fs::read(first).unwrap();
    let files = (0..count).map(|number| (format!("art/{number}.png"), png.clone()));
    if !in_folder {
        return (Assets::from_files(files), folder);
    }
    fs::create_dir(folder.path().join("art")).unwrap();
    files.for_each(|(path, png)| fs::write(folder.path().join(path), png).unwrap());
    (Assets::from_folder(folder.path()), folder)
}

#[test]
fn a_picture_costs_the_same_among_ten_and_among_a_thousand() {
    for in_folder in [false, true] {
        for path in ["art/1.png", "ART/1.PNG"] {
            let [few, many] = [10, 1_000].map(|count| {
                let (assets, _folder) = pictures(count, in_folder);
                assets.load::<Image>("art/0.png").unwrap();
                counted(|| _ = assets.load::<Image>(path).unwrap()).calls
            });
            assert!(many < 2 * few, "{few} allocations become {many} for {path}");
        }
    }
}

#[test]
fn a_file_that_is_added_to_a_folder_is_found_in_any_case_at_once() {
    let (assets, folder) = pictures(1, true);
    for number in 0..50 {
        assert!(assets.bytes(&format!("art/new {number}.txt")).is_err());
        fs::write(folder.path().join(format!("art/NEW {number}.txt")), "new").unwrap();
        assert_eq!(assets.text(&format!("art/new {number}.txt")).unwrap(), "new");
    }
}

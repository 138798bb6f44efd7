//! Turns a game's `assets/` folder into embedded, typed ids, like Android's `R`.
//!
//! ```no_run
//! // The whole of `main` in build.rs:
//! footlight_build::embed_assets();
//! ```
//!
//! The game then declares the module `res` with `footlight::assets!()`.

mod external;
mod formats;
mod generate;
#[cfg(feature = "ink")]
mod ink;
mod kind;
#[cfg(feature = "lua")]
mod lua;
mod names;
mod scan;

use std::env;
use std::path::{Path, PathBuf};

#[cfg(feature = "ink")]
#[doc(hidden)]
pub use ink::compile as __compile_ink;
#[doc(hidden)]
pub use kind::Kind as __Kind;

const FOLDER: &str = "assets";

/// Generates an id for each file under the package's `assets/` folder. Call it from `build.rs`.
///
/// | File | Id | Type |
/// | --- | --- | --- |
/// | `hero.png` | `res::HERO_PNG` | `AssetId<Image>` |
/// | `Big Fonts/Café.ttf` | `res::big_fonts::CAFE_TTF` | `AssetId<Font>` |
/// | `hero.json`, from Aseprite | `res::HERO_JSON` | `AssetId<SpriteSheet>` |
/// | `cave.tmx` | `res::CAVE_TMX` | `AssetId<TiledMap>`, with the feature `tiled` |
/// | `towers.csv` | `res::TOWERS_CSV` | `AssetId<[u8]>`, which loads as a `Table` with the feature `tables` |
/// | `1up.txt` | `res::_1UP_TXT` | `AssetId<[u8]>` |
///
/// Hidden files and the litter of editors and file managers are left out. Cargo runs the script
/// again when a file is added, changed or removed.
///
/// The build fails, naming the files, if two of them would get the same id, or one is unreadable,
/// larger than 256 MiB, or more than 32 folders deep. In a game that depends on `footlight-lua`, so does a syntax error in a `.lua` file.
/// With Footlight's feature `ink`, each `.ink` story is compiled, and an error in one fails the build too.
pub fn embed_assets() {
    embed_assets_except(&[]);
}

/// Like [`embed_assets`], but these files and folders under `assets/` stay outside the program, and are read when they are
/// loaded. `""` means all of them. They get the same ids, and `cargo footlight` puts them in each package.
///
/// ```no_run
/// footlight_build::embed_assets_except(&["levels", "music/finale.ogg"]);
/// ```
///
/// Each such file costs the program only its path, so it does not slow the start.
pub fn embed_assets_except(paths: &[&str]) {
    println!("cargo::rerun-if-changed={FOLDER}");
    match write_ids(paths) {
        Ok(generated) => println!("cargo::rustc-env=FOOTLIGHT_ASSETS={}", generated.display()),
        Err(message) => println!("cargo::error={}", message.replace(['\n', '\r'], " ")),
    }
}

fn write_ids(external: &[&str]) -> Result<PathBuf, String> {
    let from_cargo = |name| env::var_os(name).ok_or("`embed_assets` must be called from build.rs");
    let (source, external) = ids_for(Path::new(&from_cargo("CARGO_MANIFEST_DIR")?), external)?;
    let generated = Path::new(&from_cargo("OUT_DIR")?).join("footlight_assets.rs");
    // `cargo footlight` reads the list. No path has a NUL.
    for (path, text) in
        [(&generated, source), (&generated.with_extension("external"), external.join("\0"))]
    {
        std::fs::write(path, text)
            .map_err(|cause| format!("{}: cannot write it: {cause}", path.display()))?;
    }
    Ok(generated)
}

/// The source, and the files that stay outside the program.
fn ids_for(package: &Path, external: &[&str]) -> Result<(String, Vec<String>), String> {
    // Git keeps no empty folder, so a game with no assets may well have none.
    let mut entries =
        if package.join(FOLDER).exists() { scan::scan(package, FOLDER)? } else { Vec::new() };
    let external = external::mark(&mut entries, external)?;
    #[cfg(feature = "lua")]
    lua::check_all(package, &entries)?;
    #[cfg(feature = "ink")]
    let stories = ink::compile_all(package, &entries)?;
    #[cfg(not(feature = "ink"))]
    let stories = Vec::new();
    Ok((generate::all_ids(&entries, &stories, !external.is_empty())?, external))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ids_for(package: &Path) -> Result<String, String> {
        Ok(super::ids_for(package, &[])?.0)
    }

    fn ids_of(files: &[&str]) -> Result<String, String> {
        ids_for(package_of(files).path())
    }

    fn package_of(files: &[&str]) -> tempfile::TempDir {
        let package = tempfile::tempdir().unwrap();
        for file in files {
            let path = package.path().join(FOLDER).join(file);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, "").unwrap();
        }
        package
    }

    #[test]
    fn only_what_is_named_stays_outside() {
        let package = package_of(&["a.txt", "Art/b.txt", "Art/deep/c.txt", "Artful.txt"]);
        let (source, outside) = super::ids_for(package.path(), &["./art/", "Art\\b.txt"]).unwrap();
        assert_eq!(outside, ["assets/Art/b.txt", "assets/Art/deep/c.txt"]);
        assert_eq!(source.matches("include_bytes!").count(), 2);
        assert_eq!(super::ids_for(package.path(), &[""]).unwrap().1.len(), 4);
        for wrong in ["Ar", "a.txt/b", "../assets"] {
            assert!(
                super::ids_for(package.path(), &[wrong])
                    .unwrap_err()
                    .contains(&format!("`{wrong}`"))
            );
        }
    }

    #[test]
    fn ids_are_typed_by_extension_in_any_case() {
        let source = ids_of(&["a.PNG", "b.Otf", "c.txt", "LICENSE"]).unwrap();
        for declaration in [
            "A_PNG: ::footlight::AssetId<::footlight::Image>",
            "B_OTF: ::footlight::AssetId<::footlight::Font>",
            "C_TXT: ::footlight::AssetId<[u8]>",
            "LICENSE: ::footlight::AssetId<[u8]>",
        ] {
            assert!(source.contains(declaration), "{source}");
        }
    }

    #[test]
    fn other_decoders_are_left_out_only_if_no_file_needs_one() {
        let cases: [(&str, &[u8], bool); 11] = [
            ("a.png", b"\x89PNG\r\n\x1a\n", true),
            ("a.wav", b"RIFF\0\0\0\0WAVEfmt ", true),
            ("a.txt", b"", true),
            ("a.txt", b"GIF is not enough", true),
            ("a.png", b"\xff\xd8\xff\xe0", false),
            ("a.dat", b"GIF87a", false),
            ("a.gif", b"GIF89a", false),
            // A BMP of 838 bytes begins as a binary BMFont does.
            ("a.bmp", b"BMF\x03\0\0", false),
            ("a.webp", b"RIFF\0\0\0\0WEBPVP8L", false),
            ("a.TGA", b"\0\0\x02", false),
            ("a", b"\0\0\x02TRUEVISION-XFILE.\0", false),
        ];
        for (name, bytes, only_png) in cases {
            let package = tempfile::tempdir().unwrap();
            let folder = package.path().join("assets/art");
            std::fs::create_dir_all(&folder).unwrap();
            std::fs::write(folder.join(name), bytes).unwrap();
            let expected = format!("HOLDS_ONLY_PNG: bool = {only_png};");
            assert!(ids_for(package.path()).unwrap().contains(&expected), "{name}");
        }
    }

    #[test]
    fn litter_gets_no_id() {
        let litter = [
            ".DS_Store",
            "._hero.png",
            ".hero.png.swp",
            ".git/config",
            "hero.png~",
            "#hero.png#",
            "Thumbs.db",
            "desktop.ini",
            "__MACOSX/hero.png",
            "hero.png.bak",
            "hero.tmp",
            "~$notes.docx",
            "game.tiled-session",
        ];
        assert_eq!(ids_of(&litter).unwrap(), ids_of(&[]).unwrap());
        assert!(!ids_of(&[]).unwrap().contains("pub const"));
    }

    #[test]
    fn a_collision_names_both() {
        let message = ids_of(&["ui/Play Button.png", "ui/play_button.png"]).unwrap_err();
        assert_eq!(
            message,
            "assets/ui/Play Button.png and assets/ui/play_button.png would both be called \
             `PLAY_BUTTON_PNG`; rename one of them"
        );
        let message = ids_of(&["my art/a.png", "my-art/b.png"]).unwrap_err();
        assert!(message.starts_with("assets/my art and assets/my-art would both"), "{message}");
    }

    #[test]
    fn a_sheet_and_its_image_do_not_collide() {
        let source = ids_of(&["hero.png", "hero.json"]).unwrap();
        assert!(source.contains("HERO_PNG") && source.contains("HERO_JSON"));
    }

    #[test]
    fn an_oversized_file_is_refused_by_name() {
        let package = tempfile::tempdir().unwrap();
        std::fs::create_dir(package.path().join(FOLDER)).unwrap();
        let film = std::fs::File::create(package.path().join("assets/film.mp4")).unwrap();
        film.set_len((256 << 20) + 1).unwrap();
        let message = ids_for(package.path()).unwrap_err();
        assert_eq!(message, "assets/film.mp4: the file is larger than the limit of 256 MiB");
    }

    #[cfg(unix)]
    #[test]
    fn a_folder_that_links_to_itself_is_refused() {
        let package = tempfile::tempdir().unwrap();
        let assets = package.path().join(FOLDER);
        std::fs::create_dir(&assets).unwrap();
        std::os::unix::fs::symlink(&assets, assets.join("again")).unwrap();
        assert!(ids_for(package.path()).unwrap_err().contains("more than 32 folders deep"));
    }
}

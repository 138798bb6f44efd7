//! Reading images, and embedded ids.

use std::io::Cursor;

use emberfield::res;
use footlight::prelude::*;
use footlight::{Assets, ErrorKind};
use image::{ImageFormat, RgbImage};

use crate::support::assert_fails;

const FORMATS: [(ImageFormat, &str); 6] = [
    (ImageFormat::Png, "a.png"),
    (ImageFormat::Jpeg, "a.jpg"),
    (ImageFormat::Gif, "a.gif"),
    (ImageFormat::Bmp, "a.bmp"),
    (ImageFormat::WebP, "a.webp"),
    (ImageFormat::Tga, "a.TGA"),
];

fn encoded(format: ImageFormat) -> Vec<u8> {
    let picture = RgbImage::from_fn(24, 16, |x, y| [x as u8 / 2 * 20, y as u8 * 15, 90].into());
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, format).unwrap();
    file.into_inner()
}

#[test]
fn the_format_is_told_by_content_whatever_the_name() {
    for (format, own_name) in FORMATS {
        let names =
            if format == ImageFormat::Tga { vec![own_name] } else { vec!["a.png", "a.tga", "a"] };
        for name in names {
            let image = Image::from_bytes(name, &encoded(format)).unwrap();
            let pixel = image.pixel(10, 8).unwrap().to_bytes();
            assert_eq!(image.size(), vec2(24.0, 16.0));
            assert!(
                pixel.iter().zip([100, 120, 90, 255]).all(|(&a, b)| a.abs_diff(b) < 10),
                "{format:?}: {pixel:?}"
            );
        }
    }
}

#[test]
fn a_file_cut_anywhere_is_refused_by_name_or_is_still_whole() {
    for (format, name) in FORMATS {
        let file = encoded(format);
        let whole = Image::from_bytes(name, &file).unwrap();
        for length in 0..file.len() {
            match Image::from_bytes(name, &file[..length]) {
                Ok(image) => assert!(
                    image.pixels() == whole.pixels(),
                    "{name} cut to {length} bytes was misread"
                ),
                Err(error) if length < 16 => {
                    assert!(error.to_string().starts_with(name), "{error}")
                }
                Err(error) => assert!(
                    error.to_string().starts_with(name) && error.to_string().contains("cut off"),
                    "{error}"
                ),
            }
        }
    }
}

#[test]
fn an_oversized_image_is_refused_from_its_header() {
    for (width, height) in [(16_385_u32, 1_u32), (10_000, 10_000)] {
        let mut file = encoded(ImageFormat::Bmp);
        file[18..26].copy_from_slice(&[width.to_le_bytes(), height.to_le_bytes()].concat());
        let error = Image::from_bytes("vast.bmp", &file).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TooLarge);
        assert!(error.to_string().starts_with(&format!(
            "vast.bmp: an image of {width}×{height} pixels is past the limit"
        )));
    }
}

#[test]
fn what_is_not_an_image_says_what_it_is() {
    let cases: [(&[u8], &str); 4] = [
        (b"", "the file is empty"),
        (b"<html>Not found</html>", "not an image; the formats are PNG"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        (b"II*\0 and so on", "TIFF images are not supported"),
    ];
    for (bytes, cause) in cases {
        let message = Image::from_bytes("hero.png", bytes).unwrap_err().to_string();
        assert!(message.starts_with("hero.png: ") && message.contains(cause), "{message}");
    }
}

#[test]
fn files_round_trip_and_their_errors_name_the_path() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new folder/é.png");
    let missing = Image::load(&path).unwrap_err();
    assert!(
        missing.kind() == ErrorKind::Io && missing.to_string().contains("é.png: cannot read it")
    );

    let image = Image::from_fn(3, 2, |x, y| Color::from_bytes([x as u8, y as u8, 9, 77]));
    image.save_png(&path).unwrap();
    assert_eq!(Image::load(&path).unwrap().pixels(), image.pixels());
    assert!(
        image
            .save_png(path.join("below.png"))
            .unwrap_err()
            .to_string()
            .contains("below.png: cannot write it")
    );

    std::fs::File::create(&path).unwrap().set_len((256 << 20) + 1).unwrap();
    assert_eq!(Image::load(&path).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn an_id_is_decoded_once_while_a_handle_lives() {
    let (first, second) = (res::ui::PAUSE_PNG.load().unwrap(), Image::from(res::ui::PAUSE_PNG));
    assert!(std::ptr::eq(first.pixels(), second.pixels()));
    assert_eq!(first.name(), "assets/ui/pause.png");
    assert_eq!(res::ui::PAUSE_PNG.bytes(), std::fs::read(first.name()).unwrap());
}

#[test]
fn a_path_means_the_same_in_a_folder_and_in_a_list_and_never_leaves_them() {
    let folder = tempfile::tempdir().unwrap();
    let names = ["Art/Hero.txt", "twin.txt", "TWIN.txt"];
    std::fs::create_dir_all(folder.path().join("assets/Art")).unwrap();
    std::fs::write(folder.path().join("secret.txt"), "").unwrap();
    names
        .iter()
        .for_each(|name| std::fs::write(folder.path().join("assets").join(name), name).unwrap());
    let listed = Assets::from_files(names.map(|name| (name, name)));

    for assets in [Assets::from_folder(folder.path().join("assets")), listed.clone()] {
        for path in ["Art/Hero.txt", r"art\hero.TXT", "./ART//x/../hero.txt"] {
            assert_eq!(*assets.bytes(path).unwrap(), *b"Art/Hero.txt");
        }
        for path in ["../secret.txt", r"Art\..\..\secret.txt", r"C:\secret.txt"] {
            assert_fails(assets.bytes(path), &format!("{path}: the path leads out of the assets"));
        }
    }
    assert_eq!(*listed.bytes("twin.txt").unwrap(), *b"twin.txt");
    assert_fails(listed.bytes("Twin.txt"), "Twin.txt: it could mean `TWIN.txt` or `twin.txt`");
}

#[test]
fn a_path_is_found_in_any_normal_form() {
    // The same by Unicode's tables: an accent, Hangul, kana, two marks in either order, and a singleton.
    let forms = [
        ("\u{e9}", "e\u{301}"),
        ("\u{d55c}", "\u{1112}\u{1161}\u{11ab}"),
        ("\u{304c}", "\u{304b}\u{3099}"),
        ("\u{1ec7}", "e\u{302}\u{323}"),
        ("\u{212b}", "A\u{30a}"),
    ];
    for (stored, asked) in forms.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]) {
        let (folder, name) = (tempfile::tempdir().unwrap(), format!("{stored}/{stored}.txt"));
        std::fs::create_dir(folder.path().join(stored)).unwrap();
        std::fs::write(folder.path().join(&name), "found").unwrap();
        for assets in [Assets::from_folder(folder.path()), Assets::from_files([(name, "found")])] {
            assert_eq!(*assets.bytes(&format!("{asked}/{asked}.TXT")).unwrap(), *b"found");
            assert_fails(assets.bytes(&format!("{asked}/e.txt")), asked);
        }
    }
    let twins = Assets::from_files([("e\u{301}", "small"), ("E\u{301}", "capital")]);
    assert_eq!(*twins.bytes("\u{c9}").unwrap(), *b"capital");
}

#[test]
fn ids_of_sheets_maps_and_worlds_load_with_the_files_that_they_name() {
    assert!(res::VILLAGERS_JSON.load().unwrap().animation_names().any(|name| name == "farmer up"));
    assert_eq!(res::maps::INN_TMX.load().unwrap().bounds().size(), vec2(480.0, 288.0));
    assert!(res::WORLD_RON.load().is_ok());
}

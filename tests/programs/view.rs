//! `cargo footlight view`, and through it every map, sheet, font and sound of the corpus.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use footlight::Image;
use serde_json::Value;

use crate::support::*;

/// Tiled 1.8.2, which made the expected pictures, does not read `repeatx` or `repeaty` from JSON.
pub const DRAWN_WITHOUT_REPEATS: &str =
    "pytiled_parser-copyleft/layer_tests/all_layer_types/map.json";

pub struct Viewer(pub PathBuf);

impl Viewer {
    fn command(&self, file: &Path) -> Command {
        let mut command = without_display(&self.0);
        command.arg("view").arg(file);
        command
    }

    pub fn view(&self, file: &Path) -> (Value, Image) {
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path().join("out.png");
        let facts = succeed(self.command(file).arg("--json").arg("--out").arg(&out));
        (serde_json::from_str(&facts).unwrap(), Image::load(out).unwrap())
    }
}

pub fn corpus(part: &str) -> PathBuf {
    Path::new(ROOT).join("../shared/corpus").join(part)
}

pub fn read_json(file: &Path) -> Value {
    serde_json::from_slice(&fs::read(file).unwrap()).unwrap()
}

fn folders(parent: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(parent).unwrap().map(|entry| entry.unwrap().path())
}

/// How many pixels are off by more than `levels`, once colours are weighed by their alpha.
pub fn wrong_pixels(expected: &Path, actual: &Image, levels: u8) -> usize {
    let expected = Image::load(expected).unwrap();
    assert_eq!(expected.size(), actual.size(), "{expected:?}");
    let weighed = |[r, g, b, a]: [u8; 4]| {
        [r, g, b, 255].map(|level| (u16::from(level) * u16::from(a) / 255) as u8)
    };
    let pairs = expected.pixels().iter().zip(actual.pixels());
    pairs
        .filter(|(a, b)| weighed(**a).iter().zip(weighed(**b)).any(|(a, b)| a.abs_diff(b) > levels))
        .count()
}

pub fn assert_drawn_as_by_tiled(map: &str, reference: &Path, picture: &Image) {
    // Along the edges of hexagons that are turned by 60°.
    let allowed = if map.contains("hexagonal_tile") { picture.pixels().len() / 10_000 } else { 0 };
    let wrong = wrong_pixels(reference, picture, 2);
    assert!(wrong <= allowed, "{map}: {wrong} pixels differ");
}

#[test]
#[ignore = "needs ../shared/corpus, and builds the tool"]
fn every_map_gives_tileds_own_picture_and_its_expected_facts() {
    let (viewer, folder) = (Viewer(built_tool_with_viewer()), corpus("tiled"));
    let Value::Array(maps) = read_json(&folder.join("expected.json")) else {
        panic!("it is a list")
    };
    assert!(maps.len() > 40);
    for mut expected in maps {
        let [name, reference] =
            ["map", "expected"].map(|key| expected[key].as_str().unwrap().to_owned());
        let (facts, mut picture) = viewer.view(&folder.join(&name));
        expected.as_object_mut().unwrap().retain(|key, _| !key.starts_with("expected"));
        expected["map"] = name.rsplit('/').next().into();
        assert_eq!(facts, expected, "{name}");

        if name == DRAWN_WITHOUT_REPEATS {
            let copy = tempfile::tempdir().unwrap();
            let set = name.split('/').next().unwrap();
            succeed(
                Command::new("cp")
                    .args(["-r", "--no-preserve=mode"])
                    .arg(folder.join(set))
                    .arg(copy.path()),
            );
            let file = copy.path().join(&name);
            fs::write(&file, fs::read_to_string(&file).unwrap().replace("\"repeat", "\"no repeat"))
                .unwrap();
            picture = viewer.view(&file).1;
        }
        assert_drawn_as_by_tiled(&name, &folder.join(reference), &picture);
    }
}

#[test]
#[ignore = "needs ../shared/corpus, and builds the tool"]
fn every_sheet_and_font_gives_its_expected_facts_and_frames() {
    let viewer = Viewer(built_tool_with_viewer());
    let sets = Vec::from_iter(folders(&corpus("sheets")).flat_map(|format| folders(&format)));
    assert!(sets.len() > 12);
    for set in sets {
        let expected = read_json(&set.join("expected.json"));
        let (facts, picture) = viewer.view(&set.join(expected["file"].as_str().unwrap()));
        assert_eq!(facts, expected, "{set:?}");
        assert!(picture.pixels().iter().any(|pixel| pixel[3] > 0), "{set:?}");
        let frames = set.join("expected-frames.png");
        assert!(!frames.exists() || wrong_pixels(&frames, &picture, 0) == 0, "{set:?}");
    }
}

#[test]
#[ignore = "needs ../shared/corpus, and builds the tool"]
fn every_aseprite_file_gives_aseprites_own_pictures() {
    let (viewer, folder) = (Viewer(built_tool_with_viewer()), corpus("aseprite"));
    let Value::Array(files) = read_json(&folder.join("expected.json")) else {
        panic!("it is a list")
    };
    assert!(files.len() >= 10);
    for expected in files {
        let file = folder.join(expected["file"].as_str().unwrap());
        let picture = viewer.view(&file).1;
        for (number, frame) in (0..).zip(expected["frames"].as_array().unwrap()) {
            let reference = folder.join(frame.as_str().unwrap());
            let [width, height] = Image::load(&reference).unwrap().size().as_uvec2().into();
            let pixel = |x, y| picture.pixel(number * width + x, y).unwrap();
            assert_eq!(
                wrong_pixels(&reference, &Image::from_fn(width, height, pixel), 0),
                0,
                "{frame}"
            );
        }
    }
}

#[test]
#[ignore = "needs ../shared/corpus, and builds the tool"]
fn every_sound_gives_its_expected_length_and_level() {
    let (viewer, folder) = (Viewer(built_tool_with_viewer()), corpus("audio"));
    let Value::Array(sounds) = read_json(&folder.join("expected.json")) else {
        panic!("it is a list")
    };
    assert!(sounds.len() > 20);
    for expected in sounds {
        let file = folder.join(expected["file"].as_str().unwrap());
        let facts = viewer.view(&file).0;
        for field in ["channels", "rate", "frames"] {
            assert_eq!(facts[field], expected[field], "{file:?}: {field}");
        }
        for field in ["rms", "peak"] {
            let [actual, expected] = [&facts, &expected].map(|side| side[field].as_f64().unwrap());
            assert!(
                (actual - expected).abs() < 1e-4 * expected.max(1.0),
                "{file:?}: {field} is {actual}"
            );
        }
        assert_eq!(
            footlight::Sound::load(&file).unwrap().frame_count(),
            expected["frames"],
            "{file:?}"
        );
    }
}

#[test]
#[ignore = "builds the tool"]
fn an_image_comes_out_as_decoded_and_references_stay_in_a_games_assets() {
    let (viewer, game) = (Viewer(built_tool_with_viewer()), tempfile::tempdir().unwrap());
    let (facts, picture) = viewer.view(Path::new("assets/glow.png"));
    assert_eq!(facts, serde_json::json!({"file": "glow.png", "width": 64, "height": 64}));
    assert!(picture.pixels() == Image::load("assets/glow.png").unwrap().pixels());

    let (outside, sheet) = (game.path().join("art.png"), game.path().join("assets/a.atlas"));
    picture.save_png(&outside).unwrap();
    fs::create_dir(game.path().join("assets")).unwrap();
    fs::write(&sheet, "../art.png\nall\nbounds:0,0,64,64").unwrap();
    fail_with(
        viewer.command(&sheet).arg("--json"),
        "a.atlas: ../art.png: the path leads out of the assets",
    );
    succeed(viewer.command(&sheet).arg("--json").arg("--root").arg(game.path()));
    let (map, link) = (game.path().join("t.tmx"), game.path().join("link.png"));
    let tiles = r#"<tileset firstgid="1" name="t" tilewidth="64" tileheight="64"><image source="art.png" width="64" height="64"/></tileset>"#;
    let size = r#"orientation="orthogonal" width="1" height="1" tilewidth="64" tileheight="64""#;
    fs::write(&map, format!(r#"<map version="1.10" {size}>{tiles}</map>"#)).unwrap();
    fs::hard_link(&outside, &link).unwrap();
    let art = fs::read(&outside).unwrap();
    for (file, out) in [(&outside, &outside), (&sheet, &outside), (&map, &outside), (&map, &link)] {
        let mut command = viewer.command(file);
        fail_with(command.arg("--root").arg(game.path()).arg("--out").arg(out), "would overwrite");
    }
    assert!(fs::read(&outside).unwrap() == art);
    let photo = game.path().join("x.jpg");
    fail_with(viewer.command(&outside).arg("--out").arg(&photo), "x.jpg: the picture is a PNG");
    assert!(!photo.exists());
    fail_with(
        viewer.command(Path::new("no such.tmx")).arg("--json"),
        "no such.tmx: cannot read it",
    );
    if cfg!(target_os = "linux") {
        fail_with(&mut viewer.command(&outside), "--out and --json need none");
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "builds the tool"]
fn the_viewer_is_built_from_the_tools_checkout_once_for_each_install() {
    let built = built_tool_with_viewer();
    let home = tempfile::TempDir::with_prefix_in("my home ", SCRATCH_TARGET).unwrap();
    let [tool, cargo, calls] = ["tool", "cargo", "calls"].map(|name| home.path().join(name));
    let install_tool = || succeed(Command::new("cp").arg(&built).arg(&tool));
    let view = |file: &str| {
        let mut command = Viewer(tool.clone()).command(&Path::new(ROOT).join(file));
        command.arg("--json").current_dir(home.path());
        command.env("CARGO", &cargo).env("XDG_CACHE_HOME", home.path());
        command
    };
    install_tool();
    write_script(&cargo, "exit 101");
    fail_with(&mut view("assets/gone.png"), "gone.png: cannot read it");
    fail_with(&mut view("assets/glow.png"), "the viewer did not build");

    // The real cargo would compile the framework again.
    let viewer = built.with_file_name("footlight-viewer");
    let script = format!(
        r#"echo "$*" >>{calls:?}
        until [ "$1" = --root ]; do shift; done
        mkdir -p "$2/bin" && ln -sf {viewer:?} "$2/bin/""#
    );
    write_script(&cargo, &script);
    for (is_new_install, builds) in [(false, 1), (false, 1), (true, 2), (false, 2)] {
        if is_new_install {
            install_tool();
        }
        assert!(succeed(&mut view("assets/glow.png")).contains(r#""width":64"#));
        let calls = fs::read_to_string(&calls).unwrap();
        assert_eq!(calls.matches(&format!("--path {ROOT}/framework/viewer ")).count(), builds);
    }
}

#[test]
#[ignore = "needs ../shared/corpus, and builds the tool"]
fn stories_give_their_transcripts() {
    let (viewer, mut wrong) = (Viewer(built_tool_with_viewer()), Vec::new());
    let cases = Vec::from_iter(folders(&corpus("ink")));
    for case in &cases {
        let played = viewer
            .command(&case.join("story.ink"))
            .stdin(fs::File::open(case.join("input.txt")).unwrap())
            .output()
            .unwrap();
        if played.stdout != fs::read(case.join("transcript.txt")).unwrap() {
            wrong.push(case.file_name().unwrap().to_str().unwrap());
        }
    }
    wrong.sort_unstable();
    // docs/dialogue.md gives the causes.
    assert_eq!((cases.len(), wrong), (85, vec!["I034", "I079", "I082"]));
}

//! Files past the limits of docs/limits.md are refused before they take the memory that they ask for.

use std::fs::File;
use std::path::Path;

use footlight::__viewer::Subject;
use footlight::prelude::*;
use footlight::{
    Asset, Assets, ErrorKind, Factory, Result, SavedWorld, Saves, Shader, Sound, Table, TiledMap,
    Translations, WorldPlan,
};

use crate::heap::counted;

const MIB: usize = 1 << 20;
/// What a refusal may take, beside a few copies of the file itself.
const CAP: usize = 100 * MIB;

#[track_caller]
fn assert_refused<T>(name: &str, cap: usize, read: impl FnOnce() -> Result<T>) {
    let mut error = None;
    let peak = counted(|| error = read().err()).peak as usize;
    let error = error.unwrap_or_else(|| panic!("{name} is accepted"));
    assert!(error.kind() == ErrorKind::TooLarge && error.to_string().contains(name), "{error}");
    assert!(peak <= cap, "{} MiB were taken for \"{error}\"", peak / MIB);
}

#[track_caller]
fn assert_too_large<T: Asset>(name: &str, file: impl Into<Vec<u8>>) {
    let (file, folder) = (file.into(), tempfile::tempdir().unwrap());
    Image::from_fn(8, 8, |_, _| Color::WHITE).save_png(folder.path().join("page.png")).unwrap();
    let page = std::fs::read(folder.path().join("page.png")).unwrap();
    let cap = CAP + 4 * file.len();
    let assets = Assets::from_files([(name, file), ("page.png", page)]);
    assert_refused(name, cap, || assets.load::<T>(name));
}

fn repeated(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

#[test]
fn a_file_that_is_too_long_is_not_read() {
    let folder = tempfile::tempdir().unwrap();
    let assets = Assets::from_folder(folder.path());
    // They are sparse, and take no room on the disk.
    let make = |name: &str, mib: usize| {
        File::create(folder.path().join(name)).unwrap().set_len((mib * MIB + 1) as u64).unwrap();
        folder.path().join(name)
    };
    let image = make("a.png", 256);
    assert_refused("a.png", CAP, || Image::load(&image));
    assert_refused("a.png", CAP, || Sound::load(&image));
    assert_refused("a.png", CAP, || Font::load(&image));
    assert_refused("a.png", CAP, || assets.bytes("a.png").map(drop));

    let replay = make("a.replay", 128);
    let app = App::new("Test", |_: &mut Context| {});
    assert_refused("a.replay", CAP, || Harness::replay(app, Path::new(&replay)));

    // These are read once before they are judged.
    make("a.json", 64);
    assert_refused("a.json", CAP + 64 * MIB, || assets.load::<SpriteSheet>("a.json"));
    assert_refused("a.json", CAP + 64 * MIB, || assets.load::<TiledMap>("a.json"));
    assert_refused("a.json", CAP + 64 * MIB, || assets.load::<WorldPlan>("a.json"));
    for (name, mib) in [("table.csv", 32), ("table.json", 32), ("table.ron", 8)] {
        make(name, mib);
        assert_refused(name, (mib + 1) * MIB, || assets.load::<Table<Vec<u8>>>(name));
    }
    make("en.ftl", 16);
    assert_refused("en.ftl", CAP + 16 * MIB, || Translations::load(&assets, ["en.ftl"]));
    make("a.ron", 1);
    assert_refused("a.ron", CAP, || Factory::new(assets.clone()).load("a.ron"));
    make("slot.save", 4_000);
    assert_refused("slot", CAP + 32 * MIB, || {
        Saves::in_folder(folder.path()).load::<SavedWorld>("slot")
    });
    let source = " ".repeat(MIB + 1);
    assert_refused("a.frag", CAP, || Shader::new("a.frag", &source));
}

#[test]
fn a_picture_is_judged_by_its_header() {
    for (width, height) in [(16_385_u16, 1_u16), (8_193, 8_192), (65_535, 65_535)] {
        let size = [width, height].map(u16::to_le_bytes).concat();
        assert_too_large::<Image>("a.tga", [&[0, 0, 10][..], &[0; 9], &size, &[32, 8]].concat());
    }
    let svg = "<svg xmlns='http://www.w3.org/2000/svg' width='100000' height='100000'/>";
    assert_too_large::<Image>("a.svg", svg);
}

#[test]
fn sheets_and_fonts() {
    let frames = repeated(400_000, |index| format!("f{index}\nbounds:0,0,1,1\n"));
    assert_too_large::<SpriteSheet>("a.atlas", format!("page.png\n{frames}"));
    assert_too_large::<SpriteSheet>("a.atlas", "page.png\nf\nbounds:0,0,1,1\noffsets:0,0,16385,1");
    assert_too_large::<SpriteSheet>("a.atlas", "a\n\n".repeat(2_000_000));
    assert_too_large::<SpriteSheet>("a.json", format!("{{{}", "\"frame\": 0,".repeat(65_537)));
    assert_too_large::<SpriteSheet>("a.xml", "<SubTexture/>".repeat(65_537));
    assert_too_large::<SpriteSheet>("a.xml", format!("<a{}/>", " b=''".repeat(8_000_001)));
    assert_too_large::<SpriteSheet>("a.xml", "<a>".repeat(129));
    assert_too_large::<SpriteSheet>("a.xml", format!("<a>{}</a>", "<b/>".repeat(2_000_000)));
    let glyphs = repeated(65_536, |index| {
        format!("char id={index} x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1\n")
    });
    let header = "info size=8\ncommon lineHeight=8 base=8\npage id=0 file=page.png";
    assert_too_large::<Font>("a.fnt", format!("{header}\n{glyphs}"));
    assert_too_large::<Font>("a.fnt", header.to_owned() + &"\n".repeat(2_000_001));
}

#[test]
fn maps() {
    let layer = |side| {
        format!("<layer width='{side}' height='{side}'><data encoding='csv'>1</data></layer>")
    };
    let points = repeated(10_001, |index| format!("{index},{} ", index % 2));
    for body in [
        layer(4_097),
        layer(4_096).repeat(5),
        "<group/>".repeat(1_001),
        format!("<objectgroup>{}</objectgroup>", "<object x='1' y='1'/>".repeat(100_001)),
        format!("<objectgroup><object><polygon points='{points}'/></object></objectgroup>"),
        repeated(4_097, |index| {
            format!(
                "<tileset firstgid='{}' tilewidth='1' tileheight='1'><image source='page.png'/></tileset>",
                1 + 64 * index
            )
        }),
    ] {
        let map = "map orientation='orthogonal' width='2' height='2' tilewidth='8' tileheight='8'";
        assert_too_large::<TiledMap>("a.tmx", format!("<{map}>{body}</map>"));
    }
    assert_too_large::<TiledMap>(
        "a.json",
        format!("{{\"layers\": [{}0]}}", "0,".repeat(20_000_001)),
    );
}

#[test]
fn kinds_of_tile_are_counted_before_any_is_read() {
    let map = |body: String| {
        format!(
            "<map orientation='orthogonal' width='2' height='2' tilewidth='8' tileheight='8'>{body}</map>"
        )
    };
    let tiles =
        repeated(262_145, |index| format!("<tile id='{index}'><image source='page.png'/></tile>"));
    assert_too_large::<TiledMap>("a.tmx", map(format!("<tileset firstgid='1'>{tiles}</tileset>")));
    let tiles = repeated(262_144, |index| format!(r#", {{"id": {index}, "image": "page.png"}}"#));
    let tilesets = format!(r#"[{{"firstgid": 1, "tiles": [{{"id": 262144}}{tiles}]}}]"#);
    assert_too_large::<TiledMap>("a.tmj", format!(r#"{{"type": "map", "tilesets": {tilesets}}}"#));

    // Each use of a tileset numbers its tiles anew.
    let folder = tempfile::tempdir().unwrap();
    Image::from_fn(512, 512, |_, _| Color::WHITE).save_png(folder.path().join("p.png")).unwrap();
    let uses =
        repeated(4, |index| format!("<tileset firstgid='{}' source='t.tsx'/>", 1 + (index << 18)));
    let tileset = "<tileset tilewidth='1' tileheight='1'><image source='p.png'/></tileset>";
    std::fs::write(folder.path().join("t.tsx"), tileset).unwrap();
    std::fs::write(folder.path().join("a.tmx"), map(uses)).unwrap();
    let assets = Assets::from_folder(folder.path());
    assert_refused("a.tmx", 10 * MIB, || assets.load::<TiledMap>("a.tmx"));
}

#[test]
fn a_maps_picture_takes_little_more_memory_than_its_pixels() {
    let folder = tempfile::tempdir().unwrap();
    let color = |x, y| Color::from_bytes([60 * x as u8, 60 * y as u8, 0, 255]);
    Image::from_fn(4, 4, color).save_png(folder.path().join("tile.png")).unwrap();
    for (layers, side) in [(100, 64), (1, 600)] {
        let size = format!("width='{side}' height='{side}'");
        let layer = format!(
            "<layer {size}><data encoding='csv'>{}</data></layer>",
            "1,".repeat(side * side)
        );
        let tileset = "<tileset firstgid='1' tilewidth='4' tileheight='4'><image source='tile.png'/></tileset>";
        let map = format!(
            "<map orientation='orthogonal' {size} tilewidth='4' tileheight='4'>{tileset}{}</map>",
            layer.repeat(layers)
        );
        std::fs::write(folder.path().join("a.tmx"), map).unwrap();
        let map = Subject::Map(Assets::from_folder(folder.path()).load("a.tmx").unwrap());

        let mut picture = None;
        let peak = counted(|| picture = map.picture().ok()).peak as usize;
        let (picture, side) = (picture.unwrap(), 4 * side as u32);
        assert!(
            picture.pixels() == Image::from_fn(side, side, |x, y| color(x % 4, y % 4)).pixels()
        );
        let spare = peak - size_of_val(picture.pixels());
        // Half of this is the atlas's page.
        assert!(spare < 32 * MIB, "{} MiB more were taken for {layers} layers", spare / MIB);
    }
}

#[test]
fn a_picture_is_written_with_no_copy_of_it() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), Random::new(1));
    let noise = |_, _| Color::from_bytes((random.bits() as u32).to_le_bytes());
    let (picture, file) = (Image::from_fn(1_024, 1_024, noise), folder.path().join("a.png"));
    let peak = counted(|| picture.save_png(&file).unwrap()).peak as usize;
    assert!(peak < MIB, "{peak} bytes were taken");
    assert!(Image::load(file).unwrap().pixels() == picture.pixels());
}

#[test]
fn worlds_prefabs_and_messages() {
    let areas = repeated(10_001, |index| format!("\"a{index}\": \"a.tmx\","));
    assert_too_large::<WorldPlan>("world.ron", format!("(areas: {{{areas}}})"));
    let npcs = repeated(100_001, |index| {
        format!("(name: \"n{index}\", prefab: Group(), schedule: {{}}),")
    });
    assert_too_large::<WorldPlan>("world.ron", format!("(areas: {{}}, npcs: [{npcs}])"));

    let holding =
        |name| format!("Group(children: [{}])", format!("(extends: \"{name}\"),").repeat(99));
    let assets = Assets::from_files([
        ("leaf.ron", "Group".into()),
        ("twig.ron", holding("leaf.ron")),
        ("bough.ron", holding("twig.ron")),
        ("tree.ron", holding("bough.ron")),
        ("deep.ron", "Group(children: [".repeat(33) + &"])".repeat(33)),
        ("en.ftl", format!("a = {}", "{".repeat(100_000))),
    ]);
    for name in ["tree.ron", "deep.ron"] {
        assert_refused(".ron", CAP, || Factory::new(assets.clone()).load(name));
    }
    assert_refused("en.ftl", CAP, || Translations::load(&assets, ["en.ftl"]));
}

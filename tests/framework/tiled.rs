//! Reading Tiled's files. tests/programs/view.rs holds their pictures against Tiled's own.

use std::io::Write;

use base64::prelude::*;
use footlight::glam::ivec2;
use footlight::prelude::*;
use footlight::{ErrorKind, Factory, Tile, TileMap, TiledMap};

use crate::support::*;

const TILESET: &str = r#"<tileset name="t" tilewidth="8" tileheight="8">
  <image source="..\Art\Tiles.png"/>
  <tile id="1" class="Wall"><properties><property name="hardness" type="float" value="0.1"/></properties>
    <objectgroup><object x="0" y="0" width="2" height="8"/></objectgroup></tile>
  <tile id="2"><animation><frame tileid="2" duration="100"/><frame tileid="0" duration="300"/></animation></tile>
</tileset>"#;

pub fn tmx(body: &str) -> String {
    format!(
        "<map orientation='orthogonal' width='2' height='2' tilewidth='8' tileheight='8'>\n<tileset firstgid='1' source='../sets/t.tsx'></tileset>\n{body}</map>"
    )
}

pub fn assets_with(texts: &[(&str, &str)]) -> footlight::Assets {
    let tiles = Image::from_fn(24, 8, |x, _| [RED, GREEN, BLUE][x as usize / 8]);
    files(&[&[("sets/t.tsx", TILESET)], texts].concat(), &[("art/tiles.png", tiles)])
}

fn load(text: &str) -> footlight::Result<TiledMap> {
    assets_with(&[
        ("maps/m.tmx", text),
        ("maps/loop.tx", "<template>\n<object template='loop.tx'/></template>"),
    ])
    .load("maps/m.tmx")
}

fn shown(text: &str) -> Harness {
    let mut game = empty_game();
    game.with_context(|cx| {
        cx.spawn_map(load(text).unwrap(), cx.root(), &Factory::new(assets_with(&[]))).unwrap()
    });
    game
}

fn layer(data: &str) -> String {
    tmx(&format!("<layer name='L' width='2' height='2'>{data}</layer>"))
}

fn zlib(bytes: &[u8]) -> String {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    BASE64_STANDARD.encode(packer.finish().unwrap())
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let bytes = [1_u32, 0, 0x8000_0002, 0x6000_0003].map(u32::to_le_bytes).concat();
    // A frame of one raw block, as RFC 8878 lays it out.
    let zstd = [&[0x28, 0xb5, 0x2f, 0xfd, 0x20, 16, 16 << 3 | 1, 0, 0], &bytes[..]].concat();
    let json = r#"{"orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 8, "tileheight": 8, "infinite": true,
        "layers": [{"type": "tilelayer", "name": "L", "chunks": [{"x": 0, "y": 0, "width": 2, "height": 2, "data": [1, 0, 2147483650, 1610612739]}]}],
        "tilesets": [{"firstgid": 1, "source": "../sets/t.tsx"}]}"#;
    for text in [
        layer("<data encoding='csv'>\r\n1,0,\r\n2147483650,1610612739,\r\n</data>"),
        layer(
            "<data><tile gid='1'/><tile/><tile gid='-2147483646'/><tile gid='1610612739'/></data>",
        ),
        layer(&format!("<data encoding='base64'>\n {} \n</data>", BASE64_STANDARD.encode(&bytes))),
        layer(&format!("<data encoding='base64' compression='zlib'>{}</data>", zlib(&bytes))),
        layer(&format!(
            "<data encoding='base64' compression='zstd'>{}</data>",
            BASE64_STANDARD.encode(zstd)
        )),
        json.into(),
        json.replace("[1, 0,", "[1.0, 0.0,").replace("39]", "39.0]").replace(": 8,", ": 8.0,"),
    ] {
        let game = shown(&text);
        let cells = [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|cell| game.scene().find::<TileMap>("L").unwrap().tile(cell.into()));
        let turned = Tile::new(2).flipped_y().flipped_diagonally();
        assert_eq!(
            cells,
            [Some(Tile::new(0)), None, Some(Tile::new(1).flipped_x()), Some(turned)],
            "{text}"
        );
    }
}

#[test]
fn tiles_keep_their_class_properties_animation_and_flipped_shapes() {
    let mut game = shown(&layer("<data encoding='csv'>2,2147483650,3,0</data>"));
    let tileset = game.scene().find::<TileMap>("L").unwrap().tileset();
    let wall = tileset.find("Wall").unwrap();
    assert_eq!((wall, tileset.class(wall)), (Tile::new(1), Some("Wall")));
    assert_eq!(tileset.properties(wall).unwrap().get("hardness"), Ok(0.1_f64));
    let map = game.scene().find::<TileMap>("L").unwrap();
    let hardness = [(0, 0), (0, 1), (1, 1)].map(|cell| map.tile_property(cell.into(), "hardness"));
    assert_eq!(hardness, [Ok(Some(0.1_f64)), Ok(None), Ok(None)]);
    assert_eq!(map.tile_property::<f32>((0, 0).into(), "heat"), Ok(None));
    let error = map.tile_property::<bool>((0, 0).into(), "hardness").unwrap_err().to_string();
    assert!(error.contains("the property `hardness` is not right"), "{error}");

    let is_solid = [1.0, 7.0, 9.0, 15.0].map(|x| {
        game.with_context(|cx| !cx.overlapping(&Shape::point(vec2(x, 4.0)), 1).is_empty())
    });
    assert_eq!(is_solid, [true, false, false, true]);
    for (seconds, expected) in [(0.05, BLUE), (0.1, RED), (0.2, RED), (0.1, BLUE)] {
        game.advance(seconds);
        assert_eq!(color_at(&mut game, 4, 12), expected);
    }
}

/// A map of cells of 16, with a red tile 1 of 8 × 8 and a green tile 2 of 16 × 16, in a collection
/// that has lost its third. The first shows `frames` for 0.1 s each.
fn with_frames(tileset: &str, frames: &[u32], body: &str) -> Harness {
    let frames = frames.iter().map(|id| format!("<frame tileid='{id}' duration='100'/>"));
    let map = format!(
        "<map orientation='orthogonal' width='2' height='2' tilewidth='16' tileheight='16'>
         <tileset firstgid='1' tilewidth='16' tileheight='16' {tileset}
           <tile id='0'><image source='red.png'/><animation>{}</animation></tile>
           <tile id='1'><image source='green.png'/></tile></tileset>
         <tileset firstgid='3' tilewidth='8' tileheight='8'><image source='blue.png'/></tileset>
         {body}</map>",
        String::from_iter(frames)
    );
    let images = [("red.png", 8, RED), ("green.png", 16, GREEN), ("blue.png", 8, BLUE)];
    let images = images.map(|(name, side, color)| (name, plain_image(side, side, color)));
    let (assets, mut game) = (files(&[("m.tmx", &map)], &images), empty_game());
    let map: TiledMap = assets.load("m.tmx").unwrap();
    game.with_context(|cx| cx.spawn_map(map, cx.root(), &Factory::new(assets)).unwrap());
    game
}

/// The box around the pixels of a colour.
fn box_of(color: Color, game: &mut Harness) -> Rect {
    let picture = game.screenshot();
    let points = (0..100).flat_map(|x| (0..100).map(move |y| (x, y)));
    let found = points.filter(|&(x, y)| picture.pixel(x, y) == Some(color));
    found.fold(Rect::EMPTY, |all, (x, y)| all.union(Rect::new(x as f32, y as f32, 1.0, 1.0)))
}

const ONE_TILE: &str = "<layer width='2' height='2'><data encoding='csv'>0,0,0,1</data></layer>";

#[test]
fn every_frame_of_a_tile_fills_the_size_of_its_object_or_its_first_tile() {
    let object = |gid: u32, width| {
        format!(
            "<objectgroup><object name='it' gid='{gid}' x='20' y='40' width='{width}' height='16'/></objectgroup>"
        )
    };
    let (square, keeping_shape) =
        (Rect::new(20.0, 24.0, 16.0, 16.0), "fillmode='preserve-aspect-fit'>");
    // The offset is in the pixels of the frame that is shown.
    let shifted = [vec2(8.0, 0.0), vec2(4.0, 0.0)].map(|offset| square.moved_by(offset));
    for (tileset, body, expected) in [
        (">", object(1, 16), [square; 2]),
        (">", object(0x8000_0001, 32), [Rect::new(20.0, 24.0, 32.0, 16.0); 2]),
        ("><tileoffset x='4' y='0'/>", object(1, 16), shifted),
        (keeping_shape, object(1, 32), [square.moved_by(vec2(8.0, 0.0)); 2]),
        (">", ONE_TILE.into(), [Rect::new(16.0, 24.0, 8.0, 8.0); 2]),
    ] {
        let mut game = with_frames(tileset, &[0, 1], &body);
        for ((seconds, color), expected) in [(0.05, RED), (0.1, GREEN)].into_iter().zip(expected) {
            game.advance(seconds);
            assert_eq!(box_of(color, &mut game), expected, "{tileset} {body}");
            if let Some(object) = game.scene().named("it") {
                assert_eq!(game.scene().world_bounds(object), Some(expected));
                assert!(game.scene().find::<ImageSprite>("it").is_some());
            }
        }
    }
}

#[test]
fn an_animation_goes_without_the_frames_whose_tiles_were_deleted() {
    assert_eq!(box_of(RED, &mut with_frames(">", &[2], "")), Rect::EMPTY);
    let object = "<objectgroup><object gid='1' x='16' y='32'/></objectgroup>";
    for body in [ONE_TILE, object] {
        for (frames, expected) in [(&[2][..], [RED; 3]), (&[0, 2, 1], [RED, GREEN, RED])] {
            let mut game = with_frames(">", frames, body);
            let seen = [0.05, 0.1, 0.1].map(|seconds| {
                game.advance(seconds);
                color_at(&mut game, 20, 28)
            });
            assert_eq!(seen, expected, "{frames:?} {body}");
        }
    }
}

#[test]
fn a_layer_is_drawn_with_its_blend_mode() {
    let yellow = Color::rgb(1.0, 1.0, 0.0);
    for (mode, expected) in
        [("normal", GREEN), ("add", yellow), ("screen", yellow), ("multiply", Color::BLACK)]
    {
        let mut game = shown(&tmx(&format!(
            "<layer width='1' height='1'><data encoding='csv'>1</data></layer>
             <layer width='1' height='1' mode='{mode}'><data encoding='csv'>2</data></layer>"
        )));
        assert_eq!(color_at(&mut game, 4, 4), expected, "{mode}");
    }
}

#[test]
fn groups_pass_on_offset_opacity_tint_and_parallax() {
    let mut game = shown(&tmx(
        "<group name='G' offsetx='10' opacity='0.5' parallaxx='0.5' tintcolor='#80ffff'>
           <layer name='L' width='1' height='1' offsety='20' parallaxx='0.5'><data encoding='csv'>1</data></layer>
           <imagelayer visible='0'><image source='../art/tiles.png'/></imagelayer></group>",
    ));
    game.advance(FRAME);
    let layer = game.scene().named("L").unwrap();
    assert_eq!(game.scene().parent(layer), game.scene().named("G"));
    // The camera is at 50, and the layer scrolls at a quarter of its rate.
    assert_eq!(game.scene().world_position(layer), Some(vec2(10.0 + 37.5, 20.0)));
    assert_eq!((color_at(&mut game, 50, 24).to_bytes(), game.stats().quads), ([64, 0, 0, 255], 1));
}

#[test]
fn properties_are_read_by_type_from_xml_and_json_alike() {
    #[derive(Debug, PartialEq, serde::Deserialize)]
    struct Loot {
        coins: u32,
    }

    let xml = tmx("<properties><property name='sky' type='color' value='#80ff0000'/><property name='unset' type='color' value=''/>
        <property name='icon' type='file' value='../art/tiles.png'/><property name='poem'>a &amp;\nb</property>
        <property name='loot' type='class' propertytype='Loot'><properties><property name='coins' type='int' value='3'/></properties></property></properties>");
    let json = r##"{"type": "map", "orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 8, "tileheight": 8, "properties": [
        {"name": "sky", "type": "color", "value": "#80ff0000"}, {"name": "icon", "type": "file", "value": "../art/tiles.png"},
        {"name": "poem", "type": "string", "value": "a &\nb"}, {"name": "loot", "type": "class", "value": {"coins": 3}}]}"##;
    for text in [&xml, json] {
        let map = load(text).unwrap();
        let properties = map.properties();
        assert_eq!(properties.get("sky"), Ok(Color::from_bytes([255, 0, 0, 128])));
        assert_eq!(
            ["icon", "poem"].map(|name| properties.get::<String>(name).unwrap()),
            ["art/tiles.png", "a &\nb"]
        );
        assert_eq!(
            (properties.get("loot"), properties.get::<Option<f32>>("wind")),
            (Ok(Loot { coins: 3 }), Ok(None))
        );
        assert_fails(properties.get::<f32>("sky"), "maps/m.tmx: the property `sky` is not right");
        assert_fails(
            properties.get::<f32>("lot"),
            "maps/m.tmx: there is no property `lot`; did you mean `loot`?",
        );
    }
}

#[test]
fn an_isometric_object_stands_on_its_cell() {
    let text = tmx("<objectgroup><object x='12' y='4'/></objectgroup>")
        .replace("orthogonal", "isometric")
        .replacen("tilewidth='8'", "tilewidth='16'", 1);
    let map = load(&text).unwrap();
    assert_eq!(map.objects().next().unwrap().position(), map.layout().center_of(ivec2(1, 0)));
    assert_eq!(map.layout().center_of(ivec2(1, 0)), vec2(24.0, 8.0));
}

#[test]
fn an_object_takes_from_its_template_all_that_it_does_not_give() {
    let wall = "<template><tileset firstgid='5' source='../sets/t.tsx'/>
        <object name='wall' x='70' width='16' height='24' gid='6'><properties>
          <property name='a' value='base'/><property name='b' value='base'/></properties></object></template>";
    let fence =
        r#"{"type": "template", "object": {"polyline": [{"x": 0, "y": 0}, {"x": 3, "y": 4}]}}"#;
    let map = tmx("<objectgroup><object template='wall.tx' y='9' width='32'>
        <properties><property name='b' value='own'/></properties></object>
        <object template='fence.tj'/></objectgroup>");
    let texts = [("maps/m.tmx", &*map), ("maps/wall.tx", wall), ("maps/fence.tj", fence)];
    let map: TiledMap = assets_with(&texts).load("maps/m.tmx").unwrap();
    let [wall, fence] = Vec::from_iter(map.objects())[..] else { panic!("there are two") };
    assert_eq!((wall.name(), wall.class()), ("wall", "Wall"));
    assert_eq!((wall.position(), wall.size()), (vec2(0.0, 9.0), vec2(32.0, 24.0)));
    let values = ["a", "b"].map(|name| wall.properties().get::<String>(name).unwrap());
    assert_eq!(values, ["base", "own"]);
    assert_eq!(fence.points(), [Vec2::ZERO, vec2(3.0, 4.0)]);
}

#[test]
fn a_mistake_in_a_map_names_the_file_that_has_it() {
    for (text, expected) in [
        (
            tmx("<imagelayer>\n<image source='gone.png'/></imagelayer>"),
            "m.tmx:4: maps/gone.png: there is no such asset",
        ),
        (
            tmx("<imagelayer><image source='../../a.png'/></imagelayer>"),
            "m.tmx:3: ../../a.png: the path leads out",
        ),
        (
            tmx("<imagelayer><image source='/art/tiles.png'/></imagelayer>"),
            "m.tmx:3: /art/tiles.png: the path leads out",
        ),
        (
            tmx("").replace("t.tsx", "u.tsx"),
            "m.tmx:2: sets/u.tsx: there is no such asset; did you mean `sets/t.tsx`?",
        ),
        (
            tmx("<objectgroup><object template='loop.tx'/></objectgroup>"),
            "loop.tx:2: maps/loop.tx leads back to itself",
        ),
        (
            tmx("<objectgroup>\n<object x='NaN'/></objectgroup>"),
            "m.tmx:4: `x` of `object` cannot be \"NaN\"",
        ),
        (
            tmx("<group/>\n\n<objectgroup draworder='any'/>\n"),
            "m.tmx:5: `draworder` of `objectgroup` cannot be \"any\"; the choices are index, topdown",
        ),
        (
            tmx("<objectgroup><object id='7' gid='9'/></objectgroup>"),
            "m.tmx: object 7: its tileset has no tile 8",
        ),
        (
            layer("<data encoding='csv'>1,1,1</data>"),
            "m.tmx:3: the tiles of the layer \"L\" are too few for 2×2 cells",
        ),
        (
            layer("<data encoding='csv'>1,1,1,x</data>"),
            "m.tmx:3: the tiles of the layer \"L\" include \"x\"",
        ),
        (
            layer("<data encoding='csv'>1,1,1,9</data>"),
            "m.tmx: layer \"L\": no tileset has the tile 9 that is at 1, 1",
        ),
        (
            layer("<data encoding='base64' compression='gzip'>AAAA</data>"),
            "m.tmx:3: the tiles of the layer \"L\" are cut off",
        ),
        (
            layer("<data encoding='base64' compression='xz'>AAAA</data>"),
            "m.tmx:3: the tiles of the layer \"L\" are in the unknown",
        ),
        (tmx("").replace("tilewidth='8'", "tilewidth='0'"), "m.tmx:1: a tile cannot be 0×8 pixels"),
        (
            tmx("").replace("orthogonal", "isometrik"),
            "m.tmx:1: `orientation` of `map` cannot be \"isometrik\"; did you mean `isometric`?",
        ),
        (tmx("<group tintcolor='#12'/>"), "m.tmx:3: `tintcolor` of `group` cannot be \"#12\""),
        (
            tmx("<objectgroup><object>\n<polygon points='0,0 1 2,2'/></object></objectgroup>"),
            "m.tmx:4: \"1\" cannot be in a list of points",
        ),
        (
            tmx("<properties>\n<property name='a' type='int' value='1.5'/></properties>"),
            "m.tmx:4: a property of the type `int` cannot be \"1.5\"",
        ),
        (
            tmx("<properties><property name='a' type='colour'/></properties>"),
            "m.tmx:3: `type` of `property` cannot be \"colour\"; did you mean `color`?",
        ),
        (
            tmx(
                "<tileset firstgid='9' tilewidth='0' tileheight='8'><image source='../art/tiles.png'/></tileset>",
            ),
            "m.tmx:3: a tile cannot be 0×8 pixels",
        ),
        (tmx("").replace("</map>", ""), "m.tmx:3: the file ends too soon"),
        (
            r#"{"layers": [{"type": "group", "layers": [{"type": "tilelayr"}]}]}"#.into(),
            "m.tmx: there is no type of layer `tilelayr`; did you mean `tilelayer`?",
        ),
        (TILESET.into(), "m.tmx:1: this is not a Tiled map, but a `tileset`"),
    ] {
        assert_fails(load(&text), &format!("maps/{expected}"));
    }
    let without_image = files(&[("maps/m.tmx", &tmx("")), ("sets/t.tsx", TILESET)], &[]);
    assert_fails(
        without_image.load::<TiledMap>("maps/m.tmx"),
        "sets/t.tsx:2: Art/Tiles.png: there is no such asset",
    );
}

#[test]
fn a_map_past_a_limit_is_refused_before_it_is_decoded() {
    let sized = |side| {
        format!(
            "<layer width='{side}' height='{side}'><data encoding='base64'>not even base64</data></layer>"
        )
    };
    let far = "<layer><data encoding='csv'><chunk x='2000000' y='0' width='1' height='1'>1</chunk></data></layer>";
    for body in [
        sized(4_097),
        sized(4_096).repeat(5),
        far.into(),
        "<group/>".repeat(1_001),
        "<group>".repeat(200),
    ] {
        assert_eq!(load(&tmx(&body)).unwrap_err().kind(), ErrorKind::TooLarge, "{}", &body[..40]);
    }
    let bomb =
        format!("<data encoding='base64' compression='zlib'>{}</data>", zlib(&vec![0; 32 << 20]));
    assert_fails(load(&layer(&bomb)), "maps/m.tmx:3: the tiles of the layer \"L\" are too many");
}

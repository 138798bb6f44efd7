//! Edits to every map of the corpus: which bytes they change, and what Tiled makes of them.

use std::fs;
use std::path::Path;
use std::process::Command;

use footlight::glam::{IVec2, ivec2};
use footlight::prelude::*;
use footlight::{
    Assets, Design, Edits, Factory, MapObject, Patch, Source, Tile, TileMap, TiledMap,
};
use serde_json::Value;
use tempfile::TempDir;

use crate::support::*;
use crate::view::{
    DRAWN_WITHOUT_REPEATS, Viewer, assert_drawn_as_by_tiled, corpus, read_json, wrong_pixels,
};

/// A map that is shown with none of its hooks run, as the editor opens it.
struct Opened {
    name: String,
    design: Design,
    game: Harness,
}

impl Opened {
    fn new(folder: &Path, name: &str) -> Self {
        let design = Design::new(Factory::new(Assets::from_folder(folder)));
        let game = Harness::new(App::new("Map", design.screen(name, false).unwrap()));
        Self { name: name.into(), design, game }
    }

    fn text(&self) -> String {
        String::from_utf8(self.design.factory().assets().bytes(&self.name).unwrap().to_vec())
            .unwrap()
    }

    fn edit<R>(&mut self, edit: impl FnOnce(&mut Edits) -> footlight::Result<R>) -> R {
        let (result, _) = self.design.edit(edit).unwrap();
        self.game.with_context(|cx| cx.reload_assets(self.design.factory().assets()));
        result
    }

    fn source(&self, entity: EntityId) -> Option<Source> {
        self.design.source_of(self.game.scene(), entity)
    }

    fn layers(&self) -> Vec<(Handle<TileMap>, Source)> {
        self.game
            .scene()
            .handles()
            .filter_map(|layer: Handle<TileMap>| Some((layer, self.source(layer.id())?)))
            .collect()
    }

    fn objects(&self) -> Vec<Source> {
        let (scene, all) = (self.game.scene(), self.game.scene().handles::<dyn Entity>());
        all.filter(|entity| scene.has_component::<MapObject>(*entity))
            .filter_map(|entity| self.source(entity.id()))
            .collect()
    }

    /// The cells of a layer that have tiles, near its origin.
    fn filled(&self, layer: Handle<TileMap>) -> Vec<(IVec2, Tile)> {
        let cells = (0..64 * 64).map(|place| ivec2(place % 64, place / 64) - 16);
        cells.filter_map(|cell| Some((cell, self.game.scene()[layer].tile(cell)?))).collect()
    }
}

/// A copy of the corpus, and what is known of each map in it.
fn all_maps() -> (TempDir, Vec<Value>) {
    let copy = tempfile::tempdir().unwrap();
    succeed(
        Command::new("cp")
            .args(["-r", "--no-preserve=mode"])
            .arg(corpus("tiled/."))
            .arg(copy.path()),
    );
    let Value::Array(maps) = read_json(&copy.path().join("expected.json")) else {
        panic!("it is a list")
    };
    (copy, maps)
}

/// What lies between the start and the end that two texts share, in each.
fn difference<'a>(old: &'a str, new: &'a str) -> [&'a str; 2] {
    let start = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
    let end = old[start..]
        .bytes()
        .rev()
        .zip(new[start..].bytes().rev())
        .take_while(|(a, b)| a == b)
        .count();
    [old, new].map(|text| &text[start..text.len() - end])
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn an_edit_to_any_map_changes_only_its_own_bytes() {
    let ((copy, maps), mut counts) = (all_maps(), [0; 2]);
    for facts in maps {
        let name = facts["map"].as_str().unwrap();
        let mut map = Opened::new(copy.path(), name);
        for (layer, source) in map.layers() {
            let (before, filled) = (map.text(), map.filled(layer));
            let same = Vec::from_iter(filled.iter().map(|&(cell, tile)| (cell, Some(tile))));
            map.edit(|edits| edits.paint(&source, &same));
            assert!(map.text() == before, "{name}");

            let Some(&(cell, tile)) = filled.get(filled.len() / 2) else { continue };
            map.edit(|edits| edits.paint(&source, &[(cell, Some(tile.flipped_x()))]));
            let after = map.text();
            let is_one_token = |part: &str| {
                part.chars()
                    .all(|letter| letter.is_ascii_alphanumeric() || "+/=\\".contains(letter))
            };
            let parts = difference(&before, &after);
            assert!(before != after && parts.into_iter().all(is_one_token), "{name}: {parts:?}");
            let flipped = filled
                .iter()
                .map(|&(own, tile)| (own, if own == cell { tile.flipped_x() } else { tile }));
            assert!(flipped.eq(map.filled(layer)), "{name}");
            counts[0] += 1;
        }
        for object in map.objects().into_iter().take(12) {
            let (before, document) = (map.text(), map.design.document(&object).unwrap());
            let position: Vec2 = document.get("position").unwrap();
            map.edit(|edits| {
                edits.patch(&[(object.clone(), Patch::new().set("position", position))])
            });
            assert!(map.text() == before, "{name}: {:?}", difference(&before, &map.text()));

            map.edit(|edits| {
                edits.patch(&[(object.clone(), Patch::new().set("position", position + Vec2::X))])
            });
            let (after, moved) = (
                map.text(),
                map.design.document(&object).unwrap().get::<Vec2>("position").unwrap(),
            );
            assert!(moved.abs_diff_eq(position + Vec2::X, 0.01), "{name}: {position} {moved}");
            // On an isometric map, that changes both of its numbers.
            let letters = if facts["orientation"] == "isometric" { 64 } else { 18 };
            let parts = difference(&before, &after);
            assert!(parts.iter().all(|part| part.len() <= letters), "{name}: {parts:?}");

            let piece = map.design.copy(std::slice::from_ref(&object)).unwrap();
            let scene = map.game.scene();
            let entity = scene
                .handles::<dyn Entity>()
                .find(|entity| map.source(entity.id()).as_ref() == Some(&object));
            let layer = map.source(scene.parent(entity.unwrap()).unwrap()).unwrap();
            let added = map.edit(|edits| edits.insert(&piece, &layer, None));
            assert_eq!(
                map.design.document(&added[0]).unwrap(),
                map.design.document(&object).unwrap(),
                "{name}"
            );
            map.edit(|edits| edits.remove(&added));
            // Ids are never used again.
            assert!(
                difference(&after, &map.text())
                    .iter()
                    .all(|part| part.bytes().all(|letter| letter.is_ascii_digit())),
                "{name}: {:?}",
                difference(&after, &map.text())
            );
            counts[1] += 1;
        }
    }
    assert!(counts[0] > 50 && counts[1] > 60, "{counts:?}");
}

fn rasterize(map: &Path, hidden: &[&str], out: &Path) {
    let mut command = without_display("tmxrasterizer");
    command.env("QT_QPA_PLATFORM", "offscreen").arg("--no-smoothing");
    succeed(command.args(hidden.iter().flat_map(|layer| ["--hide-layer", layer])).args([map, out]));
}

#[test]
#[ignore = "needs ../shared/corpus and Tiled, and builds the tool"]
fn tiled_draws_every_painted_map_as_we_do() {
    let ((copy, maps), viewer, mut random) =
        (all_maps(), Viewer(built_tool_with_viewer()), Random::new(1));
    let (out, mut painted) = (copy.path().join("out.png"), 0);
    for facts in maps.iter().filter(|facts| facts["map"] != DRAWN_WITHOUT_REPEATS) {
        let name = facts["map"].as_str().unwrap();
        let mut map = Opened::new(copy.path(), name);
        let before = map.text();
        for (layer, source) in map.layers() {
            let filled = map.filled(layer);
            let mut dab = |_| {
                let (cell, tile) = (random.pick(&filled)?.0, random.pick(&filled)?.1);
                Some((
                    cell,
                    *random.pick(&[
                        None,
                        Some(tile),
                        Some(tile.flipped_x()),
                        Some(tile.flipped_y()),
                    ])?,
                ))
            };
            let mut cells = Vec::from_iter((0..20).filter_map(&mut dab));
            // In a chunk that is new, if the map is endless.
            cells.extend(filled.first().map(|&(cell, tile)| (cell - 20, Some(tile))));
            map.edit(|edits| edits.paint(&source, &cells));
        }
        painted += usize::from(map.text() != before);
        fs::write(copy.path().join(name), map.text()).unwrap();

        let hidden =
            facts["hidden_layers"].as_array().unwrap().iter().map(|layer| layer.as_str().unwrap());
        rasterize(&copy.path().join(name), &Vec::from_iter(hidden), &out);
        let picture = viewer.view(&copy.path().join(name)).1;
        assert_drawn_as_by_tiled(name, &out, &picture);
    }
    assert!(painted > 35, "{painted}");
}

#[test]
#[ignore = "needs Tiled"]
fn tiled_draws_tile_objects_that_were_placed_turned_and_stretched_as_we_do() {
    let copy = tempfile::tempdir().unwrap();
    succeed(Command::new("cp").args(["-r", "framework/editor/assets/."]).arg(copy.path()));
    let (name, out) = ("maps/cellar.tmx".to_owned(), copy.path().join("out.png"));
    let text = fs::read_to_string(copy.path().join(&name)).unwrap();
    fs::write(copy.path().join(&name), text.replace(" type=", " was=")).unwrap();
    let mut map = Opened::new(copy.path(), &name);
    let (objects, layer) =
        (map.objects(), map.source(map.game.scene().named("Things").unwrap()).unwrap());
    let piece = map.design.tile_piece(&layer, Tile::new(3)).unwrap();
    map.edit(|edits| {
        edits.remove(&objects)?;
        let poses =
            [(0.0, [1.0, 1.0]), (90.0, [2.0, 1.0]), (180.0, [1.0, 3.0]), (-90.0, [2.0, 2.0])];
        for (place, (degrees, scale)) in (1_u8..).zip(poses) {
            let pose = Patch::new()
                .set("position", vec2(60.0 * f32::from(place), 90.0))
                .set("rotation", f32::to_radians(degrees));
            let added = edits.insert(std::slice::from_ref(&piece), &layer, None)?;
            edits
                .patch(&[(added[0].clone(), pose.set("scale", scale).set("flip_x", place > 2))])?;
        }
        Ok(())
    });
    fs::write(copy.path().join(&name), map.text()).unwrap();
    rasterize(&copy.path().join(&name), &[], &out);

    let size = map.design.factory().assets().load::<TiledMap>(&name).unwrap().bounds().size();
    let app = App::new("Map", map.design.screen(&name, false).unwrap()).with_size(size);
    let picture = Harness::new(app.with_window_size(size.x as u32, size.y as u32)).screenshot();
    assert_eq!((map.objects().len(), wrong_pixels(&out, &picture, 2)), (4, 0));
}

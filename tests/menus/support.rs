use std::cell::RefCell;
use std::rc::Rc;

use footlight::prelude::*;
use footlight::{Assets, Role};
use tempfile::TempDir;

#[path = "../framework/square_font.rs"]
pub mod square_font;

pub const MIDDLE: Vec2 = vec2(200.0, 200.0);

/// A unit is a pixel.
pub fn app() -> App {
    App::new("Menus", |_: &mut Context| {}).with_size(2.0 * MIDDLE).with_window_size(400, 400)
}

pub fn game() -> Harness {
    Harness::new(app())
}

/// Adds it to the middle of the screen, and lets a frame pass.
pub fn show<T: Transformable>(game: &mut Harness, entity: T) -> Handle<T> {
    let added = game.with_context(|cx| cx.add(entity.at(MIDDLE)));
    game.frame(0.0);
    added
}

pub fn add<T: Entity>(game: &mut Harness, parent: impl Into<EntityId>, entity: T) -> Handle<T> {
    let added = game.with_context(|cx| cx.add_to(parent, entity));
    game.frame(0.0);
    added
}

pub fn focus(game: &mut Harness, widget: impl Into<EntityId>) {
    game.with_context(|cx| cx.focus(widget));
}

pub fn chord(game: &mut Harness, held: &[Key], key: Key) {
    held.iter().for_each(|key| game.key_down(*key));
    game.press(key);
    held.iter().for_each(|key| game.key_up(*key));
}

/// A finger that rests for half a second.
pub fn hold(game: &mut Harness, place: Vec2) {
    game.touch(0, TouchPhase::Down, place);
    game.advance(0.5);
}

pub fn labels(game: &Harness, role: Role) -> Vec<String> {
    let mut nodes = game.scene().accessibility_tree();
    nodes.sort_by(|a, b| a.area.min.y.total_cmp(&b.area.min.y));
    nodes
        .into_iter()
        .filter(|node| node.description.role == role)
        .map(|node| node.description.label)
        .collect()
}

pub fn color_at(game: &mut Harness, place: Vec2) -> [u8; 4] {
    game.screenshot().pixel(place.x as u32, place.y as u32).unwrap().to_bytes()
}

pub fn plain(color: u32) -> Image {
    Image::from_fn(8, 8, |_, _| Color::hex(color))
}

#[derive(Clone, Default)]
pub struct Log(Rc<RefCell<Vec<String>>>);

impl Log {
    pub fn note(&self, entry: impl ToString) {
        self.0.borrow_mut().push(entry.to_string());
    }

    pub fn take(&self) -> String {
        self.0.take().join(" ")
    }
}

/// Two handles to one log: for a handler, and for the test.
pub fn logs() -> (Log, Log) {
    let log = Log::default();
    (log.clone(), log)
}

/// A folder whose files are saved again.
pub struct Folder {
    folder: TempDir,
    pub assets: Assets,
    saves: u64,
}

impl Folder {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { assets: Assets::from_folder(folder.path()), folder, saves: 0 }
    }

    pub fn write(&mut self, name: &str, contents: impl AsRef<[u8]>) {
        crate::resave::resave(&self.folder.path().join(name), contents, &mut self.saves);
    }

    pub fn write_png(&self, name: &str, image: &Image) {
        image.save_png(self.folder.path().join(name)).unwrap();
    }

    pub fn save_again(&mut self, name: &str, contents: impl AsRef<[u8]>, game: &mut Harness) {
        self.write(name, contents);
        assert!(game.with_context(|cx| cx.reload_assets(&self.assets)));
        game.frame(0.0);
    }
}

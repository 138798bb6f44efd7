//! A game with the editor open on a folder of its own, and the gestures that work that.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use footlight::prelude::*;
use footlight::{AccessNode, Assets, Factory, Role, Saves, StageEvent};
use footlight_editor::Editor;
use tempfile::TempDir;

use crate::game;

pub const MAP: &str = "maps/cellar.tmx";
const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/framework/editor/assets");

pub struct Designer {
    pub game: Harness,
    pub factory: Factory,
    pub home: Rc<TempDir>,
    recovery: Saves,
}

/// All that are below a folder, by their paths from it.
pub fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let (mut files, mut waiting) = (BTreeMap::new(), vec![folder.to_owned()]);
    while let Some(path) = waiting.pop() {
        if path.is_dir() {
            waiting.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else {
            let name = path.strip_prefix(folder).unwrap().to_str().unwrap().replace('\\', "/");
            files.insert(name, fs::read(path).unwrap());
        }
    }
    files
}

pub fn write_files(
    folder: &Path,
    files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>,
) {
    for (name, contents) in files {
        fs::create_dir_all(folder.join(&name).with_file_name("")).unwrap();
        fs::write(folder.join(name), contents).unwrap();
    }
}

impl Designer {
    pub fn new() -> Self {
        Self::with_files([])
    }

    /// The example, with these files besides or instead.
    pub fn with_files<const N: usize>(files: [(&str, &str); N]) -> Self {
        let home = TempDir::with_prefix("my game ").unwrap();
        write_files(&home.path().join("assets"), files_in(EXAMPLE.as_ref()));
        write_files(&home.path().join("assets"), files);
        Self::start(home.into(), Saves::in_memory())
    }

    /// The example, showing one more prefab by itself.
    pub fn with_prefab(text: &str) -> Self {
        let mut designer = Self::with_files([("prefabs/room.ron", text)]);
        designer.open("prefabs/room.ron");
        designer
    }

    fn start(home: Rc<TempDir>, recovery: Saves) -> Self {
        let factory = game::factory(Assets::from_folder(home.path().join("assets")));
        let editor = Editor::new(factory.clone()).with_recovery(recovery.clone()).opened();
        Self::of(game::app(factory.clone()).with_tool(editor), factory, home, recovery)
    }

    pub fn of(app: App, factory: Factory, home: Rc<TempDir>, recovery: Saves) -> Self {
        let mut designer =
            Self { game: Harness::new(app.with_window_size(1280, 720)), factory, home, recovery };
        designer.settle();
        designer
    }

    /// Starts again with no word of warning, as after a crash.
    pub fn restart(self) -> Self {
        Self::start(self.home, self.recovery)
    }

    pub fn settle(&mut self) {
        self.game.advance(0.1);
    }

    pub fn folder(&self) -> PathBuf {
        self.home.path().join("assets")
    }

    pub fn on_disk(&self, file: &str) -> String {
        fs::read_to_string(self.folder().join(file)).unwrap()
    }

    /// A file as it would be saved.
    pub fn draft(&self, file: &str) -> String {
        self.factory.assets().text(file).unwrap()
    }

    /// The lines that only the disk has of a file, and those that only its draft has.
    pub fn changed_lines(&self, file: &str) -> [Vec<String>; 2] {
        let (old, new) = (self.on_disk(file), self.draft(file));
        let (old, new) = (Vec::from_iter(old.lines()), Vec::from_iter(new.lines()));
        let start = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
        let end = old[start..]
            .iter()
            .rev()
            .zip(new[start..].iter().rev())
            .take_while(|(a, b)| a == b)
            .count();
        [old, new].map(|lines| {
            lines[start..lines.len() - end].iter().map(|line| line.trim().into()).collect()
        })
    }

    pub fn editor(&self) -> &Editor {
        self.game.tool().unwrap()
    }

    pub fn selected(&self) -> Vec<&str> {
        self.editor()
            .selection()
            .iter()
            .map(|entity| self.game.scene().name(*entity).unwrap_or_default())
            .collect()
    }

    #[track_caller]
    pub fn entity(&self, name: &str) -> EntityId {
        self.game.scene().named(name).unwrap_or_else(|| panic!("nothing is named {name}"))
    }

    #[track_caller]
    pub fn position(&self, name: &str) -> Vec2 {
        self.game.scene().world_position(self.entity(name)).unwrap()
    }

    #[track_caller]
    pub fn field<T: serde::de::DeserializeOwned>(&mut self, name: &str, path: &str) -> T {
        let entity = self.entity(name);
        self.game.with_context(|cx| self.factory.inspect(cx, entity)?.get(path)?.to()).unwrap()
    }

    /// All the text that the editor shows.
    pub fn words(&self) -> String {
        let nodes = self.game.front_scene().accessibility_tree();
        String::from_iter(nodes.iter().map(|node| format!("{}\n", node.description.label)))
    }

    #[track_caller]
    pub fn assert_says(&self, words: &str) {
        assert!(self.words().contains(words), "{words:?} is not in {:?}", self.words());
    }

    /// Presses the last key while the others are held.
    pub fn keys(&mut self, keys: &[Key]) {
        keys.iter().for_each(|key| self.game.key_down(*key));
        keys.iter().rev().for_each(|key| self.game.key_up(*key));
        self.settle();
    }

    pub fn control(&mut self, key: Key) {
        self.keys(&[Key::LeftControl, key]);
    }

    pub fn holding(&mut self, key: Key, gesture: impl FnOnce(&mut Self)) {
        self.game.key_down(key);
        gesture(self);
        self.game.key_up(key);
        self.settle();
    }

    pub fn click(&mut self, point: Vec2) {
        self.game.tap(self.editor().world_to_screen(point));
        self.settle();
    }

    pub fn drag(&mut self, from: Vec2, to: Vec2) {
        self.drag_on_screen(self.editor().world_to_screen(from), self.editor().world_to_screen(to));
    }

    pub fn drag_on_screen(&mut self, from: Vec2, to: Vec2) {
        self.game.drag(from, to, 0.1);
        self.settle();
    }

    /// Where a widget is on screen, once its list has been scrolled to it if need be.
    #[track_caller]
    pub fn area(&mut self, role: Role, label: &str) -> Rect {
        let pixel = if role == Role::Slot { vec2(600.0, 640.0) } else { vec2(1_000.0, 300.0) };
        for notches in [-100.0].into_iter().chain([0.5; 40]) {
            let scene = self.game.front_scene();
            let is_in_sight = |node: &AccessNode| {
                let above = scene.lineage(node.entity);
                let mut lists = above.filter(|above| scene.is_a::<ScrollList>(*above));
                lists.all(|list| scene.world_bounds(list).unwrap().contains(node.area.center()))
            };
            let mut nodes = scene.accessibility_tree().into_iter();
            let found =
                nodes.find(|node| node.description.role == role && node.description.label == label);
            if let Some(node) = found.filter(is_in_sight) {
                return node.area;
            }
            self.game.send(StageEvent::Wheel { pixel, notches: vec2(0.0, notches) });
            self.game.advance(0.5);
        }
        panic!("no {role:?} is labelled {label:?}: {:?}", self.words())
    }

    #[track_caller]
    pub fn tap(&mut self, role: Role, label: &str) {
        let area = self.area(role, label);
        self.game.tap(area.center());
        self.settle();
    }

    #[track_caller]
    pub fn press(&mut self, button: &str) {
        self.tap(Role::Button, button);
    }

    #[track_caller]
    pub fn choose(&mut self, dropdown: &str, option: &str) {
        self.tap(Role::Dropdown, dropdown);
        self.tap(Role::Row, option);
    }

    /// Types into what has the focus, and presses Enter.
    pub fn enter(&mut self, text: &str) {
        self.game.type_text(text);
        self.keys(&[Key::Enter]);
    }

    #[track_caller]
    pub fn set(&mut self, field: &str, text: &str) {
        let is_number = |node: &AccessNode| {
            node.description.role == Role::NumberField && node.description.label == field
        };
        let is_number = self.game.front_scene().accessibility_tree().iter().any(is_number);
        self.tap(if is_number { Role::NumberField } else { Role::TextField }, field);
        self.control(Key::A);
        self.enter(text);
    }

    pub fn open(&mut self, file: &str) {
        self.control(Key::O);
        self.enter(file);
    }

    /// By way of the tree's search.
    #[track_caller]
    pub fn select(&mut self, name: &str) {
        self.control(Key::F);
        self.enter(name);
        self.tap(Role::Row, name);
        self.control(Key::F);
        self.keys(&[Key::Backspace]);
        self.keys(&[Key::Enter]);
    }

    #[track_caller]
    pub fn place(&mut self, card: &str, point: Vec2) {
        let card = self.area(Role::Slot, card).center();
        self.drag_on_screen(card, self.editor().world_to_screen(point));
    }
}

//! A game as its prefabs and maps have it, and edits to those.
//!
//! A `source` says where an entity is written, and `reading` gives what is written there. `edits` change drafts of the
//! files, through `prefab_file` and `map_file`, and the scene follows those as it does any file that is saved again. A `piece`
//! is something to put in.

mod edits;
mod map_file;
mod palette;
mod piece;
mod prefab_file;
mod reading;
mod reset;
mod source;

use std::cell::RefCell;
use std::fmt;
use std::path::Path;
use std::rc::Rc;

pub use edits::{Edits, Revision};
pub use piece::Piece;
pub use source::Source;

use crate::assets::path;
use crate::error::{Error, ErrorKind, Result};
use crate::prefab::Factory;
use crate::scene::{AssetsReloaded, Context};
use crate::stage::Screen;
use crate::world::tiled::MapRoot;
use crate::world::{TiledMap, World, WorldPlan};

/// Reads and edits a game's prefabs and maps as they are written, regardless of what has happened in play since. It
/// needs the feature `design`, and the crate `footlight-editor` is built on it.
///
/// An edit changes only a *draft* of a file, which stands in for that among the factory's assets. No more bytes change than must.
/// Nothing here writes to a disk. Clones share the drafts.
///
/// ```
/// # use footlight::{Assets, Design, Factory, Patch, prelude::*};
/// let assets = Assets::from_files([("sign.ron", r#"TextSprite(text: "Shut") // By the door."#)]);
/// let design = Design::new(Factory::new(assets.clone()));
/// let mut game = Harness::new(App::new("Shop", design.screen("sign.ron", true)?));
/// let sign = game.scene().handles::<TextSprite>().next().unwrap();
///
/// let source = design.source_of(game.scene(), sign.id()).unwrap();
/// design.edit(|edits| edits.patch(&[(source, Patch::new().set("text", "Open"))]))?;
/// game.with_context(|cx| cx.reload_assets(&assets));
/// assert_eq!(game.scene()[sign].text(), "Open");
/// assert_eq!(assets.text("sign.ron")?, r#"TextSprite(text: "Open") // By the door."#);
/// # Ok::<(), footlight::Error>(())
/// ```
#[derive(Clone)]
pub struct Design {
    factory: Factory,
    cache: Rc<RefCell<reading::Cache>>,
    studio: Rc<RefCell<Option<palette::Studio>>>,
}

fn refuse(subject: impl fmt::Display, cause: impl fmt::Display) -> Error {
    Error::new(ErrorKind::InvalidData, subject, cause)
}

/// Without case and what parts words, in which a class differs from the name of its prefab.
fn plain(text: &str) -> String {
    text.to_lowercase().replace(['_', '-', ' '], "")
}

#[derive(Clone, Copy, PartialEq)]
enum FileKind {
    Map,
    World,
    /// Or a table or a theme, which only reading it can tell.
    Prefab,
    Other,
}

impl FileKind {
    fn of(file: &str) -> Self {
        let name = path::file_name(file).to_lowercase();
        match path::split_extension(&name).1 {
            ".tmx" | ".tmj" | ".json" => Self::Map,
            ".ron" if name == "world.ron" || name.ends_with(".world.ron") => Self::World,
            ".ron" => Self::Prefab,
            _ => Self::Other,
        }
    }
}

/// # Files
impl Design {
    /// Make it before the game spawns anything, since copies of prefabs note where they came from only from then on.
    pub fn new(factory: Factory) -> Self {
        factory.assets().allow_drafts();
        Self { factory, cache: Rc::default(), studio: Rc::default() }
    }

    /// The factory that it was made with.
    pub fn factory(&self) -> &Factory {
        &self.factory
    }

    /// The folder that the assets come from. A browser has none, and nor do the embedded assets of a release build.
    pub fn folder(&self) -> Option<&Path> {
        self.factory
            .assets()
            .folder()
            .filter(|_| !cfg!(any(target_arch = "wasm32", target_os = "android")))
    }

    /// Has these contents stand in for a file, which need not exist. `None` goes back to the file. The game follows at the next
    /// [`reload_assets`](Context::reload_assets).
    pub fn set_draft(&self, file: &str, contents: Option<Vec<u8>>) {
        self.factory.assets().set_draft(file, contents);
    }

    /// A number that changes whenever a draft does, or a file is reloaded.
    pub fn version(&self) -> u64 {
        self.factory.assets().generation()
    }

    /// The paths of the maps and the prefabs.
    pub fn files(&self) -> Vec<String> {
        let mut paths = self.factory.assets().paths();
        paths.retain(|file| match FileKind::of(file) {
            FileKind::Map => self.looks_like_a_map(file),
            FileKind::Prefab => file.starts_with("prefabs/") || self.factory.load(file).is_ok(),
            FileKind::World | FileKind::Other => false,
        });
        paths
    }

    fn looks_like_a_map(&self, file: &str) -> bool {
        let has_layers =
            |text: String| text.contains("\"layers\"") && text.contains("\"orientation\"");
        !file.to_lowercase().ends_with(".json")
            || self.factory.assets().text(file).is_ok_and(has_layers)
    }

    /// What would keep the game from loading the maps, prefabs and worlds that lead to these files, as the drafts have them.
    pub fn problems(&self, changed: &[String]) -> Vec<Error> {
        let stem = |file: &str| plain(path::split_extension(path::file_name(file)).0);
        let assets = self.factory.assets();
        let worlds =
            assets.paths().into_iter().filter(|file| FileKind::of(file) == FileKind::World);
        let with_text = |file: String| Some((plain(&assets.text(&file).ok()?), file));
        let mut others =
            Vec::from_iter(self.files().into_iter().chain(worlds).filter_map(with_text));
        let (mut concerned, mut done) = (Vec::from(changed), 0);
        while let Some(name) = concerned.get(done).map(|file| stem(file)) {
            let users =
                others.extract_if(.., |(text, _)| text.contains(&name)).map(|(_, file)| file);
            concerned.extend(users.filter(|file| !changed.contains(file)));
            done += 1;
        }
        let check = |file: &String| match FileKind::of(file) {
            FileKind::World => self
                .fresh::<WorldPlan>(file)
                .and_then(|plan| World::new(plan, self.factory.clone()))
                .map(drop),
            _ => self.check(file),
        };
        let mut problems = Vec::from_iter(concerned.iter().filter_map(|file| check(file).err()));
        problems.dedup();
        problems
    }

    /// A world is left for [`problems`](Self::problems), since a door is often made before the place that it leads to.
    fn check(&self, file: &str) -> Result<()> {
        match FileKind::of(file) {
            FileKind::Map => MapRoot::check(self.map(file)?, Some(&self.factory)).map(drop),
            FileKind::Prefab => self.factory.load(file).map(drop),
            FileKind::World | FileKind::Other => Ok(()),
        }
    }

    /// A screen that has only one map or prefab. Unless it `is_played`, no hook runs in it, so it needs nothing of the game.
    ///
    /// # Errors
    /// If the file is neither, or is not right.
    pub fn screen(&self, file: &str, is_played: bool) -> Result<impl Screen + use<>> {
        let (factory, assets) = (self.factory.clone(), self.factory.assets());
        let file = assets.resolve(file)?;
        let content = match FileKind::of(&file) {
            FileKind::Map => {
                self.check(&file).and_then(|()| assets.load::<TiledMap>(&file)).map(Ok)?
            }
            FileKind::Prefab => Err(factory.load(&file)?),
            FileKind::World | FileKind::Other => {
                return Err(refuse(file, "it is neither a map nor a prefab"));
            }
        };
        Ok(move |cx: &mut Context| {
            if !is_played {
                cx.end();
                // A map would listen for this in its own hook.
                cx.listen_to(cx.root(), 3, |_: &mut AssetsReloaded, cx| {
                    reset::follow_maps(false, cx)
                });
            }
            let middle = match &content {
                Ok(map) => {
                    cx.spawn_map(map.clone(), cx.root(), &factory)
                        .err()
                        .into_iter()
                        .for_each(|error| cx.fail(error));
                    map.bounds().center()
                }
                Err(prefab) => {
                    let top = cx.spawn(prefab, cx.root(), glam::Vec2::ZERO);
                    palette::extent(cx, top).center()
                }
            };
            cx.camera_mut().position = middle;
        })
    }
}

impl fmt::Debug for Design {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Design").field(self.factory.assets()).finish()
    }
}

//! What is being edited, and the edits themselves. An edit changes a file's draft, which the game follows as it does any file.
//! So what play has done is in no file. What only code has made is patched where it stands, and is not saved.

mod entities;
mod fields;
mod selection;
mod steps;
mod time;

use std::collections::{BTreeMap, BTreeSet};

pub use fields::{Change, field_of, value_at};
use footlight::prelude::*;
use footlight::{Design, Factory, Patch, Saves, Source, Workbench};

use crate::files::Files;
use crate::files::history::History;

/// While the game plays, what costs a walk of the scene is looked at again after so many seconds.
const SECONDS_BETWEEN_SURVEYS: f32 = 0.25;

type ScreenFor = Box<dyn Fn(&str) -> Option<Box<dyn Screen>>>;

pub struct Workspace {
    pub design: Design,
    pub files: Files,
    pub history: History,
    pub recovery: Option<Saves>,
    pub screen_for: ScreenFor,
    pub is_playing: bool,
    /// The last is the one that was picked last.
    pub selection: Vec<EntityId>,
    pub locked: BTreeSet<EntityId>,
    pub hidden: BTreeSet<EntityId>,
    /// The top of the map or the prefab that the scene is a level of.
    pub level: Option<(EntityId, Source)>,
    opened: Option<time::Opened>,
    clipboard: Vec<entities::Clip>,
    /// What undoes each field that a drag is trying out.
    previews: BTreeMap<(EntityId, String), Patch>,
    /// What the status line should say of the last edit.
    pub notice: Option<String>,
    /// Whether the copy of unsaved edits is this program's to delete, and not that of another that is running.
    pub owns_recovery: bool,
    /// The game's screen, and the version of the files, at the last survey.
    seen: (u64, u64),
    /// `None` once something may have changed.
    seconds_since_survey: Option<f32>,
}

/// What a survey has found.
#[derive(Clone, Copy, Default)]
pub struct News {
    /// The scene or the files may have changed in any way.
    pub is_stale: bool,
    pub has_new_level: bool,
    pub has_new_files: bool,
}

impl Workspace {
    pub fn new(factory: Factory) -> Self {
        Self {
            design: Design::new(factory),
            files: Files::default(),
            history: History::default(),
            recovery: None,
            screen_for: Box::new(|_| None),
            is_playing: false,
            selection: Vec::new(),
            locked: BTreeSet::new(),
            hidden: BTreeSet::new(),
            level: None,
            opened: None,
            clipboard: Vec::new(),
            previews: BTreeMap::new(),
            notice: None,
            owns_recovery: false,
            seen: (0, 0),
            seconds_since_survey: None,
        }
    }

    pub fn factory(&self) -> &Factory {
        self.design.factory()
    }

    /// Says that the scene may have changed.
    pub fn touch(&mut self) {
        self.seconds_since_survey = None;
    }

    /// Catches up with the game, if that may have changed.
    pub fn survey(&mut self, dt: f32, game: &Workbench) -> News {
        let (scene, now) = (game.scene(), (game.screen_id(), self.design.version()));
        if self.is_playing {
            self.selection.retain(|entity| scene.contains(*entity));
            self.seconds_since_survey.iter_mut().for_each(|seconds| *seconds += dt);
        }
        let before = std::mem::replace(&mut self.seen, now);
        if before == now
            && self.seconds_since_survey.is_some_and(|seconds| seconds < SECONDS_BETWEEN_SURVEYS)
        {
            return News::default();
        }
        self.seconds_since_survey = Some(0.0);
        self.opened.take_if(|opened| opened.screen != now.0);
        self.selection.retain(|entity| scene.contains(*entity));
        [&mut self.locked, &mut self.hidden]
            .into_iter()
            .for_each(|set| set.retain(|entity| scene.contains(*entity)));
        let top = match &self.opened {
            Some(opened) if !opened.is_played => scene.children(scene.root()).next(),
            _ => self.design.level(scene),
        };
        let level = top.and_then(|top| Some((top, self.design.source_of(scene, top)?)));
        let has_new_level =
            std::mem::replace(&mut self.level, level) != self.level || before.0 != now.0;
        News { is_stale: true, has_new_level, has_new_files: before.1 != now.1 }
    }

    /// The path of the level's file.
    pub fn file(&self) -> Option<&str> {
        self.level.as_ref().map(|(_, source)| source.file())
    }

    /// Has the game follow the drafts.
    pub fn reload(&mut self, game: &mut Workbench) {
        game.with_context(|cx| cx.reload_assets(self.factory().assets()));
        self.touch();
    }
}

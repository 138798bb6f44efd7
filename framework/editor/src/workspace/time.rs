//! Playing, resetting, and files that are opened by themselves.

use footlight::Workbench;
use footlight::glam::UVec2;
use footlight::prelude::*;

use super::Workspace;
use crate::Outcome;

/// A file that has a screen of its own, over the game's.
pub(super) struct Opened {
    pub file: String,
    pub screen: u64,
    /// Until it is, no hook runs in it.
    pub is_played: bool,
}

impl Workspace {
    pub fn has_open_file(&self) -> bool {
        self.opened.is_some()
    }

    pub fn is_showing_a_still(&self) -> bool {
        self.opened.as_ref().is_some_and(|opened| !opened.is_played)
    }

    pub fn open_file(&mut self, file: &str, game: &mut Workbench) -> Outcome {
        let screen = self.design.screen(file, false)?;
        self.is_playing = false;
        self.show(file, Box::new(screen), false, game);
        Ok(())
    }

    fn show(&mut self, file: &str, screen: Box<dyn Screen>, is_played: bool, game: &mut Workbench) {
        game.with_context(|cx| {
            if self.has_open_file() { cx.replace_screen(screen) } else { cx.push_screen(screen) }
        });
        self.opened = Some(Opened { file: file.into(), screen: game.screen_id(), is_played });
    }

    pub fn close_file(&mut self, game: &mut Workbench) {
        if self.opened.take().is_some() {
            game.with_context(|cx| cx.pop_screen());
        }
    }

    /// Gives a still its hooks, before time passes in it.
    pub fn wake(&mut self, game: &mut Workbench) -> Outcome {
        let Some(Opened { file, is_played: false, .. }) = &self.opened else { return Ok(()) };
        let screen = match (self.screen_for)(file) {
            Some(screen) => screen,
            None => Box::new(self.design.screen(file, true)?),
        };
        self.show(&file.clone(), screen, true, game);
        Ok(())
    }

    pub fn reset(&mut self, game: &mut Workbench) -> Outcome {
        self.is_playing = false;
        match &self.opened {
            Some(Opened { file, is_played: true, .. }) => self.open_file(&file.clone(), game)?,
            _ => game.with_context(|cx| self.design.reset(cx)),
        }
        Ok(())
    }

    pub fn new_map(&mut self, name: &str, size: UVec2, game: &mut Workbench) -> Outcome {
        let like = self
            .level
            .clone()
            .filter(|(_, top)| top.is_in_map())
            .ok_or("open a map first, whose tilesets and layers it is to have")?;
        let top =
            self.step("New map", Vec::new(), game, |edits| edits.create_map(name, size, &like.1))?;
        self.open_file(top.file(), game)
    }
}

use std::fmt;

use glam::{UVec2, Vec2};
use log::Level;

use super::log_tail;
use crate::draw::{Insets, Viewport};
use crate::geometry::Rect;
use crate::scene::{Context, EntityId, Scene};
use crate::stage::{Stage, StageEvent};

/// The running game, as a [`Tool`](crate::Tool) has it.
pub struct Workbench<'a> {
    pub(super) stage: &'a mut Stage,
    pub(super) controls: &'a mut Controls,
    pub(super) window: Viewport,
    pub(super) is_pressed: bool,
}

/// How a [`Tool`](crate::Tool) shows the game. Areas are in the tool's own units, and its scene is drawn over them.
///
/// ```
/// # use footlight::{GameView, Workbench, prelude::*};
/// fn show_beside_a_panel(game: &mut Workbench, cx: &Context) {
///     let mut area = cx.viewport().visible();
///     area.min.x += 240.0;
///     game.show(GameView::Screen { area, zoom: 1.0, safe_area: area });
/// }
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum GameView {
    /// Not at all.
    #[default]
    Hidden,
    /// Its world alone, through a camera that it knows nothing of.
    World {
        /// Where.
        area: Rect,
        /// The point of the world that is in the middle.
        center: Vec2,
        /// How many of the tool's units one of the world's takes.
        zoom: f32,
        /// Entities that are not drawn, with all below them.
        left_out: Vec<EntityId>,
    },
    /// As a player sees it. The game takes the area for its whole screen.
    Screen {
        /// Where.
        area: Rect,
        /// How many of the tool's units one density-independent pixel of that screen takes.
        zoom: f32,
        /// The part of the area that no notch covers.
        safe_area: Rect,
    },
}

/// What the tool has asked for.
#[derive(Default)]
pub(super) struct Controls {
    pub view: GameView,
    pub is_playing: bool,
    pub is_stepping: bool,
    pub shares_keys: bool,
    pub is_quitting: bool,
}

impl Workbench<'_> {
    /// The scene of the topmost screen that is not a dialog.
    pub fn scene(&self) -> &Scene {
        &self.stage.stack.entries[self.stage.stack.visible().start].scene
    }

    /// Runs `edit` as if it were a callback of that screen. If it closes the last one, an empty one takes its place.
    pub fn with_context<R>(&mut self, edit: impl FnOnce(&mut Context) -> R) -> R {
        let stack = &mut self.stage.stack;
        let result = stack.with_screen(stack.visible().start, |scene| scene.with_context(edit));
        if stack.entries.is_empty() {
            stack.open(0, Box::new(|_: &mut Context| {}), false);
        }
        result
    }

    /// A number that tells that screen from every other.
    pub fn screen_id(&self) -> u64 {
        self.stage.stack.entries[self.stage.stack.visible().start].serial
    }

    /// The entities of its world that were in sight in the last picture, from the back to the front.
    pub fn drawn(&self) -> impl Iterator<Item = EntityId> {
        self.scene().last_drawn()
    }

    /// Lets the game's time pass, or holds it. It is held at first.
    pub fn set_playing(&mut self, is_playing: bool) {
        self.controls.is_playing = is_playing;
    }

    /// Gives a game that is held one frame of 1/60 s.
    pub fn step(&mut self) {
        self.controls.is_stepping = true;
    }

    /// Sets how the game is shown from now on.
    pub fn show(&mut self, view: GameView) {
        if let GameView::Screen { area, zoom, safe_area } = view {
            let [whole, safe] = [area, safe_area].map(|area| within(self.window, area));
            let [near, far] = [
                safe.corner.saturating_sub(whole.corner),
                (whole.corner + whole.pixel_size).saturating_sub(safe.corner + safe.pixel_size),
            ];
            let (insets, density) =
                (Insets::new(near.x, near.y, far.x, far.y), whole.density * zoom);
            self.stage.stack.set_viewport(Viewport { insets, density, ..whole });
        }
        self.controls.view = view;
    }

    /// Has the game get keys and pads as well as the tool.
    pub fn share_keys(&mut self, shares: bool) {
        if std::mem::replace(&mut self.controls.shares_keys, shares) && !shares {
            self.stage.input.clear();
            self.stage.stack.host.input.release_all();
        }
    }

    /// Hands the game an event, such as a touch on its picture.
    pub fn send(&mut self, event: StageEvent) {
        self.stage.send(event);
    }

    /// Whether a finger or the mouse is held down on one of the tool's entities.
    pub fn is_pressed(&self) -> bool {
        self.is_pressed
    }

    /// What has been logged since the last call, and the last [failure](Context::fail). A game that sets a logger of its own has
    /// only the latter.
    pub fn take_log(&mut self) -> Vec<(Level, String)> {
        let mut lines = Vec::from(log_tail::take());
        let failure =
            self.stage.stack.host.shown_failure.take().map(|failure| (Level::Error, failure));
        lines.extend(failure.filter(|failure| !lines.contains(failure)));
        lines
    }

    /// Ends the game, whatever is unsaved.
    pub fn quit(&mut self) {
        self.controls.is_quitting = true;
    }
}

/// A viewport for a part of the window, which is given in a tool's units.
pub(super) fn within(window: Viewport, area: Rect) -> Viewport {
    let [min, max] = [area.min, area.max]
        .map(|corner| (corner * window.density).round().as_uvec2().min(window.pixel_size));
    Viewport {
        corner: min,
        pixel_size: max.saturating_sub(min).max(UVec2::ONE),
        insets: Insets::default(),
        ..window
    }
}

impl fmt::Debug for Workbench<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Workbench").field(&self.controls.view).finish()
    }
}

//! Opens and closes a stage's tool, and shares events and time between it and the game.

use std::mem;

use glam::UVec2;

use super::Tool;
use super::workbench::{Controls, Workbench};
use crate::color::Color;
use crate::draw::{Scaling, Viewport};
use crate::scene::{Clock, Context, Host, Service};
use crate::stage::{Screen, Setup, Stage, StageEvent};
use crate::storage::Saves;

pub(crate) struct Dock {
    tool: Box<dyn Tool>,
    /// The tool's own, from its first opening.
    pub(super) stage: Option<Stage>,
    /// For that stage. They are not the game's, whose slots are the player's.
    pub saves: Option<Saves>,
    pub(super) controls: Controls,
    /// The game's viewport while it has the whole window. It is there while the tool is open.
    pub(super) window: Option<Viewport>,
    is_key_down: bool,
    wants_toggle: bool,
    is_asked_to_quit: bool,
    /// Whether the stage's services have been told that the game has stopped.
    is_halted: bool,
}

/// The tool's scene has it as a resource once Escape has been pressed.
struct WentBack(bool);

struct ToolScreen;

impl Screen for ToolScreen {
    fn on_enter(&mut self, cx: &mut Context) {
        cx.set_resource(WentBack(false));
    }

    fn on_back(&mut self, cx: &mut Context) {
        cx.set_resource(WentBack(true));
    }
}

impl Dock {
    pub fn new(tool: impl Tool) -> Self {
        Self {
            wants_toggle: tool.starts_open(),
            tool: Box::new(tool),
            stage: None,
            saves: None,
            controls: Controls::default(),
            window: None,
            is_key_down: false,
            is_asked_to_quit: false,
            is_halted: false,
        }
    }

    pub fn open_stage(&self) -> Option<&Stage> {
        self.stage.as_ref().filter(|_| self.window.is_some())
    }

    /// Returns whether the game is not to have the event.
    pub fn takes(&mut self, event: &StageEvent) -> bool {
        match *event {
            StageEvent::KeyDown(key) | StageEvent::KeyUp(key) if key == self.tool.key() => {
                let is_down = matches!(event, StageEvent::KeyDown(_));
                self.wants_toggle ^= !mem::replace(&mut self.is_key_down, is_down) && is_down;
                return true;
            }
            StageEvent::Pause => self.is_key_down = false,
            _ => {}
        }
        let (Some(window), Some(stage)) = (&mut self.window, &mut self.stage) else { return false };
        match *event {
            _ if !event.is_sound() => {}
            StageEvent::Resize { pixels, density } => {
                (window.pixel_size, window.density) =
                    (pixels.min(UVec2::splat(Viewport::MAX_SIDE)), density);
            }
            StageEvent::Insets(insets) => window.insets = insets,
            // Both go on, so that a designer sees what a file that is saved in another window does.
            StageEvent::Pause => stage.stack.host.input.release_all(),
            StageEvent::Resume
            | StageEvent::LowMemory
            | StageEvent::Layout(_)
            | StageEvent::Task(_)
            | StageEvent::Message { .. } => return false,
            StageEvent::Touch { .. }
            | StageEvent::Hover(_)
            | StageEvent::Wheel { .. }
            | StageEvent::MouseButton { .. } => {
                stage.send(event.clone());
            }
            _ => {
                stage.send(event.clone());
                return !self.controls.shares_keys;
            }
        }
        true
    }

    fn new_stage(&mut self, viewport: Viewport) -> Stage {
        let mut host = Box::new(Host::new());
        self.saves.take().into_iter().for_each(|saves| host.add_service(saves));
        Stage::new(Setup {
            first_screen: Box::new(ToolScreen),
            host,
            viewport,
            background: Color::BLACK,
            steps_per_second: Clock::DEFAULT_STEPS_PER_SECOND,
            id: String::new(),
            former_id: None,
            seed: 0,
            debug_key: None,
            recorder: None,
            dock: None,
        })
    }

    /// Returns how long a frame the game is to have, if any.
    fn run(&mut self, game: &mut Stage, dt: f32) -> Option<f32> {
        let (was_open, is_toggled) = (self.window.is_some(), mem::take(&mut self.wants_toggle));
        let window = *self.window.get_or_insert(game.stack.viewport);
        let logical_size = window.pixel_size.as_vec2() / window.density;
        let viewport = Viewport { logical_size, scaling: Scaling::Expand, ..window };
        let mut stage = self.stage.take().unwrap_or_else(|| self.new_stage(viewport));
        stage.stack.set_viewport(viewport);
        stage.stack.host.input.controls.layout.clone_from(&game.stack.host.input.controls.layout);
        if !was_open {
            game.stack.host.input.release_all();
            game.stack.with_top(|scene| scene.cancel_all_touches());
        }
        let is_asked_to_quit = mem::take(&mut self.is_asked_to_quit);
        let is_closing = was_open && is_toggled && !is_asked_to_quit;
        stage.run_frame(dt, |cx| {
            let bench = &mut Workbench {
                stage: game,
                controls: &mut self.controls,
                window,
                is_pressed: cx.has_pointers(),
            };
            if !was_open {
                self.tool.on_open(cx, bench);
            }
            if mem::take(&mut cx.resource_mut::<WentBack>().0) {
                self.tool.on_back(cx, bench);
            }
            if is_asked_to_quit {
                self.tool.on_quit_request(cx, bench);
            }
            self.tool.update(cx, bench);
            if is_closing {
                self.tool.on_close(cx, bench);
            }
        });
        game.device_mut().requests.append(&mut stage.device_mut().requests);
        game.stack.host.failure = game.take_failure().or(stage.take_failure());
        game.entities_updated = stage.entities_updated;
        if is_closing {
            stage.stack.host.input.release_all();
            stage.stack.with_top(|scene| scene.cancel_all_touches());
            game.stack.set_viewport(window);
            self.window = None;
        }
        self.stage = Some(stage);
        if self.controls.is_quitting {
            game.close();
        }

        let (is_stepping, runs) =
            (mem::take(&mut self.controls.is_stepping), self.controls.is_playing || is_closing);
        if mem::replace(&mut self.is_halted, !runs) == runs {
            game.stack.with_top(|scene| {
                scene.call_stage_services(if runs { Service::on_resume } else { Service::on_pause })
            });
        }
        if !runs && !is_stepping {
            game.input.clear();
            game.stack.host.input.release_all();
        }
        runs.then_some(dt).or(is_stepping.then_some(STEP))
    }
}

const STEP: f32 = 1.0 / 60.0;

impl Stage {
    /// Gives an open tool its frame. Returns how long a frame the game is to have, if any.
    pub(in crate::stage) fn run_tool(&mut self, dt: f32) -> Option<f32> {
        let is_wanted = |dock: &mut Box<Dock>| {
            dock.window.is_some() || dock.wants_toggle || dock.is_asked_to_quit
        };
        let is_running = self.is_running();
        let Some(mut dock) = self.dock.take_if(|dock| is_running && is_wanted(dock)) else {
            return Some(dt);
        };
        let dt = dock.run(self, dt);
        self.dock = Some(dock);
        dt
    }

    /// A game that ends by itself leaves an empty screen, for as long as its tool has work to save.
    pub(in crate::stage) fn outlive_game(&mut self) {
        if !self.is_running() && !self.may_quit() {
            self.stack.open(0, Box::new(|_: &mut Context| {}), false);
        }
    }

    /// If not, the tool is about to ask what is to become of its work.
    pub(crate) fn may_quit(&mut self) -> bool {
        let has_work = self.has_unsaved_work();
        self.dock.iter_mut().for_each(|dock| dock.is_asked_to_quit |= has_work);
        !has_work
    }

    pub(crate) fn has_unsaved_work(&self) -> bool {
        self.dock
            .as_ref()
            .is_some_and(|dock| !dock.controls.is_quitting && dock.tool.has_unsaved_work())
    }

    pub(crate) fn has_open_tool(&self) -> bool {
        self.dock.as_ref().is_some_and(|dock| dock.window.is_some())
    }

    pub(crate) fn tool<T: Tool>(&self) -> Option<&T> {
        self.dock.as_ref()?.tool.downcast_ref()
    }
}

//! Opens, closes, pauses and resumes screens.

use std::any::Any;
use std::collections::VecDeque;
use std::mem;
use std::ops::Range;

use super::active_transition::ActiveTransition;
use super::navigation::Request;
use super::{Screen, Setup, Transition, screen};
use crate::color::Color;
use crate::draw::Viewport;
use crate::scene::{Clock, Context, Host, Scene, Service};

/// How many screens one event or frame may open or close.
const MAX_CHANGES: usize = 1_000;

pub(super) struct Stack {
    pub entries: Vec<Entry>,
    pub transition: Option<ActiveTransition>,
    /// Those that have closed, for as long as a transition shows them.
    departed: Vec<Entry>,
    /// Each with the serial of the screen that made it.
    requests: VecDeque<(u64, Request)>,
    last_serial: u64,
    steps_per_second: u32,
    background: Color,
    pub host: Box<Host>,
    pub viewport: Viewport,
}

pub(super) struct Entry {
    pub serial: u64,
    pub scene: Scene,
    is_dialog: bool,
    is_running: bool,
    /// It has had a result since it was paused, which its `on_pause` has yet to see.
    has_result: bool,
    /// Handles to the assets that were loaded for it.
    kept: Vec<Box<dyn Any + Send>>,
}

impl Stack {
    pub fn new(
        Setup { first_screen, host, viewport, background, steps_per_second, .. }: Setup,
    ) -> Self {
        let mut stack = Self {
            entries: Vec::new(),
            transition: None,
            departed: Vec::new(),
            requests: VecDeque::new(),
            last_serial: 0,
            steps_per_second,
            background,
            host,
            viewport,
        };
        stack.open(0, first_screen, false);
        stack.settle();
        stack
    }

    pub fn top(&self) -> Option<&Scene> {
        self.entries.last().map(|entry| &entry.scene)
    }

    pub fn scenes(&self) -> impl Iterator<Item = &Scene> {
        self.entries.iter().map(|entry| &entry.scene)
    }

    /// The places of the entries that can be seen.
    pub fn visible(&self) -> Range<usize> {
        self.entries.iter().rposition(|entry| !entry.is_dialog).unwrap_or(0)..self.entries.len()
    }

    pub fn visible_serials(&self) -> Vec<u64> {
        self.entries[self.visible()].iter().map(|entry| entry.serial).collect()
    }

    pub fn scene_mut(&mut self, serial: u64) -> Option<&mut Scene> {
        self.entries
            .iter_mut()
            .chain(&mut self.departed)
            .find(|entry| entry.serial == serial)
            .map(|entry| &mut entry.scene)
    }

    pub fn advance_transition(&mut self, dt: f32) {
        let Some(transition) = &mut self.transition else { return };
        transition.advance(dt);
        self.departed.retain(|entry| transition.shows(entry.serial));
        if transition.is_over() {
            self.end_transition();
        }
    }

    fn begin_transition(&mut self, transition: Box<dyn Transition>) {
        for index in 0..self.entries.len() {
            self.with_entry(index, |scene| scene.cancel_all_touches());
        }
        let old = self.visible_serials();
        self.transition = Some(ActiveTransition::new(transition, old, self.transition.take()));
        self.host.input.set_muted(true);
        self.advance_transition(0.0);
    }

    fn end_transition(&mut self) {
        if self.transition.take().is_some() {
            self.host.input.set_muted(false);
            self.host.input.forget_edges();
            self.departed.clear();
        }
    }

    /// Runs game code on the top screen, then whatever changes of screen it asked for.
    pub fn with_top<R>(&mut self, run: impl FnOnce(&mut Scene) -> R) -> Option<R> {
        Some(self.with_screen(self.entries.len().checked_sub(1)?, run))
    }

    pub fn with_screen<R>(&mut self, index: usize, run: impl FnOnce(&mut Scene) -> R) -> R {
        let result = self.with_entry(index, run);
        self.settle();
        result
    }

    /// Runs a hook of every screen, from the bottom up.
    pub fn call_all(&mut self, hook: fn(&mut dyn Screen, &mut Context)) {
        for index in 0..self.entries.len() {
            self.call(index, hook);
        }
        self.settle();
    }

    pub fn set_viewport(&mut self, viewport: Viewport) {
        if mem::replace(&mut self.viewport, viewport) == viewport {
            return;
        }
        for index in 0..self.entries.len() {
            // The pixel where a touch began no longer means the same place.
            self.with_entry(index, |scene| scene.cancel_all_touches());
            self.entries[index].scene.set_viewport(viewport);
        }
        self.departed.iter_mut().for_each(|entry| entry.scene.set_viewport(viewport));
        for index in 0..self.entries.len() {
            self.call_and_settle_view(index, Screen::on_resize);
        }
        self.settle();
    }

    pub fn set_in_background(&mut self, in_background: bool) {
        if mem::replace(&mut self.host.in_background, in_background) == in_background {
            return;
        }
        if in_background {
            self.host.input.release_all();
            self.settle();
        }
        let hook = if in_background { Service::on_pause } else { Service::on_resume };
        self.with_top(|scene| scene.call_stage_services(hook));
    }

    fn with_entry<R>(&mut self, index: usize, run: impl FnOnce(&mut Scene) -> R) -> R {
        let Entry { serial, scene, .. } = &mut self.entries[index];
        mem::swap(&mut self.host, &mut scene.host);
        let result = run(scene);
        mem::swap(&mut self.host, &mut scene.host);
        let made =
            self.host.requests.drain(..).filter_map(|request| request.downcast::<Request>().ok());
        self.requests.extend(made.map(|request| (*serial, *request)));
        result
    }

    fn call(&mut self, index: usize, hook: impl FnOnce(&mut dyn Screen, &mut Context)) {
        self.with_entry(index, |scene| screen::call(scene, hook));
    }

    /// For a hook after which the scene may be drawn with no frame between.
    fn call_and_settle_view(&mut self, index: usize, hook: fn(&mut dyn Screen, &mut Context)) {
        self.call(index, hook);
        self.with_entry(index, |scene| scene.call_all_services(Service::late_update));
    }

    /// Carries out requests until there are none, and exactly the screen that should run does.
    fn settle(&mut self) {
        for _ in 0..MAX_CHANGES {
            match self.requests.pop_front() {
                Some((sender, request)) => self.carry_out(sender, request),
                None => {
                    for index in 0..self.entries.len() {
                        self.set_running(
                            index,
                            index + 1 == self.entries.len() && !self.host.in_background,
                        );
                    }
                    if self.requests.is_empty() {
                        return;
                    }
                }
            }
        }
        panic!("screens keep opening and closing each other: {MAX_CHANGES} changes in one frame");
    }

    fn carry_out(&mut self, sender: u64, request: Request) {
        let sender = self.entries.iter().position(|entry| entry.serial == sender);
        match (request, sender) {
            (Request::Push { screen, is_dialog }, _) => {
                if let Some(top) = self.entries.len().checked_sub(1) {
                    self.set_running(top, false);
                }
                self.open(self.entries.len(), screen, is_dialog);
            }
            (Request::Replace { screen, kept }, Some(index)) => {
                let is_dialog = self.entries[index].is_dialog;
                self.close(index);
                self.open(index, screen, is_dialog);
                self.entries[index].kept = kept;
            }
            (Request::Pop { result }, Some(index)) => {
                self.close(index);
                if let (Some(result), Some(beneath)) = (result, index.checked_sub(1)) {
                    self.entries[beneath].has_result = true;
                    self.call(beneath, |screen, cx| screen.on_result(result, cx));
                }
            }
            (Request::Transition(transition), _) => self.begin_transition(transition),
            (Request::Quit, _) => self.close_all(),
            (Request::FollowReload, _) => {
                self.host.shown_failure = None;
                for index in 0..self.entries.len() {
                    self.call_and_settle_view(index, |_, cx| cx.follow_reload());
                }
            }
            (Request::ReplaceAll(screen), _) => {
                (0..self.entries.len()).rev().for_each(|index| self.close(index));
                self.open(0, screen, false);
            }
            (Request::Replace { .. }, None) => log::warn!(
                "`replace_screen` does nothing once its screen has closed; from a dialog, use `replace_all_screens` or `pop_screen_with`"
            ),
            (Request::Pop { .. }, None) => {}
        }
    }

    pub fn open(&mut self, index: usize, screen: Box<dyn Screen>, is_dialog: bool) {
        // One that came in a box is not left boxed twice, so that it can still be found by its
        // type.
        let screen = screen.downcast().map_or_else(|single| single, |double| *double);
        self.last_serial += 1;
        let mut scene = Scene::with_setup(self.viewport, Clock::new(self.steps_per_second));
        scene.screen = Some(Box::new(screen::Held(screen)));
        if !is_dialog {
            scene.set_background(self.background);
        }
        self.entries.insert(
            index,
            Entry {
                serial: self.last_serial,
                scene,
                is_dialog,
                is_running: true,
                has_result: false,
                kept: Vec::new(),
            },
        );
        self.host.input.forget_edges();
        self.call(index, |screen, cx| cx.entering(|cx| screen.on_enter(cx)));
        self.call_and_settle_view(index, Screen::on_resize);
    }

    fn close(&mut self, index: usize) {
        self.entries[index].scene.announce_end();
        // A pause menu that `on_pause` asks for would open over the next screen.
        let waiting = self.requests.len();
        if self.entries[index].has_result {
            self.set_running(index, true);
        }
        self.set_running(index, false);
        self.requests.truncate(waiting);
        self.with_entry(index, |scene| {
            screen::call(scene, Screen::on_exit);
            scene.end();
            scene.drop_services();
        });
        self.host.input.controls.cancel_capture();
        let closed = self.entries.remove(index);
        if self.transition.as_ref().is_some_and(|change| change.shows(closed.serial)) {
            self.departed.push(closed);
        }
        self.host.input.forget_edges();
    }

    pub fn close_all(&mut self) {
        self.host.is_quitting = true;
        for index in (0..self.entries.len()).rev() {
            self.close(index);
        }
        self.requests.clear();
        self.host.is_quitting = false;
    }

    fn set_running(&mut self, index: usize, is_running: bool) {
        if mem::replace(&mut self.entries[index].is_running, is_running) == is_running {
            return;
        }
        self.entries[index].has_result = false;
        self.with_entry(index, |scene| {
            if is_running {
                scene.call_scene_services(Service::on_resume);
                screen::call(scene, Screen::on_resume);
                scene.call_all_services(Service::late_update);
            } else {
                scene.cancel_all_touches();
                screen::call(scene, Screen::on_pause);
                scene.call_scene_services(Service::on_pause);
            }
        });
    }
}

impl Drop for Stack {
    fn drop(&mut self) {
        // After a panic in a callback an entity is missing, and a second panic would abort.
        if !std::thread::panicking() && !self.scenes().any(Scene::is_in_callback) {
            self.close_all();
        }
    }
}

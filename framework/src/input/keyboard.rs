use glam::{Vec2, vec2};

use super::Key;

/// Which keys are down, and which have just gone down or up.
///
/// Each press and release is seen in exactly one frame, and in exactly one fixed step, however
/// those fall. Two presses within one frame are seen in that frame and the next.
/// A held key's automatic repeats are not presses.
///
/// ```
/// # use footlight::prelude::*;
/// fn walk(hero: &mut Sprite, cx: &Context) {
///     let heading = cx.keyboard().direction(Key::Left, Key::Right, Key::Up, Key::Down);
///     hero.move_by(heading * 120.0 * cx.dt());
/// }
/// ```
#[derive(Clone, Debug, Default)]
pub struct Keyboard {
    held: Vec<Key>,
    frame: Edges,
    step: Edges,
    beat: Beat,
}

/// Which of the two clocks is running.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Beat {
    #[default]
    Frame,
    Step,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Edge {
    Pressed(Key),
    Released(Key),
}

#[derive(Clone, Debug, Default)]
struct Edges {
    waiting: Vec<Edge>,
    shown: Vec<Edge>,
}

impl Keyboard {
    /// Whether the key is down now.
    pub fn is_down(&self, key: Key) -> bool {
        self.held.contains(&key)
    }

    /// Whether the key went down since the last frame or, in a fixed step, since the last step.
    pub fn was_pressed(&self, key: Key) -> bool {
        self.shows(Edge::Pressed(key))
    }

    /// Whether the key came up since the last frame or, in a fixed step, since the last step.
    pub fn was_released(&self, key: Key) -> bool {
        self.shows(Edge::Released(key))
    }

    /// Where four keys point together: a vector of length 1, or zero.
    pub fn direction(&self, left: Key, right: Key, up: Key, down: Key) -> Vec2 {
        let held = |key| f32::from(self.is_down(key));
        vec2(held(right) - held(left), held(down) - held(up)).normalize_or_zero()
    }

    fn shows(&self, edge: Edge) -> bool {
        match self.beat {
            Beat::Frame => self.frame.shown.contains(&edge),
            Beat::Step => self.step.shown.contains(&edge),
        }
    }

    pub(crate) fn press(&mut self, key: Key) {
        if !self.is_down(key) {
            self.held.push(key);
            self.queue(Edge::Pressed(key));
        }
    }

    pub(crate) fn release(&mut self, key: Key) {
        if self.is_down(key) {
            self.held.retain(|held| *held != key);
            self.queue(Edge::Released(key));
        }
    }

    pub(crate) fn release_all(&mut self) {
        while let Some(key) = self.held.pop() {
            self.queue(Edge::Released(key));
        }
    }

    fn queue(&mut self, edge: Edge) {
        self.frame.waiting.push(edge);
        self.step.waiting.push(edge);
    }

    /// Keeps a press that was meant for one screen from reaching the next.
    pub(crate) fn forget_edges(&mut self) {
        self.frame = Edges::default();
        self.step = Edges::default();
    }

    /// Shows the edges that this clock has not seen yet, one of each kind.
    pub(crate) fn begin(&mut self, beat: Beat) {
        self.beat = beat;
        let Edges { waiting, shown } = match beat {
            Beat::Frame => &mut self.frame,
            Beat::Step => &mut self.step,
        };
        shown.clear();
        waiting.retain(|edge| {
            let is_repeat = shown.contains(edge);
            if !is_repeat {
                shown.push(*edge);
            }
            is_repeat
        });
    }

    /// Hides the frame's edges from the callbacks that come before the next frame.
    pub(crate) fn end_frame(&mut self) {
        self.frame.shown.clear();
    }
}

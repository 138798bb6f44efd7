//! What is held, and what has just gone down or up, as frames and fixed steps each see it.

/// Which of the two clocks is running.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum UpdatePhase {
    #[default]
    Frame,
    Step,
}

#[derive(Clone, Debug)]
pub(super) struct Presses<T> {
    pub held: Vec<T>,
    /// By [`UpdatePhase`].
    waiting: [Vec<Edge<T>>; 2],
    shown: [Vec<Edge<T>>; 2],
    phase: UpdatePhase,
    /// While it is, the game sees nothing pressed.
    pub is_muted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edge<T> {
    Pressed(T),
    Released(T),
}

impl<T> Default for Presses<T> {
    fn default() -> Self {
        Self {
            held: Vec::new(),
            waiting: Default::default(),
            shown: Default::default(),
            phase: UpdatePhase::Frame,
            is_muted: false,
        }
    }
}

impl<T: Copy + PartialEq> Presses<T> {
    pub fn is_down(&self, what: T) -> bool {
        !self.is_muted && self.held.contains(&what)
    }

    pub fn edges(&self) -> &[Edge<T>] {
        if self.is_muted { &[] } else { &self.shown[self.phase as usize] }
    }

    pub fn set(&mut self, what: T, is_down: bool) {
        if self.held.contains(&what) != is_down {
            self.held.retain(|held| *held != what);
            self.held.extend(is_down.then_some(what));
            let edge = if is_down { Edge::Pressed(what) } else { Edge::Released(what) };
            self.waiting.iter_mut().for_each(|edges| edges.push(edge));
        }
    }

    pub fn release_all(&mut self) {
        while let Some(&last) = self.held.last() {
            self.set(last, false);
        }
    }

    pub fn forget_edges(&mut self) {
        self.waiting.iter_mut().chain(&mut self.shown).for_each(Vec::clear);
    }

    /// Shows the edges that this clock has not seen yet, one of each kind.
    pub fn begin(&mut self, phase: UpdatePhase) {
        self.phase = phase;
        let shown = &mut self.shown[phase as usize];
        shown.clear();
        self.waiting[phase as usize].retain(|edge| {
            let is_repeat = shown.contains(edge);
            if !is_repeat {
                shown.push(*edge);
            }
            is_repeat
        });
    }

    pub fn hide_edges(&mut self) {
        self.shown[self.phase as usize].clear();
    }

    /// Hides the frame's edges from the callbacks that come before the next frame.
    pub fn end_frame(&mut self) {
        self.shown[UpdatePhase::Frame as usize].clear();
    }
}

use std::any::Any;
use std::rc::Rc;

use super::Tween;
use super::branch::Branch;
use super::part::{Nested, Part, Repeat};
use crate::scene::AnimationHandler;

/// # Joining
/// Any handler that can be cloned can be a part. Each time that it is played, a fresh clone is.
impl Tween {
    /// Makes a tween of any handler, to join others to.
    pub fn of(handler: impl AnimationHandler + Clone) -> Self {
        let mut handler = Some(handler);
        if let Some(tween) =
            <dyn Any>::downcast_mut::<Option<Self>>(&mut handler).and_then(Option::take)
        {
            return tween;
        }
        let handler = handler.expect("only a tween is taken");
        let make = Rc::new(move || Box::new(handler.clone()) as _);
        Self::from_part(Part::Handler(Nested { make, running: None }))
    }

    /// Plays each after the one before.
    pub fn sequence(parts: impl IntoIterator<Item = Self>) -> Self {
        let parts = parts.into_iter().map(|tween| tween.part).collect();
        Self::from_part(Part::Sequence { parts, current: 0 })
    }

    /// Plays all at once, until the last has finished.
    pub fn parallel(parts: impl IntoIterator<Item = Self>) -> Self {
        let branches = parts.into_iter().map(|tween| Branch::new(tween.part)).collect();
        Self::from_part(Part::Parallel { branches, elapsed: 0.0 })
    }

    /// Plays this, and then that.
    pub fn then(mut self, next: impl AnimationHandler + Clone) -> Self {
        // Kept flat, so that a long chain is not a deep tree.
        let Part::Sequence { parts, .. } = &mut self.part else {
            return Self::sequence([self, Self::of(next)]);
        };
        parts.push(Self::of(next).part);
        self
    }

    /// Plays this and that at once, until both have finished.
    pub fn alongside(mut self, other: impl AnimationHandler + Clone) -> Self {
        let Part::Parallel { branches, .. } = &mut self.part else {
            return Self::parallel([self, Self::of(other)]);
        };
        branches.push(Branch::new(Self::of(other).part));
        self
    }

    /// Waits first.
    pub fn delayed(self, seconds: f32) -> Self {
        Self::wait(seconds).then(self)
    }

    /// Plays it so many times in all.
    pub fn repeat(self, times: u32) -> Self {
        self.repeated(Some(times))
    }

    /// Plays it again and again. One that takes no time plays once in each frame.
    pub fn forever(self) -> Self {
        self.repeated(None)
    }

    /// Plays it, and then plays it backwards to where it began. On the way back, calls are made again,
    /// and a handler that is not a tween plays forwards.
    pub fn yoyo(mut self) -> Self {
        self.part.for_each(&mut |part| {
            if let Part::Repeat(repeat) = part {
                repeat.history = Some(Vec::new());
            }
        });
        Self::from_part(Part::Yoyo { part: Box::new(self.part), is_returning: false })
    }

    fn repeated(self, left: Option<u32>) -> Self {
        let repeat = Repeat { fresh: self.part, left, current: None, spare: None, history: None };
        Self::from_part(Part::Repeat(Box::new(repeat)))
    }
}

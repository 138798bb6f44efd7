use std::fmt;

use super::{AnimationHandler, Progress, Tick};
use crate::scene::Animatable;

/// Wraps an [`AnimationHandler`] that a snapshot should leave out, such as a flash that is made of a closure. To
/// leave out anything other than a handler, use [`Context::transient`](crate::Context::transient).
///
/// ```
/// # use footlight::{Transient, prelude::*};
/// let blink = Tween::new(0.2, |look: &mut dyn Renderable, way| look.set_visible(way > 0.5));
/// let lamp = Sprite::new().with_animation(Transient::new(blink));
/// ```
pub struct Transient(Box<dyn AnimationHandler>);

impl Transient {
    /// One that does just what `handler` does.
    pub fn new(handler: impl AnimationHandler) -> Self {
        Self(Box::new(handler))
    }
}

impl AnimationHandler for Transient {
    fn advance(&mut self, target: &mut dyn Animatable, tick: &mut Tick) -> Progress {
        self.0.advance(target, tick)
    }

    fn on_start(&mut self, target: &mut dyn Animatable) {
        self.0.on_start(target);
    }
}

impl fmt::Debug for Transient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Transient").finish_non_exhaustive()
    }
}

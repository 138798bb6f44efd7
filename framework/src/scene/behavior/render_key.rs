use std::num::NonZeroU64;
use std::sync::atomic::{AtomicU64, Ordering};

/// Stands for one state of all that a `render` reads. See [`Renderable::render_key`](crate::Renderable::render_key).
///
/// ```
/// # use footlight::{RenderKey, prelude::*};
/// struct Dial { sprite: Sprite, level: f32, key: RenderKey }
///
/// impl Dial {
///     fn set_level(&mut self, level: f32) {
///         (self.level, self.key) = (level, RenderKey::new());
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RenderKey(NonZeroU64);

impl RenderKey {
    /// One that equals no other.
    #[inline]
    pub fn new() -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Self(NonZeroU64::MIN.saturating_add(MADE.fetch_add(1, Ordering::Relaxed)))
    }
}

impl Default for RenderKey {
    fn default() -> Self {
        Self::new()
    }
}

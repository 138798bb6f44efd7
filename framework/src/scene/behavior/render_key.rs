use std::num::NonZeroU64;
use std::sync::atomic::{AtomicU64, Ordering};

/// A value that stands for everything that an entity's `render` reads, so that equal keys mean the same picture.
/// See [`Renderable::render_key`](crate::Renderable::render_key). Like any change, a new key is noticed after the
/// entity's callbacks and when it is fetched mutably.
///
/// ```
/// # use footlight::{RenderKey, prelude::*};
/// struct Dial { sprite: Sprite, level: f32, key: RenderKey }
///
/// #[entity(extends(sprite: Sprite), implements(Renderable))]
/// impl Entity for Dial {}
///
/// impl Dial {
///     fn set_level(&mut self, level: f32) {
///         (self.level, self.key) = (level, RenderKey::new());
///     }
/// }
///
/// #[inherit]
/// impl Renderable for Dial {
///     fn render_key(&self) -> Option<RenderKey> {
///         Some(self.key)
///     }
///
///     fn render(&self, canvas: &mut Canvas) {
///         canvas.rect(Rect::new(0.0, 0.0, 100.0 * self.level, 10.0), Color::WHITE);
///     }
///
///     fn bounds(&self) -> Rect {
///         Rect::new(0.0, 0.0, 100.0, 10.0)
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

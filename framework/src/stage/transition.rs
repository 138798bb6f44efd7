//! Ways to go from one screen's picture to another's.

use glam::Vec2;

use crate::animation::Easing;
use crate::color::Color;
use crate::draw::Effect;
use crate::geometry::{Anchor, Rect};
use crate::scene::{Renderable, Transformable};
use crate::sprite::Sprite;

/// How the picture of the old screens gives way to that of the new. See
/// [`Context::with_transition`](crate::Context::with_transition).
///
/// ```
/// # use footlight::{Transition, prelude::*};
/// struct Wipe;
///
/// impl Transition for Wipe {
///     fn seconds(&self) -> f32 {
///         0.5
///     }
///
///     fn arrange(&self, progress: f32, screen: Rect, _old: &mut Sprite, new: &mut Sprite) {
///         new.set_clip(Some(screen.moved_by(vec2((progress - 1.0) * screen.size().x, 0.0))));
///     }
/// }
/// ```
pub trait Transition: 'static {
    /// How long it takes, up to a minute.
    fn seconds(&self) -> f32;

    /// Sets the transform, alpha, tint, visibility, blend mode, clip and effects of the two pictures, at a
    /// `progress` from 0 to 1. Each comes fresh, with its origin in the middle of the screen, and fills
    /// `screen`. Behind them is black.
    fn arrange(&self, progress: f32, screen: Rect, old: &mut Sprite, new: &mut Sprite);

    /// Whether the old picture is drawn over the new. By default it is under it.
    fn is_old_on_top(&self) -> bool {
        false
    }
}

/// A [`Transition`] that blends one picture into the other, or both into a colour.
///
/// ```
/// # use footlight::{Fade, prelude::*};
/// let mut game = Harness::new(App::new("Cave", |_: &mut Context| {}));
/// let ending = |cx: &mut Context| _ = cx.add(TextSprite::new("The end"));
/// game.with_context(|cx| cx.with_transition(Fade::through(Color::BLACK, 0.2)).replace_screen(ending));
/// game.finish_transition();
/// assert_eq!(game.scene().count::<TextSprite>(), 1);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Fade {
    seconds: f32,
    color: Option<Color>,
}

impl Fade {
    /// Straight from one to the other.
    pub fn new(seconds: f32) -> Self {
        Self { seconds, color: None }
    }

    /// Out to a colour for half the time, and in from it for the rest.
    pub fn through(color: Color, seconds: f32) -> Self {
        Self { seconds, color: Some(color) }
    }
}

impl Transition for Fade {
    fn seconds(&self) -> f32 {
        self.seconds
    }

    fn arrange(&self, progress: f32, _: Rect, old: &mut Sprite, new: &mut Sprite) {
        let Some(color) = self.color else { return new.set_alpha(progress) };
        let (shown, hidden) = if progress < 0.5 { (old, new) } else { (new, old) };
        shown.set_effects(&[Effect::tint(color.with_alpha(1.0 - (2.0 * progress - 1.0).abs()))]);
        hidden.set_visible(false);
    }
}

/// A [`Transition`] in which the new picture pushes the old one off the screen.
///
/// ```
/// # use footlight::{SlideIn, prelude::*};
/// fn open_settings(settings: impl Screen, cx: &mut Context) {
///     cx.with_transition(SlideIn::from_side(Anchor::RIGHT, 0.3)).push_screen(settings);
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct SlideIn {
    side: Vec2,
    seconds: f32,
}

impl SlideIn {
    /// The new one comes from this side, such as [`Anchor::RIGHT`], with [`Easing::CubicInOut`].
    pub fn from_side(side: Anchor, seconds: f32) -> Self {
        Self { side: 2.0 * side.fraction() - 1.0, seconds }
    }
}

impl Transition for SlideIn {
    fn seconds(&self) -> f32 {
        self.seconds
    }

    fn arrange(&self, progress: f32, screen: Rect, old: &mut Sprite, new: &mut Sprite) {
        let (way, gone) = (self.side * screen.size(), Easing::CubicInOut.apply(progress));
        old.set_position(-way * gone);
        new.set_position(way * (1.0 - gone));
    }
}

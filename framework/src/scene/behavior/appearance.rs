use std::rc::Rc;

use glam::{BVec4A, Vec4};

use crate::color::Color;
use crate::draw::{BlendMode, Effect};
use crate::geometry::Rect;

/// The part of a [`Renderable`](crate::Renderable)'s look that passes down to its children. Cloning is cheap.
///
/// ```
/// # use footlight::prelude::*;
/// let mut ghostly = Appearance::default();
/// ghostly.alpha = 0.5;
/// ghostly.blend_mode = BlendMode::Add;
///
/// let mut ghost = TextSprite::new("Boo");
/// ghost.set_appearance(ghostly);
/// assert_eq!(ghost.alpha(), 0.5);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Appearance {
    /// Opacity, from 0 to 1. Values outside that are drawn as the nearer end.
    pub alpha: f32,
    /// The colour that all drawing is multiplied by.
    pub tint: Color,
    /// Whether it is shown.
    pub visible: bool,
    /// How it is combined with what lies beneath.
    pub blend_mode: BlendMode,
    /// `None` for nearly all, which so stay small.
    pub(in crate::scene) compositing: Option<Rc<Compositing>>,
}

/// What is done to a subtree as a whole.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Compositing {
    pub clip: Option<Rect>,
    pub effects: Vec<Effect>,
}

impl Appearance {
    /// The rectangle of local space outside which nothing is drawn or touched.
    pub fn clip(&self) -> Option<Rect> {
        self.compositing.as_ref()?.clip
    }

    /// Sets the clip.
    pub fn set_clip(&mut self, clip: Option<Rect>) {
        self.treat(|state| state.clip = clip);
    }

    /// Its effects, in order.
    pub fn effects(&self) -> &[Effect] {
        self.compositing.as_ref().map_or(&[], |state| &state.effects)
    }

    /// Replaces its effects.
    pub fn set_effects(&mut self, effects: &[Effect]) {
        self.treat(|state| effects.clone_into(&mut state.effects));
    }

    fn treat(&mut self, change: impl FnOnce(&mut Compositing)) {
        change(Rc::make_mut(self.compositing.get_or_insert_default()));
        self.compositing.take_if(|state| **state == Compositing::default());
    }

    pub(crate) fn color(&self) -> Color {
        Color::from_channels(self.channels())
    }

    /// Made in one piece, since the scene reads it so, and would wait for parts that were stored apart.
    #[inline]
    pub(crate) fn channels(&self) -> Vec4 {
        let alpha = (self.tint.a * self.alpha).clamp(0.0, 1.0);
        Vec4::select(BVec4A::new(true, true, true, false), self.tint.channels(), Vec4::splat(alpha))
    }
}

/// Opaque, untinted and visible, with no clip and no effects.
impl Default for Appearance {
    #[inline]
    fn default() -> Self {
        Self {
            alpha: 1.0,
            tint: Color::WHITE,
            visible: true,
            blend_mode: BlendMode::Normal,
            compositing: None,
        }
    }
}

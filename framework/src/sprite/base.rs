use crate::draw::Canvas;
use crate::entity;
use crate::geometry::{Rect, Transform};
use crate::scene::{Animatable, Animations, Appearance, Entity, Renderable, Transformable};

/// The base of things that are seen: transformable, renderable and animatable, but not touchable.
///
/// It draws nothing itself. Extend it and write `render` and `bounds`, as [`Renderable`] shows.
///
/// ```
/// # use footlight::prelude::*;
/// let sprite = Sprite::new().at(vec2(40.0, 30.0)).with_alpha(0.5);
/// assert_eq!(sprite.behaviors(), [Behavior::Transformable, Behavior::Renderable, Behavior::Animatable]);
/// ```
#[derive(Debug, Default)]
pub struct Sprite {
    transform: Transform,
    appearance: Appearance,
    animations: Animations,
}

impl Sprite {
    /// A visible sprite at the origin.
    pub fn new() -> Self {
        Self::default()
    }
}

#[entity(implements(Transformable, Renderable, Animatable))]
impl Entity for Sprite {}

impl Transformable for Sprite {
    #[inline]
    fn transform(&self) -> Transform {
        self.transform
    }

    #[inline]
    fn set_transform(&mut self, transform: Transform) {
        self.transform = transform;
    }
}

impl Renderable for Sprite {
    fn render(&self, _: &mut Canvas) {}

    #[inline]
    fn bounds(&self) -> Rect {
        Rect::EMPTY
    }

    #[inline]
    fn appearance(&self) -> Appearance {
        self.appearance.clone()
    }

    #[inline]
    fn set_appearance(&mut self, appearance: Appearance) {
        self.appearance = appearance;
    }
}

impl Animatable for Sprite {
    #[inline]
    fn animations(&self) -> &Animations {
        &self.animations
    }

    #[inline]
    fn animations_mut(&mut self) -> &mut Animations {
        &mut self.animations
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder};

    impl Inspect for Sprite {
        fn kind() -> KindBuilder<Self> {
            KindBuilder::new(|_| Ok(Self::new())).entity()
        }
    }
}

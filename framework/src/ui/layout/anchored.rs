use glam::Vec2;

use super::line::SizeHint;
use super::service;
use crate::geometry::{Anchor, Rect};
use crate::scene::{Component, Context, Entity};

/// A component that keeps its owner at a point of the [safe area](crate::Viewport::safe_area), through resizes and
/// rotation. If the owner is below a [`Widget`](crate::Widget), the point is in that widget's box instead, and a
/// layout does not arrange the owner.
///
/// The same point of the owner's bounds stands there, so nothing juts out. A widget that is too large is shrunk.
///
/// ```
/// # use footlight::prelude::*;
/// let mut game = Harness::new(App::new("Corner", |cx: &mut Context| {
///     let score = cx.add_to(cx.hud(), TextSprite::new("0"));
///     cx.attach(score, Anchored::to(Anchor::TOP_RIGHT).with_margin(8.0));
/// }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchored {
    anchor: Anchor,
    margin: f32,
    offset: Vec2,
    share: Vec2,
}

impl Anchored {
    /// At a corner, an edge or any other point.
    pub fn to(anchor: Anchor) -> Self {
        Self { anchor, margin: 0.0, offset: Vec2::ZERO, share: Vec2::ZERO }
    }

    /// Has a widget fill the whole area.
    pub fn fill() -> Self {
        Self::to(Anchor::CENTER).with_relative_size(Vec2::ONE)
    }

    /// Keeps this far from every edge.
    #[must_use]
    pub fn with_margin(self, margin: f32) -> Self {
        Self { margin, ..self }
    }

    /// Moves it from where it would stand.
    #[must_use]
    pub fn with_offset(self, offset: Vec2) -> Self {
        Self { offset, ..self }
    }

    /// Gives a widget this fraction of the area's width and height. Zero leaves an axis alone.
    #[must_use]
    pub fn with_relative_size(self, share: Vec2) -> Self {
        Self { share, ..self }
    }

    pub(super) fn place(self, hint: SizeHint, area: Rect) -> Rect {
        let room = (area.size() - 2.0 * self.margin).max(Vec2::ZERO);
        let size = match hint.limit {
            Some(_) => {
                Vec2::select(self.share.cmpgt(Vec2::ZERO), room * self.share, hint.size.min(room))
            }
            None => hint.size,
        };
        let corner =
            area.center() - room / 2.0 + (room - size) * self.anchor.fraction() + self.offset;
        Rect::from_corners(corner, corner + size)
    }
}

impl Component for Anchored {
    fn on_attach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        service::register(cx);
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Computed, Inspect, KindBuilder, fields};

    impl Inspect for Anchored {
        fn kind() -> KindBuilder<Self> {
            fields!(KindBuilder::new(|_| Ok(Self::to(Anchor::CENTER))), |anchored| {
                /// The point of the area that its owner keeps to.
                param anchor: Anchor = Anchor::CENTER => anchored.anchor;
                /// How far it keeps from every edge.
                param margin: f32 = 0.0 => anchored.margin;
                /// How far it is moved from where it would stand.
                param offset: Vec2 = Vec2::ZERO => anchored.offset;
                /// The fraction of the area's width and height that a widget gets. Zero leaves an axis alone.
                param relative_size: Vec2 = Vec2::ZERO => anchored.share;
            })
            .computes(Computed::OwnerPosition)
            .component()
        }
    }
}

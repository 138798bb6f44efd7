use glam::Vec2;

use crate::draw::Canvas;
use crate::geometry::{Anchor, Rect, Transform};
use crate::scene::{Entity, Renderable};
use crate::sprite::ImageSprite;
use crate::world::tiles::Fit;
use crate::{entity, inherit};

/// A tile object, each of whose frames is stretched to the object's size.
pub(super) struct TileSprite {
    pub sprite: ImageSprite,
    pub fit: Fit,
    /// The object's size, and the scale that the entity is given to stretch its tile to that.
    pub size: Vec2,
    pub scale: Vec2,
}

impl TileSprite {
    /// From where the sprite has its frame to where the object does.
    fn fitting(&self) -> Transform {
        let stretch = self.fit.scale(self.sprite.size(), self.size) / self.scale;
        let room = self.sprite.anchor().place(self.size / self.scale);
        // The anchor has the offset of a frame that needs no more stretching.
        let center = room.point(Anchor::CENTER) + self.fit.offset * (stretch - 1.0);
        let position = center - self.sprite.bounds().center() * stretch;
        Transform::IDENTITY.with_scale(stretch).with_position(position)
    }
}

#[entity(extends(sprite: ImageSprite), implements(Renderable))]
impl Entity for TileSprite {}

#[inherit]
impl Renderable for TileSprite {
    fn render(&self, canvas: &mut Canvas) {
        canvas.with_transform(self.fitting(), |canvas| self.sprite.render(canvas));
    }

    fn bounds(&self) -> Rect {
        self.sprite.bounds().transformed(self.fitting().matrix())
    }

    fn opacity_at(&self, point: Vec2) -> f32 {
        self.sprite.opacity_at(self.fitting().matrix().inverse().transform_point2(point))
    }
}

mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    impl Inspect for TileSprite {
        fn kind() -> KindBuilder<Self> {
            let kind = KindBuilder::new(|arguments| {
                let (size, scale) = (arguments.take("size")?, arguments.take("stretch")?);
                Ok(Self { sprite: arguments.base()?, fit: Fit::default(), size, scale })
            });
            fields!(kind.base(|tile| &tile.sprite, |tile| &mut tile.sprite), |tile| {
                /// The size of the object that each frame fills.
                param size: Vec2 => tile.size;
                /// The scale that makes its own tile that large.
                param stretch: Vec2 => tile.scale;
                /// Whether a frame keeps its proportions.
                param keeps_shape: bool = false => tile.fit.keeps_shape;
                /// The tileset's drawing offset.
                param offset: Vec2 = Vec2::ZERO => tile.fit.offset;
            })
            .entity()
        }
    }
}

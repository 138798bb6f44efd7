use glam::{Affine2, BVec2, Vec2, vec2};

use crate::assets::Image;
use crate::draw::{Canvas, Filter};
use crate::geometry::Rect;
use crate::scene::{Entity, Renderable};
use crate::sprite::Sprite;
use crate::{entity, inherit};

/// Along one axis. A speck of an image would otherwise take a quad for each pixel on screen.
const MAX_COPIES: f32 = 1_024.0;

/// An image with its top left at the origin, which can repeat without end along either axis.
pub(super) struct ImageLayer {
    pub sprite: Sprite,
    pub image: Image,
    pub repeats: BVec2,
    pub filter: Filter,
}

#[entity(extends(sprite: Sprite), implements(Renderable))]
impl Entity for ImageLayer {}

#[inherit]
impl Renderable for ImageLayer {
    fn render(&self, canvas: &mut Canvas) {
        let size = self.image.size();
        let whole = Rect::from_corners(Vec2::ZERO, size);
        let area = if self.repeats.any() { canvas.visible_rect() } else { whole };
        let first = Vec2::select(self.repeats, (area.min / size).floor(), Vec2::ZERO);
        let count = Vec2::select(self.repeats, (area.max / size).ceil() - first, Vec2::ONE);
        for row in 0..count.y.min(MAX_COPIES) as u32 {
            for column in 0..count.x.min(MAX_COPIES) as u32 {
                let corner = (first + vec2(column as f32, row as f32)) * size;
                let placement = Affine2::from_scale_angle_translation(size, 0.0, corner);
                canvas.tile(&self.image, whole, placement, self.filter);
            }
        }
    }

    fn bounds(&self) -> Rect {
        if self.repeats.any() {
            Rect::EVERYTHING
        } else {
            Rect::from_corners(Vec2::ZERO, self.image.size())
        }
    }
}

mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    impl Inspect for ImageLayer {
        fn kind() -> KindBuilder<Self> {
            let kind = KindBuilder::new(|arguments| {
                Ok(Self {
                    sprite: Sprite::new(),
                    image: arguments.take("image")?,
                    repeats: BVec2::FALSE,
                    filter: Filter::Nearest,
                })
            });
            fields!(kind, |layer| {
                /// The picture, whose top left corner stands at its position.
                param image: Image => layer.image;
                /// Whether it repeats across, and down.
                param repeats: [bool; 2] = [false; 2] => layer.repeats.into(), layer.repeats = repeats.into();
                /// How the image is sampled.
                param filter: Filter = Filter::Nearest => layer.filter;
            })
            .entity()
        }
    }
}

//! A subtree as an image.

use glam::{Affine2, UVec2, Vec2};

use crate::assets::{Bitmap, Image, Region, unpremultiply};
use crate::backend::CpuRenderer;
use crate::color::Color;
use crate::draw::{DrawList, Viewport};
use crate::geometry::Rect;
use crate::scene::{EntityId, Scene};

/// # Pictures
impl Scene {
    /// Draws an entity with all below it into a new image, which shows a rectangle of the entity's local space at `scale`
    /// pixels to a unit, on a clear background. For the world, pass the [`root`](Self::root).
    ///
    /// They look as they would on screen, so a hidden one is left out. It is drawn at once by the CPU, which runs no
    /// custom shader and takes some milliseconds. So it suits a photo or a save's thumbnail, and a
    /// [`CameraView`](crate::CameraView) suits a picture that moves.
    ///
    /// ```
    /// # use footlight::prelude::*;
    /// let mut scene = Scene::new();
    /// let badge = scene.add(ShapeSprite::circle(8.0).with_fill(Color::WHITE).at(vec2(300.0, 40.0)));
    /// let image = scene.draw_to_image(badge, Rect::new(-8.0, -8.0, 16.0, 16.0), 2.0);
    /// assert_eq!(image.size(), vec2(32.0, 32.0));
    /// assert_eq!([0, 16].map(|place| image.pixel(place, place).unwrap().a), [0.0, 1.0]);
    /// ```
    ///
    /// # Panics
    /// If the entity is gone, or it or one below it is in its own callback. Also if a side would not be from 1 to 8,192
    /// pixels.
    #[doc(alias("RenderTexture", "FrameBuffer", "render target", "toImage", "screenshot"))]
    #[track_caller]
    pub fn draw_to_image(&mut self, entity: impl Into<EntityId>, area: Rect, scale: f32) -> Image {
        let size = (area.size() * scale).round();
        assert!(Viewport::allows(size.as_uvec2()), "an image cannot be drawn at {size} pixels");
        let (size, mut list) = (size.as_uvec2(), DrawList::new());
        list.begin(size, Region::new(UVec2::ZERO, size), Color::BLACK);
        let to_pixels =
            Affine2::from_scale(Vec2::splat(scale)) * Affine2::from_translation(-area.min);
        self.paint_subtree(entity.into(), to_pixels, &mut list);
        let picture = CpuRenderer::new().draw_over(Bitmap::from_fn(size, |_| [0; 4]), &list);
        Image::from_bitmap("Scene::draw_to_image", picture.mapped(unpremultiply))
    }
}
